package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"
	"sync"
	"time"
)

// People move, restore and copy a database without stopping the assistant that
// has it open. SQLite would go on writing to the old file, or put the old file's
// WAL into the new one. So:
//
//   - The file is looked at before each transaction and each commit, and while it is idle.
//   - A WAL shows which file it continues, so that a stray one is known: see lineage.go.
//   - Soon after a write the WAL is emptied into the file, which is then whole by itself.
//   - Once the file has changed, the connections close, and the next transaction
//     opens whatever is at the path then.
//
// Closing them whenever they are idle would be simpler, but the call after a
// pause would take several milliseconds, and miss the target of twice the peer's speed.
const (
	lookEvery  = 100 * time.Millisecond // longer than the pause between the calls of a batch
	letGoAfter = 10 * time.Minute       // of idleness, so that a forgotten process stops waking up
)

// A watch knows which file a database's connections are on.
type watch struct {
	mu         sync.Mutex
	held       fs.FileInfo // as it was last seen; nil while no connection is open
	wal        *os.File    // the held file's own, whatever has become of its name
	wrote      bool        // since the WAL was last emptied
	hasLineage bool        // this process has put a token in the WAL since the file last changed
	committing bool
	change     change
	users      int
	lastUse    time.Time
	idle       *time.Timer
	closed     bool

	underWay sync.WaitGroup // the users again, to be waited for
}

// A change is what has happened to the held file.
type change int

const (
	unchanged   change = iota
	moved              // the path leads to another file, or to none
	overwritten        // the file is the same, but another was copied over it
	edited             // something else wrote to it while it was idle: another coach, or a copy
)

var errClosed = errors.New("the database is closed")

// with runs f on a connection of p, to the file that is at the database's path now.
func (db *DB) with(ctx context.Context, p *pool, f func(*conn) error) error {
	if db.watch != nil {
		if err := db.enter(ctx, p == db.writer); err != nil {
			return err
		}
		defer db.leave()
	}
	return p.with(ctx, f)
}

func (db *DB) enter(ctx context.Context, toWrite bool) error {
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
	w.wrote = w.wrote || toWrite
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
	w.lastUse = time.Now()
	if w.idle == nil {
		w.idle = time.AfterFunc(lookEvery, db.whileIdle)
	}
	w.idle.Reset(lookEvery)
}

// LastUse returns when this process last ended a transaction.
func (db *DB) LastUse() time.Time {
	db.watch.mu.Lock()
	defer db.watch.mu.Unlock()
	return db.watch.lastUse
}

func (db *DB) whileIdle() {
	w := db.watch
	w.mu.Lock()
	defer w.mu.Unlock()
	lastSeen := w.held
	switch {
	case w.users > 0 || w.held == nil:
	case db.look() != unchanged || time.Since(w.lastUse) > letGoAfter:
		_ = db.letGo() // every write is durable already
	case w.held != lastSeen: // a copy over it may be half done
		w.idle.Reset(lookEvery)
	default:
		_ = db.settle(0) // another process may be reading; the next look tries again
		w.idle.Reset(lookEvery)
	}
}

// settle empties the WAL into the held file, if this process has written to it.
// The watch is locked, and has no users.
func (db *DB) settle(lockWait time.Duration) error {
	w := db.watch
	open := slices.Concat(db.writer.idle, db.readers.idle)
	if !w.wrote || len(open) == 0 {
		return nil
	}
	var size int64 // that the file will have
	if err := open[0].QueryRowContext(context.Background(), `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`).Scan(&size); err != nil {
		return err
	}
	if err := open[0].emptyWAL(lockWait); err != nil {
		return err
	}
	w.wrote, w.hasLineage = false, false
	// Any other size is the work of a copy that has just begun, which the next look must see.
	if now, err := os.Stat(db.path); err == nil && os.SameFile(now, w.held) && now.Size() == size {
		w.held = now
		db.markWAL(now)
	}
	return nil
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
	if w.idle != nil {
		w.idle.Stop()
	}
	return db.letGo()
}

// beforeCommit fails if the file is no longer the one that the transaction began in.
func (db *DB) beforeCommit(tx *Tx) error {
	w := db.watch
	if w == nil {
		return nil
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if db.look() != unchanged {
		return ErrMoved
	}
	if !w.hasLineage {
		if err := tx.renewLineage(w.held); err != nil {
			return err
		}
	}
	w.committing, w.hasLineage = true, true
	return nil
}

// afterCommit accepts what the commit's checkpoint did to the file, since reading it after
// each would cost a busy server a fortieth of its time. With no checkpoint, the next look judges.
func (db *DB) afterCommit() {
	const checkpointAt = 1000 * 4096 // SQLite's default, in bytes of WAL
	w := db.watch
	if w == nil {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.committing {
		return
	}
	w.committing = false
	if wal, err := w.wal.Stat(); err != nil || wal.Size() >= checkpointAt {
		db.acceptOwnWrites()
	}
}

// acceptOwnWrites notes the held file's new time and size, if it is still at the path.
func (db *DB) acceptOwnWrites() {
	now, err := os.Stat(db.path)
	if err != nil || !os.SameFile(now, db.watch.held) {
		return
	}
	db.watch.held, db.watch.hasLineage = now, db.watch.hasLineage && isUntouched(now, db.watch.held)
}

// hold checks and opens the file at the path, which must exist. The watch is locked.
func (db *DB) hold(ctx context.Context) error {
	if _, err := inspect(db.path); err != nil {
		return err
	}
	if err := db.dropFormerWAL(); err != nil {
		return err
	}
	wal := db.file() + "-wal"
	wasEmpty := !hasContent(wal)
	unwatched := &DB{path: db.path, sql: db.sql, writer: db.writer, readers: db.readers}
	err := classify(unwatched.migrate(ctx, migrations))
	var info fs.FileInfo
	if err == nil {
		info, err = inspect(db.path)
	}
	if err != nil {
		_ = db.closeConnections()
		return err
	}
	os.SameFile(info, info) // Windows reads a file's identity only when it is first asked for
	db.watch.held, db.watch.wrote = info, wasEmpty && hasContent(wal)
	db.watch.wal, _ = os.OpenFile(wal, os.O_RDWR, 0) // SQLite keeps no lock on it that this could drop
	db.markWAL(info)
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
	case w.committing: // its checkpoint may be writing to the file
	case isUntouched(now, w.held):
	case now.Size() == 0 || db.kinship(w.wal) == strayWAL:
		w.change = overwritten
	case w.users == 0 && !w.wrote:
		w.change = edited
	default: // another process's checkpoint has written to it
		w.held, w.hasLineage = now, false
	}
	return w.change
}

func isUntouched(now, before fs.FileInfo) bool {
	return now.ModTime().Equal(before.ModTime()) && now.Size() == before.Size()
}

// letGo closes the connections, and leaves nothing of the held file's in another. The watch is locked.
func (db *DB) letGo() (err error) {
	w := db.watch
	if w.held == nil {
		return nil
	}
	switch db.look() {
	case moved: // SQLite would leave the latest writes in a WAL that is now beside the wrong file
		err = db.settle(time.Second)
	case overwritten: // closing would copy the WAL into the new contents
		err = w.wal.Truncate(0)
	default: // closing empties the WAL only if no other process has the file open
		_ = db.settle(0)
	}
	_ = w.wal.Close() // first, or Windows would not let SQLite delete it
	w.held, w.wal, w.change, w.hasLineage = nil, nil, unchanged, false
	return errors.Join(err, db.closeConnections())
}
