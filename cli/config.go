package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/adrg/xdg"

	"github.com/coach/coach/cli/location"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/audit"
	"github.com/coach/coach/prep/fault"
)

// dbPath returns where the database is, or would be made.
func (a *app) dbPath() string { return location.Here().Database(a.dbSetting()) }

// dbSetting returns the database that the user named, or "".
func (a *app) dbSetting() string { return cmp.Or(a.db, os.Getenv("COACH_DB")) }

func expandHome(path string) string { return location.Here().Expand(path) }

// clock returns the system's clock, or one that stands at COACH_NOW.
func clock() (func() time.Time, error) {
	setting := os.Getenv("COACH_NOW")
	if setting == "" {
		return time.Now, nil
	}
	now, err := time.Parse(time.RFC3339, setting)
	if err != nil {
		return nil, fault.New(fault.Invalid, "COACH_NOW must be an RFC 3339 time such as 2027-01-04T09:00:00Z, not %q.", setting)
	}
	return func() time.Time { return now }, nil
}

// open returns the study store, opening it on first use.
func (a *app) open(ctx context.Context) (*prep.Service, error) {
	if a.store != nil {
		return a.store, nil
	}
	now, err := clock()
	if err != nil {
		return nil, err
	}
	machine := location.Here()
	path := machine.Settle(ctx, a.dbSetting())
	for _, other := range machine.LeftBehind(path) {
		fmt.Fprintf(a.Err, "coach: %s is an earlier database that is not in use. Run `coach doctor`.\n", other)
	}
	a.store, err = prep.Open(ctx, path, now)
	if err != nil {
		return nil, err
	}
	a.store.Account = connectedAccount()
	a.finishSync = a.keepInSync(ctx, a.store)
	return a.store, nil
}

func (a *app) close() {
	if a.store != nil {
		a.finishSync()
		_ = a.store.Close() // every write is already durable
	}
}

// auditLog returns the audit log, or nil if it is off.
func (a *app) auditLog() *audit.Log {
	path := cmp.Or(os.Getenv("CADENCE_MCP_AUDIT_LOG"), filepath.Join(xdg.StateHome, "coach", "audit.jsonl"))
	if strings.EqualFold(path, "off") {
		return nil
	}
	return audit.New(expandHome(path), a.Err)
}
