package store

import (
	"context"
	"errors"
	"os"
	"time"
)

// secure_delete zeroes a deleted row and a freed page, but misses the copies that
// SQLite leaves behind when it moves rows between pages. So erasing for good
// means removing those, and then emptying the WAL.

// Scrub removes all deleted rows from the bytes of the database and its WAL.
func (db *DB) Scrub(ctx context.Context) error {
	if err := db.scrubs.share(func() error { return db.removeLeftovers(ctx) }); err != nil {
		return err
	}
	return db.EmptyWAL(ctx)
}

// removeLeftovers sweeps a file that others are using. Any other it writes afresh, which also shrinks it.
func (db *DB) removeLeftovers(ctx context.Context) error {
	var inUse, canSweep bool
	err := db.read(ctx, func(tx *Tx) (err error) {
		if err := tx.get([]any{&inUse}, `SELECT EXISTS (SELECT 1 FROM owners)`); err != nil {
			return err
		}
		canSweep, err = tx.canSweep()
		return err
	})
	if err != nil {
		return err
	}
	if inUse && canSweep {
		return db.sweep(ctx)
	}
	return classify(db.with(ctx, db.writer, func(c *conn) error {
		_, err := c.ExecContext(ctx, `VACUUM`)
		return err
	}))
}

// ReaderWait is how long [DB.EmptyWAL] waits for readers.
const ReaderWait = 15 * time.Second

// EmptyWAL removes earlier versions of pages from the WAL. A reader that holds
// an old snapshot for longer than [ReaderWait] makes it fail with [ErrBusy].
// SQLite keeps writers out while it waits for readers, so it waits briefly and often.
func (db *DB) EmptyWAL(ctx context.Context) error {
	const longestTry = 500 * time.Millisecond
	deadline := time.Now().Add(ReaderWait)
	for try := 20 * time.Millisecond; ; try = min(2*try, longestTry) {
		err := classify(db.with(ctx, db.writer, func(c *conn) error { return c.emptyWAL(try) }))
		if file, statErr := os.Stat(db.path); err == nil && statErr == nil {
			db.markWAL(file)
		}
		if !errors.Is(err, ErrBusy) || time.Now().After(deadline) {
			return err
		}
		time.Sleep(2 * try)
	}
}

func (c *conn) emptyWAL(wait time.Duration) error {
	if err := c.setLockWait(wait); err != nil {
		return err
	}
	var blocked bool // reported in the row, not as an error
	var frames, copied int
	err := c.QueryRowContext(context.Background(), `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&blocked, &frames, &copied)
	if err == nil && blocked {
		err = ErrBusy
	}
	return errors.Join(err, c.setLockWait(LockWait))
}
