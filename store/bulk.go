package store

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/coach/coach/sm2"
)

// The ways of writing many rows at once. The import of a large Anki package needs
// each of them to meet its target: see BenchmarkAnkiPackage. So does that of an export with
// a million attempts, in under 30 s and 256 MiB: see BenchmarkLarge.

// ManyAttempts is the number from which it pays to write attempts in bulk.
const ManyAttempts = 10_000

// WriteUnchecked is [DB.Write] without the look-up of each foreign key.
// f must write only ids that it has read or made, and rely on no cascade.
func (db *DB) WriteUnchecked(ctx context.Context, owner string, f func(*Tx) error) error {
	return db.writeThrough(ctx, (*conn).transactUnchecked, asOwner(owner, f))
}

// transactUnchecked turns foreign keys off around a transaction, since SQLite ignores that inside one.
func (c *conn) transactUnchecked(ctx, wait context.Context, begin string, f func(*Tx) error) (err error) {
	if _, err := c.ExecContext(context.Background(), "PRAGMA foreign_keys = 0"); err != nil {
		return err
	}
	defer func() {
		_, restored := c.ExecContext(context.Background(), "PRAGMA foreign_keys = 1")
		err = cmp.Or(err, restored)
	}()
	return c.transact(ctx, wait, begin, f)
}

// InBulk runs f, which writes many rows, with room in memory for the pages that it keeps coming back to.
func (tx *Tx) InBulk(f func() error) error { return tx.withLargeCache(f) }

// AddAttempts stores n attempts on the owner's subtopics under the ids that they have, or new ones for 0.
// It asks for each once, in order, so that they need not all be in memory, and
// from another goroutine, so attempt must not use the transaction.
func (tx *Tx) AddAttempts(n int, attempt func(i int) (WholeAttempt, error)) error {
	if n == 0 {
		return nil
	}
	stored, err := tx.count(`SELECT coalesce(max(id), 0) FROM attempts`)
	if err != nil {
		return err
	}
	if n >= ManyAttempts && n >= stored/4 {
		err = tx.insertManyAttempts(n, attempt)
	} else {
		err = tx.insertAttempts(n, attempt)
	}
	if err != nil {
		return err
	}
	_, err = tx.exec(`REPLACE INTO imported_attempts SELECT ?, max(id) FROM attempts`, tx.Owner.ID)
	return err
}

// insertManyAttempts does without the index and the triggers that each row would have
// to search for. It is quicker to sort the one anew, and to gather the work of the others in memory.
func (tx *Tx) insertManyAttempts(n int, attempt func(i int) (WholeAttempt, error)) error {
	var definitions string
	err := tx.get([]any{&definitions}, `SELECT group_concat(sql, ';') FROM sqlite_schema
		WHERE name IN ('attempts_by_subtopic', 'activity_logged', 'search_attempt_added')`)
	if err != nil {
		return err
	}
	// An error rolls the transaction back, and with it this.
	const drop = `DROP INDEX attempts_by_subtopic; DROP TRIGGER activity_logged; DROP TRIGGER search_attempt_added`
	if _, err := tx.conn.ExecContext(tx.statementCtx, drop); err != nil {
		return err
	}
	studies, err := tx.studiesBySubtopic()
	if err != nil {
		return err
	}
	counts := map[dayInStudy]int{}
	withText := map[int64]bool{} // subtopics
	err = tx.insertAttempts(n, func(i int) (WholeAttempt, error) {
		a, err := attempt(i)
		if !a.Void {
			counts[dayInStudy{studies[a.SubtopicID], a.Day}]++
		}
		if a.Notes != "" || a.Question != "" || a.Answer != "" {
			withText[a.SubtopicID] = true
		}
		return a, err
	})
	if err != nil {
		return err
	}
	if err := tx.addActivity(counts); err != nil {
		return err
	}
	if err := tx.addToSearchBacklog(withText); err != nil {
		return err
	}
	_, err = tx.conn.ExecContext(tx.statementCtx, definitions)
	return err
}

func (tx *Tx) studiesBySubtopic() (map[int64]int64, error) {
	var subtopicID, studyID int64
	studies := map[int64]int64{}
	err := tx.each([]any{&subtopicID, &studyID}, func() error {
		studies[subtopicID] = studyID
		return nil
	}, `SELECT subtopic_id, study_id FROM subtopic_state WHERE +owner_id = ?`, tx.Owner.ID)
	return studies, err
}

type dayInStudy struct {
	studyID int64
	day     sm2.Day
}

// addActivity does the work of the trigger activity_logged.
func (tx *Tx) addActivity(counts map[dayInStudy]int) error {
	for on, n := range counts {
		_, err := tx.exec(`INSERT INTO activity (owner_id, study_id, day, n) VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET n = n + excluded.n`,
			tx.Owner.ID, on.studyID, on.day, n)
		if err != nil {
			return err
		}
	}
	return nil
}

// addToSearchBacklog does the work of the trigger search_attempt_added.
func (tx *Tx) addToSearchBacklog(subtopics map[int64]bool) error {
	for _, id := range slices.Sorted(maps.Keys(subtopics)) {
		if _, err := tx.exec(`INSERT INTO search_backlog VALUES (?, ?) ON CONFLICT DO NOTHING`, tx.Owner.ID, id); err != nil {
			return err
		}
	}
	return nil
}

