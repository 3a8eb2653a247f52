// Package doctor checks an installation of coach, and says how to fix what is
// wrong. It repairs nothing, creates no database, and reports no secret.
//
// Start at [Run].
package doctor

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/coach/coach/cli/credentials"
	"github.com/coach/coach/cli/nextstep"
	"github.com/coach/coach/prep/text"
)

// Status is the verdict of a check.
type Status string

// The verdicts. Only Fail fails a report.
const (
	OK   Status = "ok"
	Skip Status = "skip" // there is nothing to check yet
	Warn Status = "warn" // it works, but perhaps not as meant
	Fail Status = "fail"
)

// Check is one finding. A warning or a failure always has a fix.
type Check struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"`
}

// Report is the result of [Run].
type Report struct {
	Summary string  `json:"summary"`
	OK      bool    `json:"ok"`
	Version string  `json:"version"`
	Checks  []Check `json:"checks"`
}

// Installation is what the other commands would use.
type Installation struct {
	Version  string
	Database string // absolute
	AuditLog string // "" if it is off
	Clock    func() (now func() time.Time, err error)
	Vault    credentials.Vault
}

// Run makes every check, whether or not an earlier one fails.
func Run(ctx context.Context, in Installation) Report {
	checks := slices.Concat(checkStore(ctx, in), checkCadence(ctx, in.Vault), checkClients(in.Database))
	tally := map[Status]int{}
	for _, c := range checks {
		tally[c.Status]++
	}
	summary := "No problems found"
	if tally[Fail] > 0 {
		summary = text.Count(tally[Fail], "problem") + " found"
	}
	if tally[Warn] > 0 {
		summary += ", with " + text.Count(tally[Warn], "warning")
	}
	return Report{Summary: summary + ".", OK: tally[Fail] == 0, Version: in.Version, Checks: checks}
}

func found(name string, status Status, format string, args ...any) Check {
	return Check{Name: name, Status: status, Detail: fmt.Sprintf(format, args...)}
}

func (c Check) then(format string, args ...any) Check {
	c.Fix = fmt.Sprintf(format, args...)
	return c
}

// failed reports an error, with fix unless the error has a next step of its own.
func failed(name string, err error, fix string) Check {
	f := nextstep.Fault(err)
	if f.Next != "" {
		fix = f.Next
	}
	return Check{Name: name, Status: Fail, Detail: f.Message, Fix: fix}
}
