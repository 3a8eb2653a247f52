package store

import "github.com/coach/coach/sm2"

// studyByStudy is [inStudy] for a query that reads every review. One study's
// rows lie near each other, which makes this four times as fast over all studies.
const studyByStudy = `st.study_id IN (SELECT id FROM studies WHERE owner_id = ?1 AND ?2 IN (0, id))`

// WeakestReviews lists the subtopics of a study, or with 0 of all studies, that
// are not new. Open gaps and fails come first, the latest of them first; then
// the lowest recall, which falls as the time waited over the stability grows.
func (tx *Tx) WeakestReviews(studyID int64, today sm2.Day, limit int) ([]Subtopic, error) {
	const order = ` ORDER BY st.streak > 0, iif(st.streak = 0, st.due_day, 0) DESC,
		max(1, ?3 - st.last_day) / nullif(st.stability, 0) DESC NULLS FIRST, st.stability, st.subtopic_id`
	return all[Subtopic](tx, selectSubtopics+`AND st.subtopic_id IN (SELECT st.subtopic_id FROM subtopic_state st
		WHERE st.live AND NOT st.paused AND NOT st.is_new AND `+studyByStudy+order+` LIMIT +?4)`+order, tx.Owner.ID, studyID, today, limit)
}
