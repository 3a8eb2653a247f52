package store

import (
	"strings"

	"github.com/coach/coach/sm2"
)

// The ways of writing many rows at once. The import of a large Anki package needs
// each of them to meet its target: see BenchmarkAnkiPackage.

// InBulk runs f, which writes many rows, with room in memory for the pages that it keeps coming back to.
func (tx *Tx) InBulk(f func() error) error { return tx.withLargeCache(f) }

// AddAttempts stores attempts on the owner's subtopics under the ids that they have.
func (tx *Tx) AddAttempts(attempts []*WholeAttempt) error {
	if len(attempts) == 0 {
		return nil
	}
	stored, err := tx.count(`SELECT coalesce(max(id), 0) FROM attempts`)
	if err != nil {
		return err
	}
	const many = 10_000
	if len(attempts) >= many && len(attempts) >= stored/4 {
		err = tx.insertManyAttempts(attempts)
	} else {
		err = tx.insertAttempts(attempts)
	}
	if err != nil {
		return err
	}
	_, err = tx.exec(`REPLACE INTO imported_attempts SELECT ?, max(id) FROM attempts`, tx.Owner.ID)
	return err
}

// insertManyAttempts does without the index and the trigger that each row would
// have to search for. It is quicker to sort the one anew, and to count for the other in memory.
func (tx *Tx) insertManyAttempts(attempts []*WholeAttempt) error {
	var definitions string
	err := tx.get([]any{&definitions}, `SELECT group_concat(sql, ';') FROM sqlite_schema WHERE name IN ('attempts_by_subtopic', 'activity_logged')`)
	if err != nil {
		return err
	}
	// An error rolls the transaction back, and with it this.
	if _, err := tx.conn.ExecContext(tx.statementCtx, `DROP INDEX attempts_by_subtopic; DROP TRIGGER activity_logged`); err != nil {
		return err
	}
	if err := tx.insertAttempts(attempts); err != nil {
		return err
	}
	if err := tx.addActivity(attempts); err != nil {
		return err
	}
	_, err = tx.conn.ExecContext(tx.statementCtx, definitions)
	return err
}

// addActivity does the work of the trigger activity_logged.
func (tx *Tx) addActivity(attempts []*WholeAttempt) error {
	var subtopicID, studyID int64
	studies := map[int64]int64{}
	err := tx.each([]any{&subtopicID, &studyID}, func() error {
		studies[subtopicID] = studyID
		return nil
	}, `SELECT subtopic_id, study_id FROM subtopic_state WHERE +owner_id = ?`, tx.Owner.ID)
	if err != nil {
		return err
	}
	type studyDay struct {
		studyID int64
		day     sm2.Day
	}
	counts := map[studyDay]int{}
	for _, a := range attempts {
		if !a.Void {
			counts[studyDay{studies[a.SubtopicID], a.Day}]++
		}
	}
	for on, n := range counts {
		_, err := tx.exec(`INSERT INTO activity (owner_id, study_id, day, n) VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET n = n + excluded.n`,
			tx.Owner.ID, on.studyID, on.day, n)
		if err != nil {
			return err
		}
	}
	return nil
}

// insertAttempts writes many rows a statement, because SQLite journals each statement's pages.
func (tx *Tx) insertAttempts(attempts []*WholeAttempt) error {
	const rowsAtOnce = 64
	slots := "(?" + strings.Repeat(", ?", len(attempts[0].fields())) + ")"
	var values []any
	for len(attempts) > 0 {
		n := rowsAtOnce
		if len(attempts) < n {
			n = 1 // a statement for each other count would be prepared and kept
		}
		values = values[:0]
		for _, a := range attempts[:n] {
			for _, field := range a.fields() {
				values = append(values, plainValue(field))
			}
			values = append(values, tx.Owner.ID)
		}
		_, err := tx.exec(`INSERT INTO attempts (`+wholeAttemptColumns+`, owner_id) VALUES `+slots+strings.Repeat(", "+slots, n-1), values...)
		if err != nil {
			return err
		}
		attempts = attempts[n:]
	}
	return nil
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
	}
	return field
}
