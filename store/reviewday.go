package store

import "github.com/coach/coach/sm2"

// ReviewDay is a day on which some of a study's reviews fall due.
type ReviewDay struct {
	Day     sm2.Day
	Reviews int
}

func (d *ReviewDay) fields() []any { return []any{(*int)(&d.Day), &d.Reviews} }

// ReviewDays lists a study's coming review days. Overdue reviews count as today's.
func (tx *Tx) ReviewDays(studyID int64, today sm2.Day) ([]ReviewDay, error) {
	return all[ReviewDay](tx, `SELECT max(due_day, ?3), sum(n) FROM due_counts
		WHERE owner_id = ?1 AND study_id = ?2 AND NOT is_new GROUP BY 1 ORDER BY 1`, tx.Owner.ID, studyID, today)
}
