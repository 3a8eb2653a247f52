package transfer

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/transfer/folder"
	"github.com/coach/coach/prep/transfer/snapshot"
	"github.com/coach/coach/store"
)

// SyncInput asks for a sync. The zero value syncs through the folder that is remembered.
type SyncInput struct {
	Folder string // to sync through from now on
	// Background means that nobody is there to read the result, so what it has to say waits for [TakeSyncNews].
	Background bool
	// NewDatabase means that the database was made for this sync. It gets no file in the folder
	// until it has changed again, so one that was named by mistake leaves nothing there.
	NewDatabase bool
}

// Sync merges the other machines' files in a shared folder, and then writes
// this machine's. No machine writes another's, so whatever program shares the folder has nothing to reconcile.
func Sync(ctx context.Context, s *prep.Service, in SyncInput) (Synced, error) {
	unlock, err := lockSync(ctx, s)
	if err != nil {
		return Synced{}, err
	}
	defer unlock()
	stored, err := loadSyncFolder(ctx, s)
	if err != nil {
		return Synced{}, err
	}
	run := syncRun{s: s, folder: stored, background: in.Background, isNew: in.NewDatabase}
	run.folder.Files = maps.Clone(stored.Files)
	if in.Folder != "" {
		if err := run.choose(in.Folder); err != nil {
			return Synced{}, err
		}
	}
	if !run.folder.Active {
		return syncIsOff(run.folder), nil
	}
	if err := run.claimName(); err != nil {
		return Synced{}, err
	}
	if run.folder.Path != stored.Path || run.folder.Machine != stored.Machine || !stored.Active {
		// Remembered before the file is written, so that a wipe finds it, and later writes count as news.
		if err := s.DB().Write(ctx, s.Owner(), func(tx *store.Tx) error { return tx.SaveSyncFolder(run.folder) }); err != nil {
			return Synced{}, prep.Explain(err, s.DB().Path())
		}
	}

	syncErr := run.exchange(ctx)
	result := run.finish(syncErr)
	if !reflect.DeepEqual(run.folder, stored) {
		err = updateSyncFolder(context.WithoutCancel(ctx), s, func(f *store.SyncFolder) {
			f.Written, f.Files, f.Unread = run.folder.Written, run.folder.Files, run.folder.Unread
		})
	}
	if syncErr != nil {
		return Synced{}, syncErr
	}
	return result, err
}

// unwritten is no revision, so with it this machine's file is due.
const unwritten = -1

// A syncRun is one sync, under the lock.
type syncRun struct {
	s          *prep.Service
	folder     store.SyncFolder
	background bool
	isNew      bool
	result     Synced
	news       []string // what a person should hear of, even after a sync in the background
}

// choose makes a folder the one to sync through. It makes a new one, but not the folders above it.
func (r *syncRun) choose(path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if path != r.folder.Path { // the one that is remembered may be on a disk that is away
		err = os.Mkdir(path, 0o700)
		r.result.Created = err == nil
		if errors.Is(err, fs.ErrExist) {
			_, err = os.ReadDir(path)
		}
		if err != nil {
			return fault.New(fault.Invalid, "Cannot sync through %q: %s.", path, causeOf(err)).
				Then("Name a folder that all your machines share, such as one in Dropbox or iCloud Drive.").Because(err)
		}
		if r.folder.Path != "" {
			r.result.Notes = append(r.result.Notes, snapshot.Remark(0, "", fmt.Sprintf("the files in %q are no longer read or written", r.folder.Path)))
		}
		r.folder.Path, r.folder.Files, r.folder.Written = path, nil, unwritten
	}
	r.result.Started = !r.folder.Active
	r.folder.Active = true
	return nil
}

// claimName gives the database a name in the folder if it has none, or is a copy of the one that has it.
func (r *syncRun) claimName() error {
	home, err := folder.Home(r.s.DB().Path())
	if err != nil || home == r.folder.Home {
		return err
	}
	if r.folder.Machine != "" {
		r.tell(snapshot.Remark(0, "", fmt.Sprintf("this database was moved or copied, so it now has a file of its own; "+
			"if the original is no longer in use, delete %q, which keeps whatever you erase", folder.FileName(r.folder.Machine))))
	}
	r.folder.Machine, r.folder.Home = folder.NewMachine(), home
	r.folder.Files, r.folder.Written = nil, unwritten
	return nil
}

func (r *syncRun) exchange(ctx context.Context) error {
	files, err := listFiles(r.folder.Path)
	if err != nil {
		return errNoFolder(r.folder.Path, err)
	}
	own := folder.FileName(r.folder.Machine)
	ownFile := files[own]
	if ownFile.Size > 0 && ownFile.Size < 64<<20 { // little stays live, and collecting it often costs a day's sync a tenth of its 0.5 s
		defer debug.SetGCPercent(debug.SetGCPercent(400))
	}
	if ownFile != r.folder.Files[own] { // it is gone, or is not as we left it
		r.folder.Written = unwritten
	}

	// This machine's own file is read too if something else has changed it, so that writing it loses nothing.
	seen := map[string]store.SyncFile{}
	defer func() { r.folder.Files = seen }()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, before := files[name], r.folder.Files[name]
		switch unchanged := sameFile(file, before); {
		case unchanged && (before.Problem == "" || r.background):
			file = before
		case file.Problem == "":
			file.Problem, err = r.merge(ctx, name)
			if err != nil {
				return err
			}
		}
		seen[name] = file
		if name != own {
			r.count(name, file, before)
		}
	}

	now, err := loadSyncFolder(ctx, r.s)
	if err != nil {
		return err
	}
	if r.isNew && r.result.Machines > 0 {
		r.folder.Written = now.Revision
	}
	if now.Revision == r.folder.Written {
		return nil
	}
	ownFile, err = r.write(ctx, own, ownFile)
	if err != nil {
		delete(seen, own)
		r.folder.Written = unwritten
		return err
	}
	ownFile.ReadBy = snapshot.Version
	seen[own] = ownFile
	return nil
}

