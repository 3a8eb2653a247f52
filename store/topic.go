package store

// Topic is a live topic, with the number of its live subtopics.
type Topic struct {
	ID         int64
	StudyID    int64
	Name       string
	OrderIndex int
	Subtopics  int
}

func (t *Topic) fields() []any { return []any{&t.ID, &t.StudyID, &t.Name, &t.OrderIndex, &t.Subtopics} }

const selectTopics = `SELECT t.id, t.study_id, t.name, t.order_index, t.subtopic_count
	FROM topics t WHERE +t.owner_id = ?1 AND t.deleted_at IS NULL`

// Topic returns a topic that is not deleted.
func (tx *Tx) Topic(id int64) (Topic, error) {
	return one[Topic](tx, selectTopics+` AND t.id = ?2`, tx.Owner.ID, id)
}

// InsertTopic adds a topic at the end of a study and returns its id.
func (tx *Tx) InsertTopic(studyID int64, name, key string, at Unix) (int64, error) {
	return tx.insert(`INSERT INTO topics (owner_id, study_id, name, name_key, created_at, order_index)
		VALUES (?1, (SELECT id FROM studies WHERE id = ?2 AND owner_id = ?1), ?3, ?4, ?5,
			(SELECT coalesce(max(order_index) + 1, 0) FROM topics WHERE study_id = ?2))`,
		tx.Owner.ID, studyID, name, key, at)
}

// CountTopics returns the number of a study's live topics.
func (tx *Tx) CountTopics(studyID int64) (int, error) {
	return tx.count(`SELECT topic_count FROM studies WHERE id = ? AND owner_id = ?`, studyID, tx.Owner.ID)
}

// Topics lists a study's live topics in order.
func (tx *Tx) Topics(studyID int64, r Range) ([]Topic, error) {
	return all[Topic](tx, selectTopics+` AND t.study_id = ?2 ORDER BY t.order_index, t.id LIMIT +?3 OFFSET ?4`,
		tx.Owner.ID, studyID, r.Limit, r.Offset)
}
