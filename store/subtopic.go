package store

// Subtopic is a live subtopic, with its place and its state.
type Subtopic struct {
	ID          int64
	Name        string
	Description string
	URL         string
	TopicID     int64
	TopicName   string
	StudyID     int64
	StudyName   string
	LastNotes   string
	State
}

func (s *Subtopic) fields() []any {
	return append([]any{&s.ID, &s.Name, &s.Description, &s.URL, &s.TopicID, &s.TopicName, &s.StudyID, &s.StudyName, &s.LastNotes},
		s.State.fields()...)
}

// selectSubtopics is followed by conditions on st, the state, which drives the join.
const selectSubtopics = `SELECT s.id, s.name, s.description, s.url, t.id, t.name, y.id, y.name,
		coalesce((SELECT notes FROM attempts WHERE subtopic_id = s.id AND void = 0 ORDER BY at DESC, id DESC LIMIT 1), ''),
		` + stateColumns + `
	FROM subtopic_state st CROSS JOIN subtopics s ON s.id = st.subtopic_id
	CROSS JOIN topics t ON t.id = st.topic_id CROSS JOIN studies y ON y.id = st.study_id
	WHERE st.live `

// Subtopic returns a live subtopic.
func (tx *Tx) Subtopic(id int64) (Subtopic, error) {
	return one[Subtopic](tx, selectSubtopics+`AND st.subtopic_id = ? AND st.owner_id = ?`, id, tx.Owner.ID)
}

// CountSubtopics returns the number of a topic's live subtopics.
func (tx *Tx) CountSubtopics(topicID int64) (int, error) {
	topic, err := tx.Topic(topicID)
	return topic.Subtopics, err
}

// ListedSubtopic is as much of a subtopic as a topic's list shows.
type ListedSubtopic struct {
	ID                     int64
	Name, Description, URL string
	Schedule               // without what only the scheduler reads
}

func (s *ListedSubtopic) fields() []any {
	return []any{&s.ID, &s.Name, &s.Description, &s.URL, &s.Ease, &s.Interval, &s.Streak, &s.Mastery, &s.Due, &s.LastDay, &s.Stability}
}

// Subtopics lists a topic's live subtopics, oldest first.
func (tx *Tx) Subtopics(topicID int64, r Range) ([]ListedSubtopic, error) {
	return all[ListedSubtopic](tx, `SELECT s.id, name, description, url, ease, interval, streak, mastery, due_day, last_day, stability
		FROM subtopics s CROSS JOIN subtopic_state ON subtopic_id = s.id
		WHERE s.topic_id = ? AND s.deleted_at IS NULL AND +s.owner_id = ? ORDER BY s.id LIMIT +? OFFSET ?`,
		topicID, tx.Owner.ID, r.Limit, r.Offset)
}

// Content is the part of a subtopic that a person writes.
type Content struct {
	Name, Key, Description, URL string
}

// InsertSubtopic adds a subtopic with its first state and returns its id.
func (tx *Tx) InsertSubtopic(topicID int64, c Content, at Unix, state State) (int64, error) {
	id, err := tx.insert(`INSERT INTO subtopics (owner_id, topic_id, name, name_key, description, url, created_at)
		VALUES (?1, (SELECT id FROM topics WHERE id = ?2 AND owner_id = ?1), ?3, ?4, ?5, ?6, ?7)`,
		tx.Owner.ID, topicID, c.Name, c.Key, c.Description, c.URL, at)
	if err != nil {
		return 0, err
	}
	return id, tx.insertState(id, state)
}

// UpdateSubtopic sets a subtopic's content and topic.
func (tx *Tx) UpdateSubtopic(id, topicID int64, c Content) error {
	return tx.update(`UPDATE subtopics SET topic_id = (SELECT id FROM topics WHERE id = ?2 AND owner_id = ?1),
		name = ?3, name_key = ?4, description = ?5, url = ?6 WHERE id = ?7 AND owner_id = ?1`,
		tx.Owner.ID, topicID, c.Name, c.Key, c.Description, c.URL, id)
}
