package store

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
)

// A commit waits for the disk, and a server's writes can arrive faster than it
// answers. So the writer whose turn it is runs every waiting write in one
// transaction, each under a savepoint. None returns before that is durable.
//
// This is here for the target of 2,000 HTTP calls a second with a p99 under
// 100 ms. A commit for each write costs an eighth of the calls and doubles the p99.

// A pendingWrite is a call of [DB.write].
type pendingWrite struct {
	ctx         context.Context
	f           func(*Tx) error
	stopWaiting context.CancelFunc

	done     chan struct{}
	err      error
	panicked bool
}

// writeQueue holds the writes that nobody has begun.
type writeQueue struct {
	mu     sync.Mutex
	writes []*pendingWrite
}

func (q *writeQueue) add(w *pendingWrite) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.writes = append(q.writes, w)
}

// withdraw removes a write, and reports whether it was still waiting.
func (q *writeQueue) withdraw(w *pendingWrite) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	i := slices.Index(q.writes, w)
	if i >= 0 {
		q.writes = slices.Delete(q.writes, i, i+1)
	}
	return i >= 0
}

func (q *writeQueue) takeAll() (writes []*pendingWrite) {
	q.mu.Lock()
	defer q.mu.Unlock()
	writes, q.writes = q.writes, nil
	return writes
}

// write is [DB.Write] for rows that belong to no owner.
func (db *DB) write(ctx context.Context, f func(*Tx) error) error {
	wait, stopWaiting := context.WithTimeout(ctx, LockWait)
	defer stopWaiting()
	w := &pendingWrite{ctx: ctx, f: f, stopWaiting: stopWaiting, done: make(chan struct{})}
	db.pending.add(w)
	err := db.with(wait, db.writer, func(c *conn) error { return db.commitWaiting(wait, c) })
	if db.pending.withdraw(w) {
		return failedToBegin(ctx, err)
	}
	<-w.done
	if w.panicked {
		panic(w.err)
	}
	return classify(w.err)
}

// commitWaiting takes the lock and runs the writes that are waiting by then.
func (db *DB) commitWaiting(wait context.Context, c *conn) error {
	var group []*pendingWrite
	err := db.underLock(context.Background(), wait, c, (*conn).transact, func(*Tx) error {
		group = db.pending.takeAll()
		return runAll(c, group)
	})
	for _, w := range group {
		if w.err == nil {
			w.err = err
		}
		w.stopWaiting()
		close(w.done)
	}
	return err
}

func runAll(c *conn, group []*pendingWrite) error {
	if len(group) == 1 { // a savepoint would copy each page that a large import changes
		return group[0].run(c)
	}
	for _, w := range group {
		if err := w.runUndoably(c); err != nil {
			return err
		}
	}
	return nil
}

// run keeps a panic, with its stack, for the write's own goroutine.
func (w *pendingWrite) run(c *conn) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err, w.panicked = fmt.Errorf("%v\n%s", cause, debug.Stack()), true
		}
		w.err = err
	}()
	if err := w.f(&Tx{conn: c, ctx: w.ctx, statementCtx: context.Background()}); err != nil {
		return err
	}
	return w.ctx.Err()
}

// runUndoably undoes a write that fails. It returns an error only if the whole transaction is lost.
func (w *pendingWrite) runUndoably(c *conn) error {
	ctx := context.Background()
	_, err := c.exec(ctx, "SAVEPOINT one")
	if err == nil && w.run(c) != nil {
		_, err = c.exec(ctx, "ROLLBACK TO one")
	}
	if err == nil {
		_, err = c.exec(ctx, "RELEASE one")
	}
	return err
}
