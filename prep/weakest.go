package prep

import "github.com/coach/coach/store"

// Weakest returns up to limit subtopics of a study, or with 0 of all studies:
// open gaps and recent fails, then the lowest recall, then the new.
func (tx *Tx) Weakest(studyID int64, limit int) ([]store.Subtopic, error) {
	seen, err := tx.Store.WeakestReviews(studyID, tx.Today, limit)
	if err != nil || len(seen) == limit {
		return seen, err
	}
	newItems, err := tx.Store.DueNew(store.Selection{StudyID: studyID}, store.Range{Limit: limit - len(seen)})
	return append(seen, newItems...), err
}