// listFiles lists the folder as this release sees it. After an upgrade no file is the same, so each is read again.
func listFiles(path string) (map[string]store.SyncFile, error) {
	files, err := folder.List(path)
	for name, file := range files {
		file.ReadBy = snapshot.Version
		files[name] = file
	}
	return files, err
}

func sameFile(a, b store.SyncFile) bool {
	return a.Size == b.Size && a.Modified == b.Modified && a.ReadBy == b.ReadBy
}

// merge merges one file, or says why it must be skipped.
func (r *syncRun) merge(ctx context.Context, name string) (problem string, err error) {
	file, err := r.read(ctx, name)
	var merged snapshot.Result
	if err == nil {
		defer file.Close()
		merged, err = mergeSnapshot(ctx, r.s, file, noProgress, func(tx *prep.Tx) error {
			_, err := tx.Store.SyncFolder() // gone if there was a wipe meanwhile, which must not be synced back
			return err
		})
	}
	_, unreadable := errors.AsType[*fs.PathError](err)
	switch {
	case err == nil:
		r.add(merged)
		return "", nil
	case fault.Is(err, fault.Unavailable): // no fault of the file, such as a full temporary folder
		return "", err
	case file == nil && unreadable:
		return "it cannot be read: " + causeOf(err), nil
	case file == nil && fault.Is(err, fault.Conflict):
		return "it is from a newer release of coach, so upgrade this machine", nil
	case fault.Is(err, fault.Invalid):
		return "it is half-copied or damaged, and will be read once it changes", nil
	}
	return "", err
}

func noProgress(string, int, int) {}

// read reads what is new in a file, and meanwhile what the database knows.
func (r *syncRun) read(ctx context.Context, name string) (*snapshot.Snapshot, error) {
	file, err := os.Open(filepath.Join(r.folder.Path, name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	known := sync.OnceValue(func() snapshot.Known {
		known, _ := loadKnown(ctx, r.s) // it only saves time, and the merge meets any trouble again
		return known
	})
	go known()
	defer known()
	return snapshot.ReadNews(ctx, file, known)
}

// write replaces this machine's file in one step.
func (r *syncRun) write(ctx context.Context, name string, old store.SyncFile) (store.SyncFile, error) {
	path := filepath.Join(r.folder.Path, name)
	_ = folder.RemovePartial(r.folder.Path, r.folder.Machine) // if it cannot be written, the next step says so
	var revision int64
	var written store.SyncFile
	_, err := store.ReplaceFile(path, func(temporary string) (err error) {
		revision, err = r.export(ctx, temporary)
		if err != nil {
			return err
		}
		written, err = distinguish(temporary, old)
		return err
	})
	if _, isPath := errors.AsType[*fs.PathError](err); isPath {
		return written, errNoFolder(r.folder.Path, err)
	}
	if err != nil {
		return written, unwritable(r.s, path, err)
	}
	r.folder.Written, r.result.Written = revision, true
	return written, nil
}

// export writes the owner's data to a file, and returns its revision.
func (r *syncRun) export(ctx context.Context, path string) (int64, error) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return 0, err
	}
	revision, err := prep.Read(ctx, r.s, func(tx *prep.Tx) (int64, error) {
		now, err := tx.Store.SyncFolder()
		if err != nil {
			return 0, err
		}
		return now.Revision, snapshot.Write(file, tx, snapshot.WriteOptions{Brief: true})
	})
	return revision, errors.Join(err, file.Close())
}

// distinguish makes sure that other machines can tell a file from the one that
// it replaces, even if it has the same size and their disks keep times to two seconds only.
func distinguish(path string, old store.SyncFile) (store.SyncFile, error) {
	info, err := os.Stat(path)
	if err != nil {
		return store.SyncFile{}, err
	}
	earliest := time.Unix(0, old.Modified).Add(2 * time.Second)
	if info.Size() != old.Size || !info.ModTime().Before(earliest) {
		return folder.Describe(info), nil
	}
	_ = os.Chtimes(path, time.Time{}, earliest) // not every file system allows it
	info, err = os.Stat(path)
	if err != nil {
		return store.SyncFile{}, err
	}
	return folder.Describe(info), nil
}

func errNoFolder(path string, err error) error {
	return fault.New(fault.Unavailable, "The folder %q was skipped: %s. Your work is safe here.", path, causeOf(err)).
		Suggest(MendSyncFolder).Because(err)
}
