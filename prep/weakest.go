package prep

import "github.com/coach/coach/store"

// Weakest returns up to limit subtopics of a study, or with 0 of all studies:
// open gaps and recent fails, then the lowest recall, then the unseen.
func (tx *Tx) Weakest(studyID int64, limit int) ([]store.Subtopic, error) {
	seen, err := tx.Store.WeakestReviews(studyID, tx.Today, limit)
	if err != nil || len(seen) == limit {
		return seen, err
	}
	unseen, err := tx.Store.DueNew(studyID, tx.Today, store.Range{Limit: limit - len(seen)})
	return append(seen, unseen...), err
}
