package store

import (
	"slices"
	"strings"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

// contentColumns lists the columns of an item's content, each after the prefix, such as "s.".
func contentColumns(prefix string) string {
	var columns []string
	for _, field := range item.Fields {
		columns = append(columns, prefix+field.Name)
	}
	return strings.Join(columns, ", ")
}

// contentSlots has a parameter for each of [contentColumns].
var contentSlots = "?" + strings.Repeat(", ?", len(item.Fields)-1)

// contentFields points at the fields of c in the order of [contentColumns], to scan or to bind.
func contentFields(c *item.Content) []any {
	fields := make([]any, len(item.Fields))
	for i, field := range item.Fields {
		fields[i] = field.Pointer(c)
	}
	return fields
}

// Subtopic is a live subtopic, with its place and its state.
type Subtopic struct {
	ID int64
	item.Content
	Paused    bool
	TopicID   int64
	TopicName string
	StudyID   int64
	StudyName string
	LastNotes string
	State
}

func (s *Subtopic) fields() []any {
	place := []any{&s.ID, &s.Paused, &s.TopicID, &s.TopicName, &s.StudyID, &s.StudyName, &s.LastNotes}
	return slices.Concat(place, contentFields(&s.Content), s.State.fields())
}

// selectSubtopics is followed by conditions on st, the state.
var selectSubtopics = `SELECT s.id, st.paused, t.id, t.name, y.id, y.name,
		coalesce((SELECT notes FROM attempts WHERE subtopic_id = s.id AND void = 0 ORDER BY at DESC, uid DESC, id DESC LIMIT 1), ''),
		` + contentColumns("s.") + `, ` + stateColumns + `
	FROM subtopic_state st CROSS JOIN subtopics s ON s.id = st.subtopic_id
	CROSS JOIN topics t ON t.id = st.topic_id CROSS JOIN studies y ON y.id = st.study_id
	WHERE st.live `

// Subtopic returns a live subtopic.
func (tx *Tx) Subtopic(id int64) (Subtopic, error) {
	return one[Subtopic](tx, selectSubtopics+`AND st.subtopic_id = ? AND st.owner_id = ?`, id, tx.Owner.ID)
}

// SubtopicIDs lists the live subtopics in a study or topic, or that one subtopic.
func (tx *Tx) SubtopicIDs(kind Kind, id int64) (ids []int64, err error) {
	column := map[Kind]string{KindStudy: "t.study_id", KindTopic: "t.id", KindSubtopic: "s.id"}[kind]
	var found int64
	err = tx.each([]any{&found}, func() error { ids = append(ids, found); return nil },
		`SELECT s.id FROM topics t JOIN subtopics s ON s.topic_id = t.id
		WHERE `+column+` = ? AND +s.owner_id = ? AND s.deleted_at IS NULL AND t.deleted_at IS NULL`, id, tx.Owner.ID)
	return ids, err
}

// ListedSubtopic is as much of a subtopic as a topic's list shows.
type ListedSubtopic struct {
	ID int64
	item.Content
	StoryIDs []int64
	Paused   bool
	Schedule // without what only the scheduler reads
}

func (s *ListedSubtopic) fields() []any {
	return append(contentFields(&s.Content), &s.ID, (*idList)(&s.StoryIDs), &s.Paused,
		&s.Ease, &s.Interval, &s.Streak, &s.Mastery, (*int)(&s.Due), (*int)(&s.LastDay), &s.Stability)
}

// Subtopics lists a topic's live subtopics, oldest first.
func (tx *Tx) Subtopics(topicID int64, r Range) ([]ListedSubtopic, error) {
	return all[ListedSubtopic](tx, `SELECT `+contentColumns("s.")+`, s.id, `+storyIDsOf+`, st.paused,
			ease, interval, streak, mastery, due_day, last_day, stability
		FROM subtopics s CROSS JOIN subtopic_state st ON subtopic_id = s.id
		WHERE s.topic_id = ? AND s.deleted_at IS NULL AND +s.owner_id = ? ORDER BY s.id LIMIT +? OFFSET ?`,
		topicID, tx.Owner.ID, r.Limit, r.Offset)
}

// Content returns what was written in a subtopic, deleted or not.
func (tx *Tx) Content(subtopicID int64) (c item.Content, err error) {
	err = tx.get(contentFields(&c), `SELECT `+contentColumns("")+` FROM subtopics WHERE id = ? AND owner_id = ?`, subtopicID, tx.Owner.ID)
	return c, err
}

// InsertSubtopic adds a subtopic with its first state and returns its id.
func (tx *Tx) InsertSubtopic(topicID int64, c item.Content, at Unix, state State) (int64, error) {
	id, err := tx.InsertContent(topicID, c, at)
	if err != nil {
		return 0, err
	}
	return id, tx.AddStates([]NewState{{id, state}})
}

// InsertContent adds a subtopic and returns its id. [Tx.AddStates] must follow.
func (tx *Tx) InsertContent(topicID int64, c item.Content, at Unix) (int64, error) {
	return tx.insert(`INSERT INTO subtopics (owner_id, topic_id, name_key, created_at, `+contentColumns("")+`)
		VALUES (?1, (SELECT id FROM topics WHERE id = ?2 AND owner_id = ?1), ?3, ?4, `+contentSlots+`)`,
		append([]any{tx.Owner.ID, topicID, text.Key(c.Name), at}, contentFields(&c)...)...)
}

// UpdateSubtopic sets a subtopic's content and topic.
func (tx *Tx) UpdateSubtopic(id, topicID int64, c item.Content) error {
	return tx.update(`UPDATE subtopics SET topic_id = (SELECT id FROM topics WHERE id = ?2 AND owner_id = ?1),
			name_key = ?4, (`+contentColumns("")+`) = (`+contentSlots+`)
		WHERE id = ?3 AND owner_id = ?1`,
		append([]any{tx.Owner.ID, topicID, id, text.Key(c.Name)}, contentFields(&c)...)...)
}

// SetPaused takes a subtopic out of every queue and plan, or puts it back.
func (tx *Tx) SetPaused(id int64, paused bool) error {
	return tx.update(`UPDATE subtopics SET paused = ? WHERE id = ? AND owner_id = ?`, paused, id, tx.Owner.ID)
}
