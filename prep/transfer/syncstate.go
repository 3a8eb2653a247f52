package transfer

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/transfer/folder"
	"github.com/coach/coach/store"
)

// Next steps of a sync.
const (
	StartSync      fault.Step = "To begin, name a folder that all your machines share."
	MendSyncFolder fault.Step = "Bring the folder back, name another, or turn sync off."
)

// SyncStatus says whether a sync has anything to do.
type SyncStatus struct {
	On       bool
	Due      bool // there is a change here to write, or a file there to read
	Incoming bool // that file is another machine's
	HasNews  bool // see [TakeSyncNews]
}

// CheckSync looks at the folder, and reads none of its files. It fails if the folder is away.
func CheckSync(ctx context.Context, s *prep.Service) (SyncStatus, error) {
	f, err := loadSyncFolder(ctx, s)
	if err != nil || !f.Active {
		return SyncStatus{}, err
	}
	return compareFolder(f)
}

// Glance is how long a command that is ready to end gives a folder to answer.
const Glance = 50 * time.Millisecond

// GlanceAtSync is [CheckSync] for a caller who cannot wait. If the folder is slow to answer, a sync counts as due.
func GlanceAtSync(ctx context.Context, s *prep.Service) (SyncStatus, error) {
	f, err := loadSyncFolder(ctx, s)
	if err != nil || !f.Active {
		return SyncStatus{}, err
	}
	var status SyncStatus
	compared := make(chan error, 1)
	go func() {
		var away error
		status, away = compareFolder(f)
		compared <- away
	}()
	select {
	case away := <-compared:
		return status, away
	case <-time.After(Glance):
		return SyncStatus{On: true, Due: true, HasNews: len(f.Unread) > 0}, nil
	}
}

func compareFolder(f store.SyncFolder) (SyncStatus, error) {
	status := SyncStatus{On: true, HasNews: len(f.Unread) > 0}
	files, err := listFiles(f.Path)
	if err != nil {
		return status, errNoFolder(f.Path, err)
	}
	for name, file := range files {
		isUnread := file.Problem == "" && !sameFile(file, f.Files[name])
		status.Incoming = status.Incoming || isUnread && name != folder.FileName(f.Machine)
	}
	status.Due = f.Revision != f.Written || !maps.EqualFunc(files, f.Files, sameFile)
	return status, nil
}

// TakeSyncNews returns, once, what syncs in the background had to tell: conflicts, skipped files and failures.
func TakeSyncNews(ctx context.Context, s *prep.Service) (news []string, err error) {
	unlock, err := lockSync(ctx, s)
	if err != nil {
		return nil, err
	}
	defer unlock()
	err = updateSyncFolder(ctx, s, func(f *store.SyncFolder) { news, f.Unread = f.Unread, nil })
	return news, err
}

// StopSync turns sync off. The folder is left as it is.
func StopSync(ctx context.Context, s *prep.Service) (Synced, error) {
	var stopped store.SyncFolder
	err := updateSyncFolder(ctx, s, func(f *store.SyncFolder) {
		f.Active = false
		stopped = *f
	})
	return syncIsOff(stopped), err
}

func syncIsOff(f store.SyncFolder) Synced {
	off := newSynced(f)
	off.Summary = "Sync is off. "
	if f.Path != "" {
		off.Summary += fmt.Sprintf("This machine's data as of its last sync stays in %q until you delete that file. ", filepath.Join(f.Path, off.File))
	}
	off.Summary += string(StartSync)
	return off
}

// lockSync waits for another sync of the database as long as a write waits for another.
func lockSync(ctx context.Context, s *prep.Service) (unlock func(), err error) {
	wait, cancel := context.WithTimeout(ctx, store.LockWait)
	defer cancel()
	unlock, err = folder.Lock(wait, s.DB().Path())
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return nil, fault.New(fault.Unavailable, "Another sync of this database has not finished.").Then("Check that the folder can be reached, and try again.")
	}
	if err != nil {
		return nil, prep.Explain(err, s.DB().Path())
	}
	return unlock, nil
}

// loadSyncFolder returns the zero value if the owner has never synced.
func loadSyncFolder(ctx context.Context, s *prep.Service) (store.SyncFolder, error) {
	return prep.Read(ctx, s, (*prep.Tx).SyncFolder)
}

// updateSyncFolder changes the owner's folder, if they have one. Unlike [prep.Write], that is nothing to sync.
func updateSyncFolder(ctx context.Context, s *prep.Service, change func(*store.SyncFolder)) error {
	err := s.DB().Write(ctx, s.Owner(), func(tx *store.Tx) error {
		f, err := tx.SyncFolder()
		if err != nil {
			return err
		}
		change(&f)
		return tx.SaveSyncFolder(f)
	})
	if err == nil || errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return prep.Explain(err, s.DB().Path())
}