// batches yields the bounds of each run of rows that one statement is to take. SQLite
// copies each page that a statement changes, so long ones are best. They come in three
// sizes, since a statement for each size is prepared and kept.
func batches(n int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		done := 0
		for _, rows := range []int{512, 32, 1} {
			for ; n-done >= rows; done += rows {
				if !yield(done, done+rows) {
					return
				}
			}
		}
	}
}

func repeatRow(row string, rows int) string { return row + strings.Repeat(", "+row, rows-1) }

// insertAttempts writes many rows a statement, while another core makes the next one ready.
func (tx *Tx) insertAttempts(n int, attempt func(i int) (WholeAttempt, error)) error {
	var ready statement
	for from, to := range batches(n) {
		var next statement
		var making errgroup.Group
		making.Go(func() (err error) {
			next, err = attemptsStatement(tx.Owner.ID, from, to, attempt)
			return err
		})
		if err := cmp.Or(ready.run(tx), making.Wait()); err != nil {
			return err
		}
		ready = next
	}
	return ready.run(tx)
}

// A statement is a query with its values. The zero value does nothing.
type statement struct {
	query  string
	values []any
}

func (s statement) run(tx *Tx) (err error) {
	if s.query != "" {
		_, err = tx.exec(s.query, s.values...)
	}
	return err
}

// attemptsStatement inserts a run of attempts.
func attemptsStatement(ownerID int64, from, to int, attempt func(i int) (WholeAttempt, error)) (statement, error) {
	batch := make([]WholeAttempt, to-from)
	for i := range batch {
		var err error
		if batch[i], err = attempt(from + i); err != nil {
			return statement{}, err
		}
	}
	// A value costs more to bind than to store, and another product's reviews leave most of them empty.
	columns, row, appendValues := reviewColumns, reviewRow, (*WholeAttempt).appendReview
	if slices.ContainsFunc(batch, WholeAttempt.isMoreThanReview) {
		columns, row, appendValues = wholeAttemptColumns, wholeRow, (*WholeAttempt).appendWhole
	}
	values := make([]any, 0, len(batch)*strings.Count(row, "?"))
	for i := range batch {
		id := len(values)
		values = append(appendValues(&batch[i], values), ownerID)
		if batch[i].ID == 0 {
			values[id] = nil // SQLite need not look for an id of its own choice
		}
	}
	return statement{`INSERT INTO attempts (` + columns + `, owner_id) VALUES ` + repeatRow(row, len(batch)), values}, nil
}

// Each row has the values of its columns, and the owner.
const (
	wholeRow      = `(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`
	reviewColumns = `id, subtopic_id, at, day, score, practice, predicted, notes, question`
	reviewRow     = `(?, ?, ?, ?, ?, ?, ?, '', '', ?)`
)

func (a *WholeAttempt) appendWhole(values []any) []any { return appendPlain(values, a.fields()) }

func (a *WholeAttempt) appendReview(values []any) []any {
	return append(values, a.ID, a.SubtopicID, int64(a.At), int64(a.Day), int64(a.Score), a.Practice, plainValue(&a.Predicted))
}

// isMoreThanReview reports whether the attempt has a field that reviewRow would lose.
func (a WholeAttempt) isMoreThanReview() bool {
	return a != WholeAttempt{ID: a.ID, SubtopicID: a.SubtopicID, At: a.At, Day: a.Day, Score: a.Score, Practice: a.Practice, Predicted: a.Predicted}
}

// A NewState is the state of a subtopic that has none yet.
type NewState struct {
	SubtopicID int64
	State
}

// AddStates gives some of the owner's subtopics their first states.
func (tx *Tx) AddStates(states []NewState) error {
	for from, to := range batches(len(states)) {
		var values []any
		for i := from; i < to; i++ {
			values = append(appendPlain(values, states[i].fields()), tx.Owner.ID, states[i].SubtopicID)
		}
		err := tx.update(`WITH added (`+stateColumns+`, owner_id, subtopic_id) AS (VALUES `+repeatRow("("+stateSlots+", ?, ?)", to-from)+`)
			INSERT INTO subtopic_state (`+stateColumns+`, owner_id, subtopic_id, study_id, topic_id, live, type, minutes, paused)
			SELECT added.*, study_id, topic_id, live, type, minutes, paused FROM added CROSS JOIN placement USING (subtopic_id)`, values...)
		if err != nil {
			return err
		}
	}
	return nil
}

func appendPlain(values, fields []any) []any {
	for _, field := range fields {
		values = append(values, plainValue(field))
	}
	return values
}

// plainValue returns what a field points to, in a type that database/sql takes without reflection.
func plainValue(field any) any {
	switch p := field.(type) {
	case *int64:
		return *p
	case *int:
		return int64(*p)
	case *sm2.Day:
		return int64(*p)
	case *float64:
		return *p
	case *string:
		return *p
	case *bool:
		return *p
	case **float64:
		if *p == nil {
			return nil
		}
		return **p
	}
	return field
}
