package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// CopyTo writes a consistent copy of the database to an empty file, while others go on writing.
func (db *DB) CopyTo(ctx context.Context, path string) error {
	path, err := filepath.Abs(path) // SQLite would take a relative name that starts with file: for a URI
	if err != nil {
		return err
	}
	err = db.with(ctx, db.readers, func(c *conn) error {
		_, err := c.ExecContext(ctx, `VACUUM INTO ?`, path)
		return err
	})
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return classify(err)
}

// ReplaceFile has fill write an empty private file, puts that durably in path's
// place, and returns its size. A failure leaves nothing behind.
func ReplaceFile(path string, fill func(temporary string) error) (int64, error) {
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*"+partial)
	if err != nil {
		return 0, err
	}
	defer os.Remove(file.Name())
	defer os.Remove(file.Name() + "-journal")
	var info fs.FileInfo
	err = fill(file.Name())
	if err == nil {
		err = file.Sync()
	}
	if err == nil {
		info, err = file.Stat()
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return 0, err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return 0, err
	}
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_ = dir.Sync() // not every system can sync a folder
		_ = dir.Close()
	}
	return info.Size(), nil
}

const partial = ".partial"

// Owns reports whether path is the database's file, or one that SQLite keeps beside it while it is in use.
func (db *DB) Owns(path string) bool {
	folder, name := filepath.Split(db.file())
	return slices.ContainsFunc([]string{"", "-wal", "-shm", "-journal"}, func(suffix string) bool {
		return sameFile(path, db.file()+suffix) || filepath.Base(path) == name+suffix && sameFile(filepath.Dir(path), folder)
	})
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}

// file is the database's path with links followed, as SQLite follows them.
func (db *DB) file() string {
	if path, err := filepath.EvalSymlinks(db.path); err == nil {
		return path
	}
	return db.path
}

// ReadBackup runs f on one owner's rows in a backup, which is not changed: one
// from an earlier release is migrated in a temporary copy.
func ReadBackup(ctx context.Context, path, owner string, f func(*Tx) error) error {
	return readBackup(ctx, path, owner, migrations, f)
}

func readBackup(ctx context.Context, path, owner string, scripts fs.FS, f func(*Tx) error) error {
	newest := newestVersion(scripts)
	backup, err := openAsIs(path, url.Values{"mode": {"ro"}})
	if err != nil {
		return err
	}
	defer backup.Close()
	var version int
	err = backup.read(ctx, func(tx *Tx) (err error) {
		version, err = tx.version(path, newest)
		return err
	})
	switch {
	case err != nil:
		return err
	case version == 0:
		return ErrForeign
	case version == newest:
		return backup.Read(ctx, owner, f)
	}

	dir, err := os.MkdirTemp("", "coach-backup-")
	if err != nil {
		return classifyCreate(err)
	}
	defer os.RemoveAll(dir)
	path = filepath.Join(dir, "copy.db")
	if err := backup.CopyTo(ctx, path); err != nil {
		return err
	}
	migrated, err := openAsIs(path, nil)
	if err != nil {
		return err
	}
	defer migrated.Close()
	if err := migrated.migrate(ctx, scripts); err != nil {
		return err
	}
	return migrated.Read(ctx, owner, f)
}

// CountOtherOwners returns how many other owners have data in the database.
func (tx *Tx) CountOtherOwners() (int, error) {
	return tx.count(`SELECT count(*) FROM owners WHERE id <> ?`, tx.Owner.ID)
}

// An automatic backup is named for the database, this, the version and the time.
const automatic = ".before-v"

// backUpBefore copies the database ahead of a migration. The caller holds the
// write lock, so nothing is written between the two, and no other such copy is under way.
func (db *DB) backUpBefore(ctx context.Context, version int) error {
	if err := db.removePartialBackups(); err != nil {
		return classifyCreate(err)
	}
	path := fmt.Sprintf("%s%s%d-%s.backup", db.file(), automatic, version, time.Now().UTC().Format("20060102T150405"))
	_, err := ReplaceFile(path, func(temporary string) error { return db.CopyTo(ctx, temporary) })
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return classifyCreate(err)
	}
	return err
}

// automaticFiles lists the automatic backups, whole or not.
func (db *DB) automaticFiles() (paths []string, err error) {
	dir, name := filepath.Split(db.file())
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), name+automatic) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths, err
}

// removePartialBackups removes what a process left that was killed while it made an automatic backup.
func (db *DB) removePartialBackups() error {
	paths, err := db.automaticFiles()
	for _, path := range paths {
		if strings.HasSuffix(path, partial) || strings.HasSuffix(path, partial+"-journal") {
			err = errors.Join(err, os.Remove(path))
		}
	}
	return err
}

// WipeBackups erases an owner from the automatic backups.
func (db *DB) WipeBackups(ctx context.Context, owner string) error {
	paths, err := db.automaticFiles()
	for _, path := range paths {
		if !strings.HasSuffix(path, ".backup") {
			continue
		}
		if failed := wipeBackup(ctx, path, owner); failed != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", path, failed))
		}
	}
	return errors.Join(err, db.removePartialBackups())
}

func wipeBackup(ctx context.Context, path, owner string) error {
	backup, err := openAsIs(path, nil)
	if err != nil {
		return err
	}
	defer backup.Close()
	err = backup.write(ctx, func(tx *Tx) error {
		// Only the id is read, since the backup's other columns are an earlier version's.
		if err := tx.get([]any{&tx.Owner.ID}, `SELECT id FROM owners WHERE name = ?`, owner); err != nil {
			return err
		}
		return tx.Wipe()
	})
	if err != nil && !errors.Is(err, ErrNotFound) {
		return err
	}
	return backup.Scrub(ctx) // even with no rows left, an earlier wipe may have stopped short of this
}
