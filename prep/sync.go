package prep

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/prep/transfer/folder"
	"github.com/coach/coach/store"
)

// What a wipe does about sync, which itself is in package transfer.

// SyncFolder returns the folder that the owner syncs or has synced through. Its path is empty if there is none.
func (tx *Tx) SyncFolder() (store.SyncFolder, error) {
	f, err := tx.Store.SyncFolder()
	if errors.Is(err, store.ErrNotFound) {
		return store.SyncFolder{}, nil
	}
	return f, err
}

// syncConsequences continues what is said before a wipe.
func syncConsequences(f store.SyncFolder) string {
	if f.Path == "" {
		return ""
	}
	return fmt.Sprintf(" It also turns sync off and removes this machine's file from %q; other machines keep their data and their files.", f.Path)
}

// leaveSyncFolder removes this machine's file after a wipe, which has turned sync off. It says what remains.
func (s *Service) leaveSyncFolder(ctx context.Context, f store.SyncFolder) string {
	if f.Path == "" {
		return ""
	}
	// A sync that is under way could still put the file in place.
	wait, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	unlock, err := folder.Lock(wait, s.db.Path())
	if err != nil {
		return fmt.Sprintf(" Sync is off, but one is still running, so your data may remain in %q.", f.Path)
	}
	defer unlock()

	// In a copy of a database that has not synced since, the name is still the original's.
	if home, err := folder.Home(s.db.Path()); err == nil && home == f.Home {
		_ = folder.RemovePartial(f.Path, f.Machine) // the listing below shows what is left
		_ = os.Remove(filepath.Join(f.Path, folder.FileName(f.Machine)))
	}
	left, err := folder.List(f.Path)
	_, ownIsLeft := left[folder.FileName(f.Machine)]
	switch {
	case err != nil:
		return fmt.Sprintf(" Sync is off. Its folder %q cannot be reached, so your data remains in the files there until you delete them.", f.Path)
	case len(left) == 0:
		return fmt.Sprintf(" Sync is off, and nothing of yours remains in its folder %q.", f.Path)
	case ownIsLeft:
		return fmt.Sprintf(" Sync is off. Your data remains in %s in its folder %q until you delete them.", text.Count(len(left), "file"), f.Path)
	}
	return fmt.Sprintf(" Sync is off, and this machine's file is removed from its folder %q. Your data remains there in %s, and on the other machines.",
		f.Path, text.Count(len(left), "other file"))
}
