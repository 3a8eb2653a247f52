package store

import (
	"cmp"
	"context"
	"net/url"
	"strings"

	"github.com/coach/coach/sm2"
)

// WriteBulk is [DB.Write] on a connection of its own, which does not check
// foreign keys: looking up a million attempts' subtopics would double the time
// for which the lock is held. f must write only ids that it has read or made.
func (db *DB) WriteBulk(ctx context.Context, owner string, f func(*Tx) error) error {
	bulk, err := openAsIs(db.path, url.Values{"_foreign_keys": {"0"}})
	if err != nil {
		return err
	}
	defer bulk.Close()
	return bulk.Write(ctx, owner, func(tx *Tx) error {
		if _, err := tx.conn.ExecContext(tx.statementCtx, `PRAGMA cache_size = -16384`); err != nil { // KiB
			return err
		}
		return f(tx)
	})
}

// An AttemptFeed passes attempts on the owner's subtopics to add, with rising ids.
type AttemptFeed func(add func(*AttemptRow) error) error

// ImportAttempts adds about n attempts under their own ids.
func (tx *Tx) ImportAttempts(n int, feed AttemptFeed) error {
	last, err := tx.LastAttemptID()
	if err != nil {
		return err
	}
	const many = 10_000
	if n < many || int64(n) < last.InUse/4 {
		return tx.insertAttempts(feed)
	}

	// For so many, it is quicker to sort the indexes anew and to count the activity in memory.
	var kind, name, definition, drop, create string
	err = tx.each([]any{&kind, &name, &definition}, func() error {
		drop, create = drop+`DROP `+kind+` "`+name+`";`, create+definition+";"
		return nil
	}, `SELECT type, name, sql FROM sqlite_schema WHERE tbl_name = 'attempts' AND (type = 'index' OR name = 'activity_logged')`)
	if err == nil {
		_, err = tx.conn.ExecContext(tx.ctx, drop)
	}
	if err == nil {
		err = tx.insertAttemptsAndActivity(feed)
	}
	if err == nil {
		_, err = tx.conn.ExecContext(tx.ctx, create)
	}
	return cmp.Or(tx.ctx.Err(), err)
}

// insertAttemptsAndActivity does the work of the trigger activity_logged too.
func (tx *Tx) insertAttemptsAndActivity(feed AttemptFeed) error {
	var subtopicID, studyID int64
	studies := map[int64]int64{}
	if err := tx.each([]any{&subtopicID, &studyID}, func() error { studies[subtopicID] = studyID; return nil },
		`SELECT subtopic_id, study_id FROM subtopic_state WHERE +owner_id = ?`, tx.Owner.ID); err != nil {
		return err
	}
	type studyDay struct {
		studyID int64
		day     sm2.Day
	}
	activity := map[studyDay]int{}
	err := tx.insertAttempts(func(add func(*AttemptRow) error) error {
		return feed(func(a *AttemptRow) error {
			if !a.Void {
				activity[studyDay{studies[a.SubtopicID], a.Day}]++
			}
			return add(a)
		})
	})
	for on, n := range activity {
		if err == nil {
			_, err = tx.exec(`INSERT INTO activity (owner_id, study_id, day, n) VALUES (?, ?, ?, ?)
				ON CONFLICT DO UPDATE SET n = n + excluded.n`, tx.Owner.ID, on.studyID, on.day, n)
		}
	}
	return err
}

func (tx *Tx) insertAttempts(feed AttemptFeed) error {
	rows := batch{tx: tx, into: `attempts (` + attemptRowColumns + `, owner_id)`}
	if err := feed(func(a *AttemptRow) error { return rows.add(append(a.values(rows.values), tx.Owner.ID)) }); err != nil {
		return err
	}
	if err := rows.flush(); err != nil {
		return err
	}
	_, err := tx.exec(`REPLACE INTO imported_attempts SELECT ?, coalesce(max(id), 0) FROM attempts`, tx.Owner.ID)
	return err
}

// A batch inserts several rows a statement, which halves their cost.
type batch struct {
	tx     *Tx
	into   string
	values []any
	rows   int
}

// add takes b.values with one more row appended.
func (b *batch) add(values []any) error {
	const size = 32
	if b.values, b.rows = values, b.rows+1; b.rows < size {
		return nil
	}
	return b.flush()
}

func (b *batch) flush() error {
	if b.rows == 0 {
		return nil
	}
	row := `,(` + strings.Repeat(`,?`, len(b.values)/b.rows)[1:] + `)`
	// OR FAIL spares SQLite a journal for each statement; the transaction is given up anyway.
	_, err := b.tx.exec(`INSERT OR FAIL INTO `+b.into+` VALUES `+strings.Repeat(row, b.rows)[1:], b.values...)
	b.values, b.rows = b.values[:0], 0
	return err
}
