package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
)

// Tx is one transaction, on behalf of one owner.
type Tx struct {
	Owner Owner

	conn *conn
	ctx  context.Context
	// Watching a context costs each statement a goroutine, so only long ones do.
	statementCtx context.Context
}

// Read runs f on a consistent snapshot. It never waits for a writer.
func (db *DB) Read(ctx context.Context, owner string, f func(*Tx) error) error {
	return db.read(ctx, func(tx *Tx) error {
		if err := tx.loadOwner(owner); err != nil {
			return err
		}
		return f(tx)
	})
}

// Write runs f with the write lock, and commits durably unless f fails or ctx ends.
func (db *DB) Write(ctx context.Context, owner string, f func(*Tx) error) error {
	return db.write(ctx, asOwner(owner, f))
}

func asOwner(owner string, f func(*Tx) error) func(*Tx) error {
	return func(tx *Tx) error {
		if err := tx.ensureOwner(owner); err != nil {
			return err
		}
		return f(tx)
	}
}

// read is [DB.Read] for rows that belong to no owner.
func (db *DB) read(ctx context.Context, f func(*Tx) error) error {
	return classify(db.with(ctx, db.readers, func(c *conn) error {
		return c.transact(ctx, context.Background(), "BEGIN", f)
	}))
}

// A transactor runs one transaction on a connection, as [conn.transact] does.
type transactor func(c *conn, ctx, wait context.Context, begin string, f func(*Tx) error) error

// writeThrough is [DB.write] in a transaction of its own, which transact runs.
func (db *DB) writeThrough(ctx context.Context, transact transactor, f func(*Tx) error) error {
	wait, stopWaiting := context.WithTimeout(ctx, LockWait)
	defer stopWaiting()
	began := false
	err := db.with(wait, db.writer, func(c *conn) error {
		return db.underLock(ctx, wait, c, transact, func(tx *Tx) error {
			began = true
			return f(tx)
		})
	})
	if !began {
		return failedToBegin(ctx, err)
	}
	return classify(err)
}

// underLock runs f in a write transaction, and commits only to the file and the
// format that it expects. It takes the lock at once: a transaction that reads
// first and asks later fails without waiting.
func (db *DB) underLock(ctx, wait context.Context, c *conn, transact transactor, f func(*Tx) error) error {
	defer db.afterCommit()
	return transact(c, ctx, wait, "BEGIN IMMEDIATE", func(tx *Tx) error {
		if err := db.checkFormat(tx); err != nil {
			return err
		}
		if err := f(tx); err != nil {
			return err
		}
		return db.beforeCommit(tx)
	})
}

// failedToBegin classifies the error of a write that never ran.
func failedToBegin(ctx context.Context, err error) error {
	if ctx.Err() == nil && errors.Is(err, context.DeadlineExceeded) {
		return ErrBusy
	}
	return classify(err)
}

// transact runs f between begin and COMMIT. wait bounds the wait for a lock, and ctx the rest.
func (c *conn) transact(ctx, wait context.Context, begin string, f func(*Tx) error) error {
	committed := false
	defer func() { // on a panic too, and after a BEGIN that was cancelled as it succeeded
		if !committed {
			_, _ = c.exec(context.Background(), "ROLLBACK") // SQLite may have rolled back already
		}
	}()
	if _, err := c.exec(wait, begin); err != nil {
		return err
	}
	if err := f(&Tx{conn: c, ctx: ctx, statementCtx: context.Background()}); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	_, err := c.exec(context.Background(), "COMMIT")
	committed = err == nil
	return err
}

// interruptible lets cancellation stop later statements midway, and not only between them.
func (tx *Tx) interruptible() { tx.statementCtx = tx.ctx }

// withLargeCache runs f with room in memory for a whole index. Work that visits
// every attempt meets their index in no order, and would else read each page many times.
func (tx *Tx) withLargeCache(f func() error) error {
	const resize = "PRAGMA cache_size = -%d"
	if _, err := tx.conn.ExecContext(tx.statementCtx, fmt.Sprintf(resize, largeCache)); err != nil {
		return err
	}
	err := f()
	_, restored := tx.conn.ExecContext(context.Background(), fmt.Sprintf(resize, usualCache))
	return cmp.Or(err, restored)
}
