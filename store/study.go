package store

import "github.com/coach/coach/sm2"

// Study is a live study.
type Study struct {
	ID           int64
	Name         string
	InterviewDay *sm2.Day // of the goal that has its name
	DailyReviews int      // 0 for no limit
	CreatedAt    Unix
}

const studyColumns = `y.id, y.name, ` + studyDay + `, y.daily_reviews, y.created_at`

func (s *Study) fields() []any {
	return []any{&s.ID, &s.Name, &s.InterviewDay, &s.DailyReviews, &s.CreatedAt}
}

// Study returns a live study.
func (tx *Tx) Study(id int64) (Study, error) {
	return one[Study](tx, `SELECT `+studyColumns+` FROM studies y WHERE id = ? AND owner_id = ? AND deleted_at IS NULL`, id, tx.Owner.ID)
}

// InsertStudy adds a study and returns its id.
func (tx *Tx) InsertStudy(name, key string, at Unix) (int64, error) {
	return tx.insert(`INSERT INTO studies (owner_id, name, name_key, created_at) VALUES (?, ?, ?, ?)`, tx.Owner.ID, name, key, at)
}

// CountedStudy is a study with the sizes of what is live in it.
type CountedStudy struct {
	Study
	Topics, Subtopics int
	Due, New          int // reviews due today or earlier, and new items
}

func (s *CountedStudy) fields() []any {
	return append(s.Study.fields(), &s.Topics, &s.Subtopics, &s.Due, &s.New)
}

// CountStudies returns the number of live studies.
func (tx *Tx) CountStudies() (int, error) {
	return tx.count(`SELECT count(*) FROM studies WHERE owner_id = ? AND deleted_at IS NULL`, tx.Owner.ID)
}

// Studies lists the live studies, oldest first.
func (tx *Tx) Studies(today sm2.Day, r Range) ([]CountedStudy, error) {
	due := dueBySum
	if counted := tx.Owner.countedDay; counted != nil && *counted <= today {
		due = dueByCount
	}
	return all[CountedStudy](tx, `SELECT `+studyColumns+`, y.topic_count, y.subtopic_count, `+due+`,
			(SELECT coalesce(sum(n), 0) FROM due_counts WHERE owner_id = ?1 AND study_id = y.id AND is_new = 1)
		FROM studies y WHERE owner_id = ?1 AND deleted_at IS NULL ORDER BY id LIMIT +?3 OFFSET ?4`,
		tx.Owner.ID, today, r.Limit, r.Offset, tx.Owner.countedDay)
}

// Two ways to the number of study y's reviews that are due by day ?2, for owner ?1.
// The second starts from what [Tx.CountDue] stored on day ?5.
const (
	sumOfReviews = `SELECT coalesce(sum(n), 0) FROM due_counts WHERE owner_id = ?1 AND study_id = y.id AND is_new = 0 AND due_day <= ?2`
	dueBySum     = `(` + sumOfReviews + `)`
	dueByCount   = `y.due_count + iif(?5 = ?2, 0, (` + sumOfReviews + ` AND due_day > ?5))`
)

// CountDue stores the number of each study's reviews that are due by today, which triggers
// then keep. Without it [Tx.Studies] is right, but adds up each day of a long backlog.
func (tx *Tx) CountDue(today sm2.Day) error {
	if counted := tx.Owner.countedDay; counted != nil && *counted == today {
		return nil
	}
	if _, err := tx.exec(`UPDATE studies AS y SET due_count = `+dueBySum+` WHERE owner_id = ?1`, tx.Owner.ID, today); err != nil {
		return err
	}
	tx.Owner.countedDay = &today
	_, err := tx.exec(`UPDATE owners SET counted_day = ? WHERE id = ?`, today, tx.Owner.ID)
	return err
}
