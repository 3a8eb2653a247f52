package store

import (
	"context"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// Move renames a database and its automatic backups. It fails, and the database
// stays whole where it is, if any process has it open or there is a file at to.
func Move(ctx context.Context, from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	lock := flock.New(to + "-moving") // a second mover must see the outcome of the first
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	if _, err := os.Lstat(to); !errors.Is(err, fs.ErrNotExist) {
		return fs.ErrExist
	}
	if err := foldInLog(ctx, from); err != nil {
		return err
	}
	if err := os.Rename(from, to); err != nil { // Windows refuses this too, if someone has opened it since
		return err
	}
	folder, name := filepath.Split(from)
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if rest, ok := strings.CutPrefix(entry.Name(), name+automatic); ok {
			err = errors.Join(err, os.Rename(from+automatic+rest, to+automatic+rest))
		}
	}
	return err
}

// foldInLog leaves all of a database in its one file. SQLite leaves WAL mode
// only for a connection that is alone, and the next [Open] returns to it.
func foldInLog(ctx context.Context, path string) error {
	db, err := openAsIs(path, url.Values{"_busy_timeout": {"0"}})
	if err != nil {
		return err
	}
	err = db.with(ctx, db.writer, func(c *conn) error {
		_, err := c.ExecContext(ctx, "PRAGMA journal_mode = DELETE")
		return err
	})
	return errors.Join(classify(err), db.Close())
}
