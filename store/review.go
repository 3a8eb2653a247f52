package store

// NewestAttemptID returns the id of the attempt that was logged last, void or not, or 0 if there is none.
func (tx *Tx) NewestAttemptID() (id int64, err error) {
	err = tx.get([]any{&id}, `SELECT coalesce(max(id), 0) FROM attempts WHERE owner_id = ?`, tx.Owner.ID)
	return id, err
}

// FindAttempt returns the first attempt logged after the one with the given id
// that has like's subtopic, score, notes, answer and minutes, or else
// [ErrNotFound].
func (tx *Tx) FindAttempt(like Attempt, after int64) (id int64, void bool, err error) {
	err = tx.get([]any{&id, &void}, `SELECT id, void FROM attempts
		WHERE owner_id = ? AND id > ? AND subtopic_id = ? AND score = ? AND notes = ? AND answer = ? AND minutes = ?
		ORDER BY id LIMIT 1`,
		tx.Owner.ID, after, like.SubtopicID, like.Score, like.Notes, like.Answer, like.Minutes)
	return id, void, err
}

// AttemptedSinceID returns the subtopics with an attempt that was stored after the one with the given id, and is not void.
func (tx *Tx) AttemptedSinceID(attemptID int64) ([]int64, error) {
	var ids idList
	err := tx.get([]any{&ids}, `SELECT json_group_array(DISTINCT subtopic_id) FROM attempts WHERE owner_id = ? AND id > ? AND NOT void`, tx.Owner.ID, attemptID)
	return ids, err
}
