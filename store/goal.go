package store

import (
	"cmp"
	"slices"

	"github.com/coach/coach/sm2"
)

// SetGoal stores a study's interview day, nil for none, and its daily budget.
func (tx *Tx) SetGoal(studyID int64, day *sm2.Day, dailyReviews int) error {
	return tx.update(`UPDATE studies SET interview_day = ?, daily_reviews = ? WHERE id = ? AND owner_id = ?`,
		day, dailyReviews, studyID, tx.Owner.ID)
}

// dated is the studies of the owner ?1 whose interview is on the day ?3 or later.
const dated = `studies y WHERE y.owner_id = ?1 AND y.deleted_at IS NULL AND y.interview_day >= ?3`

// DatedStudy is a study whose interview is still to come, with the work in it.
type DatedStudy struct {
	Study
	Subtopics, New, Reviews int // Reviews are due today or earlier
	Done                    int // attempted today, and not due again
}

func (s *DatedStudy) fields() []any {
	return append(s.Study.fields(), &s.Subtopics, &s.New, &s.Reviews, &s.Done)
}

// DatedStudies lists the given study, or with 0 every study, if its interview
// is still to come. The nearest is first.
func (tx *Tx) DatedStudies(studyID int64, today sm2.Day) ([]DatedStudy, error) {
	const sum = `(SELECT coalesce(sum(n), 0) FROM due_counts WHERE owner_id = ?1 AND study_id = y.id`
	return all[DatedStudy](tx, `SELECT `+studyColumns+`, `+sum+`), `+sum+` AND is_new), `+sum+` AND NOT is_new AND due_day <= ?3),
			(SELECT count(*) FROM subtopic_state WHERE study_id = y.id AND live AND NOT paused AND NOT is_new AND due_day > ?3 AND last_day >= ?3)
		FROM `+dated+` AND ?2 IN (0, y.id) ORDER BY y.interview_day, y.id`, tx.Owner.ID, studyID, today)
}

// Candidate is the part of a subtopic's state that planning reads.
type Candidate struct {
	ID       int64
	Schedule // without what only the scheduler reads
}

func (c *Candidate) fields() []any {
	return []any{&c.ID, (*int)(&c.Due), (*int)(&c.LastDay), (*int)(&c.FailedOn), &c.Streak, &c.Stability, &c.Difficulty}
}

// Candidates lists a study's live subtopics: the reviews, then the new, each
// in creation order.
func (tx *Tx) Candidates(studyID int64) ([]Candidate, error) {
	const from = ` FROM subtopic_state WHERE +owner_id = ? AND study_id = ? AND live AND NOT paused AND `
	list, err := all[Candidate](tx, `SELECT subtopic_id, due_day, last_day, failed_on, streak, stability, difficulty`+from+`NOT is_new`,
		tx.Owner.ID, studyID)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(list, func(a, b Candidate) int { return cmp.Compare(a.ID, b.ID) })
	newItem := Candidate{Schedule: Schedule{New: true}}
	err = tx.each([]any{&newItem.ID}, func() error { list = append(list, newItem); return nil },
		`SELECT subtopic_id`+from+`is_new ORDER BY subtopic_id`, tx.Owner.ID, studyID)
	return list, err
}
