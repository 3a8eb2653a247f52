package transfer

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/transfer/snapshot"
	"github.com/coach/coach/prep/transfer/spool"
	"github.com/coach/coach/store"
)

// ImportToRestore ends the summary of a backup.
const ImportToRestore fault.Step = "Importing it restores from it."

// Backup copies the whole database, every owner's rows included, to a file. It
// holds no writer up, and replaces the file only once the copy is complete.
func Backup(ctx context.Context, s *prep.Service, path string) (Written, error) {
	out, err := replace(s, path, func(temporary string) error { return s.DB().CopyTo(ctx, temporary) })
	if err == nil {
		out.Summary = fmt.Sprintf("Backed up to %q (%s). %s", path, out.size(), ImportToRestore)
	}
	return out, err
}

// readBackup takes one owner's rows from a backup, as if from their export.
// size is 0 for a stream, which SQLite cannot open, so it is copied to a file first.
func readBackup(ctx context.Context, owner string, r *bufio.Reader, path string, size int64) (file *snapshot.Snapshot, otherOwners int, err error) {
	version := formatOfBackup(r)
	if size == 0 || path == "" {
		copied, err := os.CreateTemp("", "coach-backup-")
		if err != nil {
			return nil, 0, spool.NoRoom(err)
		}
		defer os.Remove(copied.Name())
		_, err = io.Copy(copied, r)
		if err := errors.Join(err, copied.Close()); err != nil {
			return nil, 0, err
		}
		path = copied.Name()
	}
	err = store.ReadBackup(ctx, path, owner, func(tx *store.Tx) (err error) {
		otherOwners, err = tx.CountOtherOwners()
		if err != nil {
			return err
		}
		file, err = snapshot.Load(tx, version)
		return err
	})
	if err != nil && file != nil {
		file.Close()
	}
	return file, otherOwners, explainBackup(err)
}

// formatOfBackup reads user_version from SQLite's header, since [store.ReadBackup] shows only the migrated rows.
func formatOfBackup(r *bufio.Reader) int {
	const offset = 60
	header, err := r.Peek(offset + 4)
	if err != nil {
		return 0 // it is no database, as opening it will show
	}
	return int(binary.BigEndian.Uint32(header[offset:]))
}

func explainBackup(err error) error {
	var f *fault.Error
	switch {
	case errors.Is(err, store.ErrForeign):
		f = fault.New(fault.Invalid, "The file is a database, but not a backup of coach.").
			Then("From Anki, export an .apkg; from Interview Prep MCP, save its export as a .json file.")
	case errors.Is(err, store.ErrNewer):
		f = fault.New(fault.Conflict, "The backup is from a newer release of coach.").Then("Upgrade coach to restore it.")
	case errors.Is(err, store.ErrDamaged):
		f = fault.New(fault.Invalid, "The backup is damaged, or is not a database. Nothing was imported.").Then("Try an earlier one.")
	case errors.Is(err, store.ErrFull), errors.Is(err, store.ErrNoAccess):
		return spool.NoRoom(err)
	default:
		return err
	}
	return f.Because(err)
}
