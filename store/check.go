package store

import (
	"context"
	"fmt"
)

// DefaultOwner returns the settings of someone who has stored none.
func DefaultOwner() Owner { return Owner{DayStart: defaultDayStart} }

// Each of these selects nothing from a sound database.
var soundness = []struct{ flaw, query string }{
	{"its pages or indexes are corrupt", `SELECT 1 FROM pragma_integrity_check WHERE integrity_check <> 'ok'`},
	{"some rows refer to rows that are gone", `SELECT 1 FROM pragma_foreign_key_check LIMIT 1`},
	{"some subtopics have no schedule", `SELECT 1 FROM subtopics WHERE id NOT IN (SELECT subtopic_id FROM subtopic_state) LIMIT 1`},
	{"its counts of due items are wrong", `
		WITH counted AS (SELECT owner_id, study_id, is_new, due_day, count(*) FROM subtopic_state WHERE live AND NOT paused GROUP BY 1, 2, 3, 4),
		     kept AS (SELECT owner_id, study_id, is_new, due_day, n FROM due_counts WHERE n <> 0)
		SELECT 1 WHERE EXISTS (SELECT * FROM counted EXCEPT SELECT * FROM kept)
		            OR EXISTS (SELECT * FROM kept EXCEPT SELECT * FROM counted)`},
	{"its totals of due items are wrong", `
		SELECT 1 FROM studies y JOIN owners o ON o.id = y.owner_id WHERE due_count <> (SELECT coalesce(sum(n), 0)
			FROM due_counts WHERE owner_id = o.id AND study_id = y.id AND is_new = 0 AND due_day <= counted_day)`},
	{"its counts of subtopics are wrong", `
		SELECT 1 FROM topics LEFT JOIN (SELECT topic_id, count(*) AS n FROM subtopic_state WHERE live GROUP BY 1) ON id = topic_id
		WHERE subtopic_count <> coalesce(n, 0)`},
}

// Flaw reads the whole database, every owner's rows included, and describes
// the first thing wrong with it. It returns "" for a sound one.
func (db *DB) Flaw(ctx context.Context) (flaw string, err error) {
	err = db.read(ctx, func(tx *Tx) error {
		tx.interruptible()
		return tx.withLargeCache(func() error {
			for _, rule := range soundness {
				broken, err := tx.count(fmt.Sprintf("SELECT EXISTS (%s)", rule.query))
				if err != nil {
					return err
				}
				if broken > 0 {
					flaw = rule.flaw
					break
				}
			}
			return nil
		})
	})
	return flaw, err
}

// NamesDatedAfter returns the names of the live subtopics that were added, attempted or adjusted after an instant.
func (tx *Tx) NamesDatedAfter(instant Unix) (names []string, err error) {
	var name string
	err = tx.each([]any{&name}, func() error {
		names = append(names, name)
		return nil
	}, `SELECT name FROM subtopics JOIN subtopic_state st ON subtopic_id = id
		WHERE st.owner_id = ? AND live AND max(created_at, last_at, adjusted_at) > ? ORDER BY id`, tx.Owner.ID, instant)
	return names, err
}
