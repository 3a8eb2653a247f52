package store

import "context"

// secure_delete zeroes a deleted row and a freed page, but misses the copies that
// SQLite leaves behind when it moves rows between pages. So erasing for good
// means writing the remaining rows afresh, and then emptying the WAL.

// Scrub removes all deleted rows from the bytes of the database and its WAL.
func (db *DB) Scrub(ctx context.Context) error {
	return db.scrubs.share(func() error {
		err := db.writer.with(ctx, func(c *conn) error {
			_, err := c.ExecContext(ctx, `VACUUM`)
			return err
		})
		if err != nil {
			return classify(err)
		}
		return db.EmptyWAL(ctx)
	})
}

// EmptyWAL removes earlier versions of pages from the WAL. A reader that holds
// an old snapshot for longer than [LockWait] makes it fail with [ErrBusy].
func (db *DB) EmptyWAL(ctx context.Context) error {
	return classify(db.writer.with(ctx, func(c *conn) error {
		return whileBusy(ctx, func() error {
			var blocked bool // reported in the row, not as an error
			var frames, copied int
			err := c.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&blocked, &frames, &copied)
			if err == nil && blocked {
				return ErrBusy
			}
			return err
		})
	}))
}
