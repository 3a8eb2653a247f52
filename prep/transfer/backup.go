package transfer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// Backup copies the whole database, every owner's rows included, to a file. It
// holds no writer up, and replaces the file only once the copy is complete.
func Backup(ctx context.Context, s *prep.Service, path string) (Written, error) {
	out, err := replace(s, path, func(temporary string) error { return s.DB().CopyTo(ctx, temporary) })
	if err == nil {
		out.Summary = fmt.Sprintf("Backed up to %q (%s). `coach prep import` restores from it.", path, out.size())
	}
	return out, err
}

// readBackup takes one owner's rows from a backup, as if from their export.
func (b *bundle) readBackup(ctx context.Context, path, owner string) error {
	b.ours = true
	err := store.ReadBackup(ctx, path, owner, func(tx *store.Tx) error {
		b.settings = settingsOf(tx.Owner)
		others, err := tx.CountOtherOwners()
		if others > 0 {
			b.report.Omissions = append(b.report.Omissions, remark(0, text.Count(others, "other user"),
				"import restores your own data; to restore a whole server, put the backup in the database's place"))
		}
		rows := 0
		for _, s := range sections() {
			if err != nil {
				break
			}
			err = s.each(tx, store.Scope{}, func(_ int64, row any) error {
				rows++
				b.progress(Progress{Step: "Reading", Done: rows})
				return b.add(row, 0)
			})
		}
		return err
	})

	var f *fault.Error
	switch {
	case errors.Is(err, store.ErrForeign):
		f = fault.New(fault.Invalid, "The file is a database, but not a backup of coach.").
			Then("From Anki, export an .apkg; from Interview Prep MCP, save the result of export_my_data.")
	case errors.Is(err, store.ErrNewer):
		f = fault.New(fault.Conflict, "The backup is from a newer release of coach.").Then("Upgrade coach to restore it.")
	case errors.Is(err, store.ErrDamaged):
		f = fault.New(fault.Invalid, "The backup is damaged, or is not a database. Nothing was imported.").Then("Try an earlier one.")
	case errors.Is(err, store.ErrFull), errors.Is(err, store.ErrNoAccess):
		return fmt.Errorf("%w: %w", store.ErrStage, err)
	default:
		return err
	}
	return f.Because(err)
}

// readBackupFrom is readBackup for a stream, which SQLite cannot open.
func (b *bundle) readBackupFrom(ctx context.Context, r io.Reader, owner string) error {
	file, err := os.CreateTemp("", "coach-backup-")
	if err != nil {
		return fmt.Errorf("%w: %s", store.ErrStage, err.Error())
	}
	defer os.Remove(file.Name())
	_, err = io.Copy(file, r)
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	return b.readBackup(ctx, file.Name(), owner)
}
