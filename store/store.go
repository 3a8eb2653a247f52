// Package store holds all of coach's SQL: the schema, its migrations and every query.
//
// Start at [Open]. Work is done inside [DB.Read] or [DB.Write], on a [Tx] that
// belongs to one owner. Ownership is part of each query, so another owner's
// rows are simply not found.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"modernc.org/sqlite"
)

// LockWait is how long a writer waits for another, which may be a large import.
const LockWait = 45 * time.Second

// A connection's page cache, in KiB. The driver's allocator rounds each page up,
// so it takes twice as much memory.
const usualCache, largeCache = 1 << 10, 24 << 10

// minReaders leaves connections for quick reads while several users run slow ones.
const minReaders = 8

// DB is an open database. It is safe for concurrent use, several processes may
// have the same file open, and the file may be moved or replaced: see watch.go.
type DB struct {
	path string
	sql  *sql.DB
	// One writer, so that this process's writes queue in order instead of polling SQLite's lock.
	writer, readers *pool
	watch           *watch // nil for a file that is opened for one job
	pending         writeQueue
	scrubs          pacer
}

// Open opens the database at path, creating or migrating it if need be. A
// file that is damaged, or is not ours, or is from a newer release, is left as it is.
func Open(ctx context.Context, path string) (*DB, error) {
	if err := createPrivate(path); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, classifyCreate(err)
	}
	_, _ = sqlite.Fdatasync(true) // as durable as fsync and quicker; a system without it keeps fsync
	db, err := openAsIs(path, nil)
	if err != nil {
		return nil, err
	}
	db.watch = &watch{}
	if err := db.enter(ctx, false); err != nil {
		_ = db.Close()
		return nil, err
	}
	db.leave()
	return db, nil
}

// openAsIs opens a database that exists, without migrating it. The options replace the usual ones.
func openAsIs(path string, options url.Values) (*DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	handle, err := sql.Open("sqlite", dsn(path, options))
	if err != nil {
		return nil, err
	}
	handle.SetMaxIdleConns(0) // our pools keep the idle ones
	return &DB{path: path, sql: handle, writer: newPool(handle, 1), readers: newPool(handle, max(minReaders, runtime.NumCPU()))}, nil
}

// Path returns the database file's absolute path.
func (db *DB) Path() string { return db.path }

// Close waits for transactions under way and closes the database.
func (db *DB) Close() error {
	if db.watch == nil {
		return errors.Join(db.closeConnections(), db.sql.Close())
	}
	return errors.Join(db.stopWatching(), db.sql.Close())
}

func (db *DB) closeConnections() error { return errors.Join(db.readers.close(), db.writer.close()) }

// createPrivate makes an empty 0600 file, whose mode SQLite then gives to the
// WAL. It never opens one that exists: closing that would drop SQLite's locks.
func createPrivate(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return f.Close()
}

// inspect returns the file at path, unless it is one that SQLite would take and
// should not. Beside a read-only file it leaves a read-only WAL, which goes on
// failing after the file is made writable; and it takes a few bytes for an empty database.
func inspect(path string) (fs.FileInfo, error) {
	const smallestPage = 512
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && !isLink(path):
		return nil, ErrMoved
	case err != nil:
		return nil, classifyCreate(err)
	case !info.Mode().IsRegular() || info.Mode()&0o200 == 0:
		return nil, ErrNoAccess
	case cutShort(path, smallestPage):
		return nil, ErrDamaged
	}
	return info, nil
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}

// cutShort reports whether a file ends within a page, which SQLite would fill
// with zeros. With a journal, that is a write that a full disk stopped, and SQLite recovers from it.
func cutShort(path string, pageSize int) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size()%int64(pageSize) != 0 && !hasContent(path+"-wal") && !hasContent(path+"-journal")
}

// dsn leaves out the journal mode, since setting it writes to a file that we may yet refuse.
func dsn(path string, options url.Values) string {
	query := url.Values{
		"mode":          {"rw"}, // only createPrivate may make the file
		"_busy_timeout": {strconv.FormatInt(LockWait.Milliseconds(), 10)},
		"_foreign_keys": {"1"},
		"_synchronous":  {"FULL"},
		"_pragma":       {"secure_delete(1)", "fullfsync(1)", "journal_size_limit(16777216)", fmt.Sprintf("cache_size(-%d)", usualCache)},
	}
	maps.Copy(query, options)
	u := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: query.Encode()}
	return u.String()
}
