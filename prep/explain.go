package prep

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/store"
)

// The next steps when a database cannot be used.
const (
	RestoreDatabase fault.Step = "Move it aside, then import a backup or an export."
	ChooseDatabase  fault.Step = "Point coach at another file."
	MakeWritable    fault.Step = "Make it and %s writable, or point coach at another file."
)

// Explain turns a failure of the database at path into a fault that says what to do.
func Explain(err error, path string) error {
	var f *fault.Error
	switch {
	case err == nil, errors.As(err, &f):
		return err
	case errors.Is(err, context.Canceled):
		f = fault.New(fault.Unavailable, "Interrupted; nothing was changed.")
	case errors.Is(err, store.ErrBusy):
		f = fault.New(fault.Unavailable, "Another process has held the database's write lock for %.0f s; nothing was changed.", store.LockWait.Seconds()).
			Then("Let it finish, or close it, and try again.")
	case errors.Is(err, store.ErrFull):
		f = fault.New(fault.Unavailable, "The disk that holds %s is full or failing; nothing was changed.", path).
			Then("Free some space and try again.")
	case errors.Is(err, store.ErrNoAccess):
		cause := "it or its folder is read-only, or it is not a file"
		if e, ok := errors.AsType[*fs.PathError](err); ok {
			cause = e.Err.Error()
		}
		f = fault.New(fault.Unavailable, "The database %s cannot be opened for writing: %s.", path, cause).
			Suggest(MakeWritable, filepath.Dir(path))
	case errors.Is(err, store.ErrDamaged):
		f = fault.New(fault.Internal, "The database %s is damaged or is not a database, and was left untouched.", path).
			Suggest(RestoreDatabase)
	case errors.Is(err, store.ErrMoved):
		f = fault.New(fault.Unavailable, "The database %s was moved, deleted or replaced while coach was running; nothing was changed.", path).
			Then("Once a database is there, try again. To start with an empty one, restart coach.")
	case errors.Is(err, store.ErrForeign):
		f = fault.New(fault.Conflict, "The database %s belongs to another program, and was left untouched.", path).
			Suggest(ChooseDatabase)
	case errors.Is(err, store.ErrNewer):
		f = fault.New(fault.Conflict, "The database %s was written by a newer release of coach, and was left untouched.", path).
			Then("Upgrade coach, or restart it if you have, to open it.")
	default:
		return err
	}
	return f.Because(err)
}

// explain is [Explain] for the service's owner. Another owner is a guest of the
// server, who cannot mend its database and should not learn where it is.
func (s *Service) explain(err error) error {
	aboutTheFile := []error{store.ErrFull, store.ErrNoAccess, store.ErrDamaged, store.ErrForeign, store.ErrNewer, store.ErrMoved}
	if s.owner != Local && slices.ContainsFunc(aboutTheFile, func(kind error) bool { return errors.Is(err, kind) }) {
		return fault.New(fault.Unavailable, "The server's storage is failing; nothing was changed.").Then("Tell whoever runs it.").Because(err)
	}
	return Explain(err, s.db.Path())
}
