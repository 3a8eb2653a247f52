package store

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// The failures that a caller can explain to a person.
var (
	ErrNotFound = errors.New("no such row")
	ErrBusy     = errors.New("the database is held by another process")
	ErrFull     = errors.New("the disk is full or failing")
	ErrNoAccess = errors.New("the database cannot be opened for writing")
	ErrDamaged  = errors.New("the database is damaged")
	ErrForeign  = errors.New("the database belongs to another program")
	ErrMoved    = errors.New("the database was moved, deleted or replaced while it was open")
	ErrNewer    = errors.New("the database is from a newer release")
)

// classify adds one of the errors above to a failure of SQLite or the file system.
func classify(err error) error {
	var kind error
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		switch e.Code() & 0xff {
		case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED:
			kind = ErrBusy
		case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR:
			kind = ErrFull
		case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
			kind = ErrNoAccess
		case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
			kind = ErrDamaged
		}
	}
	if kind == nil || errors.Is(err, kind) {
		return err
	}
	return fmt.Errorf("%w: %w", kind, err)
}

// classifyCreate is classify for a file that could not be made.
func classifyCreate(err error) error {
	if _, ok := errors.AsType[*fs.PathError](err); ok && !errors.Is(err, syscall.ENOSPC) {
		return fmt.Errorf("%w: %w", ErrNoAccess, err)
	}
	return fmt.Errorf("%w: %w", ErrFull, err)
}
