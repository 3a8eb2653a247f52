package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/coach/coach/sm2"
)

// Failures of a [Stage].
var (
	ErrStage     = errors.New("the temporary folder is full or cannot be written")
	ErrDuplicate = errors.New("the id is taken")
)

// A Stage holds the bulk of a file, its descriptions and attempts, between
// checking and merging, so that memory does not grow with them. It is a
// temporary database of SQLite's own, which not even a killed process leaves behind.
type Stage struct {
	Attempts int

	tx      *Tx
	sql     *sql.DB
	pending batch
	highest int64 // of the attempts' ids
}

// NewStage opens an empty stage.
func NewStage(ctx context.Context) (*Stage, error) {
	handle, err := sql.Open("sqlite", "")
	if err != nil {
		return nil, err
	}
	c, err := newPool(handle, 1).take(ctx)
	if err != nil {
		return nil, errors.Join(err, handle.Close())
	}
	s := &Stage{tx: &Tx{conn: c, ctx: ctx, statementCtx: context.Background()}, sql: handle}
	s.pending = batch{tx: s.tx, into: "attempts"}
	if _, err := c.ExecContext(ctx, `PRAGMA page_size = 32768; PRAGMA journal_mode = OFF; BEGIN;
		CREATE TABLE descriptions (subtopic_id INTEGER PRIMARY KEY, description);
		CREATE TABLE attempts (id INTEGER PRIMARY KEY, subtopic_id, at, day, score, notes, question, practice, void, predicted, saved, seq, digest)`); err != nil {
		return nil, errors.Join(staging(err), s.Close())
	}
	return s, nil
}

// Close discards the stage.
func (s *Stage) Close() error {
	return errors.Join((&pool{idle: []*conn{s.tx.conn}}).close(), s.sql.Close())
}

// staging keeps a failure of the stage from being taken for one of the database.
func staging(err error) error {
	e, ok := errors.AsType[*sqlite.Error](err)
	switch {
	case !ok:
		return err
	case e.Code()&0xff == sqlite3.SQLITE_CONSTRAINT:
		return ErrDuplicate
	}
	return fmt.Errorf("%w: %s", ErrStage, e.Error())
}

// AddDescription stages a subtopic's description.
func (s *Stage) AddDescription(subtopicID int64, description string) error {
	_, err := s.tx.exec(`INSERT INTO descriptions VALUES (?, ?)`, subtopicID, description)
	return staging(err)
}

// Description returns what [Stage.AddDescription] was given.
func (s *Stage) Description(subtopicID int64) (description string, err error) {
	err = s.tx.get([]any{&description}, `SELECT description FROM descriptions WHERE subtopic_id = ?`, subtopicID)
	return description, staging(err)
}

// AddAttempt stages an attempt with a digest of its text.
func (s *Stage) AddAttempt(a *AttemptRow, digest Hex) error {
	err := s.pending.add(append(a.values(s.pending.values), int64(s.Attempts), int64(digest)))
	if err == nil && a.ID <= s.highest {
		err = s.pending.flush() // only this id can be taken, and the caller must hear of it now
	}
	s.Attempts, s.highest = s.Attempts+1, max(s.highest, a.ID)
	return staging(err)
}

// EachAttempt calls f in the order of the ids. seq numbers the attempts from 0 as they were added.
func (s *Stage) EachAttempt(f func(seq int, a *AttemptRow) error) error {
	var a AttemptRow
	var seq int
	return s.each(append(a.fields(), (*small)(&seq)), func() error { return f(seq, &a) },
		`SELECT `+attemptRowColumns+`, seq FROM attempts ORDER BY id`)
}

// A Mark is an attempt without its text.
type Mark struct {
	Seq                      int
	At                       Instant
	Day                      sm2.Day
	Score                    int
	Digest                   Hex
	Practice, Void, Undoable bool
}

// EachHistory calls f with each subtopic's attempts, oldest first. They are valid until f returns.
func (s *Stage) EachHistory(f func(subtopicID int64, history []Mark) error) error {
	var m Mark
	var id, current int64
	var history []Mark
	s.tx.interruptible() // the sort is one long step
	defer func() { s.tx.statementCtx = context.Background() }()
	err := s.each([]any{(*integer)(&id), (*small)(&m.Seq), (*integer)(&m.At), (*small)(&m.Day), (*small)(&m.Score),
		(*integer)(&m.Digest), (*flag)(&m.Practice), (*flag)(&m.Void), (*flag)(&m.Undoable)}, func() (err error) {
		if id != current && len(history) > 0 {
			err = f(current, history)
			history = history[:0]
		}
		current, history = id, append(history, m)
		return err
	}, `SELECT subtopic_id, seq, at, day, score, digest, practice, void, saved IS NOT NULL FROM attempts ORDER BY subtopic_id, at, id`)
	if err != nil || len(history) == 0 {
		return err
	}
	return f(current, history)
}

// each is [Tx.each] where f works on the real database, whose failures are not the stage's.
func (s *Stage) each(into []any, f func() error, query string) error {
	if err := s.pending.flush(); err != nil {
		return staging(err)
	}
	var inner error
	err := s.tx.each(into, func() error { inner = f(); return inner }, query)
	if inner != nil {
		return inner
	}
	if cancelled := s.tx.ctx.Err(); cancelled != nil {
		return cancelled
	}
	return staging(err)
}
