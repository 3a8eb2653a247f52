package prep

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/store"
)

// RescueDatabase is the next step when part of a database can still be read.
const RescueDatabase fault.Step = "Export what is readable, move the database aside, and import that export or a backup."

// Checked describes a database that is sound, or not made yet.
type Checked struct {
	Exists   bool
	Studies  int
	Settings Settings // the defaults, if there is no database
	Future   []string // the names of items dated more than a day ahead, by a clock that was wrong then or is now
}

// Check reads all of the database at path and returns a fault if it cannot be
// trusted. Unlike [Open], it never creates one.
func Check(ctx context.Context, path string, now func() time.Time) (Checked, error) {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		tx := &Tx{Store: &store.Tx{Owner: store.DefaultOwner()}, Now: store.Unix(now().Unix())}
		err := tx.setCalendar()
		return Checked{Settings: tx.settings()}, err
	}
	s, err := Open(ctx, path, now)
	if err != nil {
		return Checked{}, err
	}
	defer s.Close()

	flaw, err := s.db.Flaw(ctx)
	if err != nil {
		return Checked{}, Explain(err, path)
	}
	if flaw != "" {
		return Checked{}, fault.New(fault.Internal, "The database %s is damaged: %s.", path, flaw).
			Suggest(RescueDatabase)
	}
	return Read(ctx, s, func(tx *Tx) (Checked, error) {
		studies, err := tx.Store.CountStudies()
		if err != nil {
			return Checked{}, err
		}
		const day = 24 * 60 * 60
		future, err := tx.Store.NamesDatedAfter(tx.Now + day)
		return Checked{Exists: true, Studies: studies, Settings: tx.settings(), Future: future}, err
	})
}
