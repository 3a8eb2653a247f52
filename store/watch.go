package store

import (
	"context"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"slices"
	"sync"
	"time"
)

// People move, restore and copy a database without stopping the assistant that
// has it open. SQLite would go on writing to the old file, or put the old file's
// WAL into the new one. Two things prevent that:
//
//   - An idle database is let go. Its connections close, which leaves one whole
//     file and no WAL, and the next transaction opens whatever is at the path then.
//   - While it is held, the file is looked at before each transaction and each commit.

// restAfter is longer than the pause between the calls of a batch, and shorter than a person's next move.
const restAfter = 100 * time.Millisecond

// A watch knows which file a database's connections are on.
type watch struct {
	mu     sync.Mutex
	held   fs.FileInfo // as it was last seen; nil while no connection is open
	wal    *os.File    // the held file's own, whatever has become of its name
	change change
	users  int
	rest   *time.Timer
	closed bool

	underWay sync.WaitGroup // the users again, to be waited for
}

// A change is what has happened to the held file.
type change int

const (
	unchanged   change = iota
	moved              // the path leads to another file, or to none
	overwritten        // the file is the same, but a backup was copied over it
)

var errClosed = errors.New("the database is closed")

// with runs f on a connection of p, to the file that is at the database's path now.
func (db *DB) with(ctx context.Context, p *pool, f func(*conn) error) error {
	if db.watch != nil {
		if err := db.enter(ctx); err != nil {
			return err
		}
		defer db.leave()
	}
	return p.with(ctx, f)
}

func (db *DB) enter(ctx context.Context) error {
	w := db.watch
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed {
		return errClosed
	}
	if w.held != nil && db.look() != unchanged {
		if w.users > 0 {
			return ErrMoved // they must leave the old file first
		}
		_ = db.letGo() // whatever went wrong there, the new file is what matters now
	}
	if w.held == nil {
		if err := db.hold(ctx); err != nil {
			return err
		}
	}
	w.users++
	w.underWay.Add(1)
	return nil
}

func (db *DB) leave() {
	w := db.watch
	w.mu.Lock()
	defer w.mu.Unlock()
	w.users--
	w.underWay.Done()
	if w.rest == nil {
		w.rest = time.AfterFunc(restAfter, db.restIfIdle)
	}
	w.rest.Reset(restAfter)
}

func (db *DB) restIfIdle() {
	db.watch.mu.Lock()
	defer db.watch.mu.Unlock()
	if db.watch.users == 0 {
		_ = db.letGo() // every write is durable already
	}
}

// stopWatching refuses new transactions, waits for those under way, and lets the file go.
func (db *DB) stopWatching() error {
	w := db.watch
	w.mu.Lock()
	w.closed = true
	w.mu.Unlock()
	w.underWay.Wait()

	w.mu.Lock()
	defer w.mu.Unlock()
	if w.rest != nil {
		w.rest.Stop()
	}
	return db.letGo()
}

// checkUnchanged fails if the file is no longer the one that a transaction began in.
func (db *DB) checkUnchanged() error {
	if db.watch == nil {
		return nil
	}
	db.watch.mu.Lock()
	defer db.watch.mu.Unlock()
	if db.look() != unchanged {
		return ErrMoved
	}
	return nil
}

// hold checks and opens the file at the path, which must exist. The watch is locked.
func (db *DB) hold(ctx context.Context) error {
	info, err := inspect(db.path)
	if err != nil {
		return err
	}
	os.SameFile(info, info) // Windows reads a file's identity only when it is first asked for
	if err := db.emptyStrayWAL(); err != nil {
		return err
	}
	unwatched := &DB{path: db.path, sql: db.sql, writer: db.writer, readers: db.readers}
	if err := unwatched.migrate(ctx, migrations); err != nil {
		_ = db.closeConnections()
		return classify(err)
	}
	db.watch.held = info
	db.watch.wal, _ = os.OpenFile(db.file()+"-wal", os.O_WRONLY, 0) // SQLite keeps no lock on it that this could drop
	return nil
}

// look notes and returns what has happened to the held file. The watch is locked.
func (db *DB) look() change {
	w := db.watch
	if w.change != unchanged {
		return w.change
	}
	now, err := os.Stat(db.path)
	switch {
	case err != nil || !os.SameFile(now, w.held):
		w.change = moved
	case now.ModTime().Equal(w.held.ModTime()) && now.Size() == w.held.Size():
	case now.Size() == 0 || lacksWALMark(db.path):
		w.change = overwritten
	default: // a checkpoint has written to it
		w.held = now
	}
	return w.change
}

// letGo closes the connections, and leaves nothing of the held file's in another. The watch is locked.
func (db *DB) letGo() (err error) {
	w := db.watch
	if w.held == nil {
		return nil
	}
	switch db.look() {
	case moved: // SQLite would leave the latest writes in a WAL that is now beside the wrong file
		if open := slices.Concat(db.writer.idle, db.readers.idle); len(open) > 0 {
			err = open[0].emptyWAL(time.Second)
		}
	case overwritten: // closing would copy the WAL into the backup
		err = w.wal.Truncate(0)
	}
	_ = w.wal.Close() // first, or Windows would not let SQLite delete it
	w.held, w.wal, w.change = nil, nil, unchanged
	return errors.Join(err, db.closeConnections())
}

// emptyStrayWAL keeps a backup that was put in the database's place from being
// mixed with the WAL of the file before, which a killed process has left.
func (db *DB) emptyStrayWAL() error {
	wal := db.file() + "-wal"
	if !hasContent(wal) || !lacksWALMark(db.path) {
		return nil
	}
	return os.Truncate(wal, 0)
}

// lacksWALMark reports whether a database's header says that it has no WAL, as a
// backup's does. It asks SQLite, because closing a descriptor of our own would drop SQLite's locks.
func lacksWALMark(path string) bool {
	raw, err := openAsIs(path, url.Values{"mode": {"ro"}, "immutable": {"1"}})
	if err != nil {
		return false
	}
	defer raw.Close()
	var lacks bool // the header's 19th byte is 1 without a WAL, and 2 with one
	err = raw.sql.QueryRow(`SELECT substr(data, 19, 1) = x'01' FROM sqlite_dbpage WHERE pgno = 1`).Scan(&lacks)
	return err == nil && lacks
}

func hasContent(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > 0
}
