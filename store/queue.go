package store

import "github.com/coach/coach/sm2"

// Backlog is how much of a study, or of all studies, is due.
type Backlog struct {
	Reviews, New int      // due today or earlier
	Subtopics    int      // due or not
	NextDue      *sm2.Day // the first day after today on which something is due
	Dated        bool     // a study in it has an interview still to come
}

func (b *Backlog) fields() []any {
	return []any{&b.Reviews, &b.New, &b.Subtopics, &b.NextDue, &b.Dated}
}

// Undated stands, in place of a study's id, for every study that has no
// interview still to come.
const Undated = -1

// inStudy narrows a query to the study ?2, or with 0 leaves it to all of the
// owner ?1. [Undated] also needs today as ?3.
func inStudy(table string, studyID int64) string {
	switch studyID {
	case 0:
		return table + `.owner_id = ?1 AND ?2 = 0`
	case Undated:
		return table + `.owner_id = ?1 AND ?2 < 0 AND ` + table + `.study_id NOT IN (SELECT id FROM ` + dated + `)`
	}
	return `+` + table + `.owner_id = ?1 AND ` + table + `.study_id = ?2`
}

// Backlog counts what is due in a study, or with 0 in all studies.
func (tx *Tx) Backlog(studyID int64, today sm2.Day) (Backlog, error) {
	return one[Backlog](tx, `SELECT coalesce(sum(n) FILTER (WHERE due_day <= ?3 AND NOT is_new), 0),
			coalesce(sum(n) FILTER (WHERE due_day <= ?3 AND is_new), 0),
			coalesce(sum(n), 0), min(due_day) FILTER (WHERE due_day > ?3), EXISTS (SELECT 1 FROM `+dated+` AND ?2 IN (0, y.id))
		FROM due_counts WHERE owner_id = ?1 AND `+inStudy("due_counts", studyID), tx.Owner.ID, studyID, today)
}

// DueReviews lists due reviews: most overdue, then lowest mastery, then oldest.
func (tx *Tx) DueReviews(studyID int64, today sm2.Day, r Range) ([]Subtopic, error) {
	return all[Subtopic](tx, selectSubtopics+`AND NOT st.paused AND NOT st.is_new AND `+inStudy("st", studyID)+` AND st.due_day <= ?3
		ORDER BY st.due_day, st.mastery, st.subtopic_id LIMIT +?4 OFFSET ?5`, tx.Owner.ID, studyID, today, r.Limit, r.Offset)
}

// DueNew lists subtopics that were never attempted, in creation order.
func (tx *Tx) DueNew(studyID int64, today sm2.Day, r Range) ([]Subtopic, error) {
	return all[Subtopic](tx, selectSubtopics+`AND NOT st.paused AND st.is_new AND `+inStudy("st", studyID)+` AND st.due_day <= ?3
		ORDER BY st.subtopic_id LIMIT +?4 OFFSET ?5`, tx.Owner.ID, studyID, today, r.Limit, r.Offset)
}
