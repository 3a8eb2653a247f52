package store

import (
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/sm2"
)

// Card is a live subtopic as the flat formats show it.
type Card struct {
	ID, UID      int64
	Study, Topic string
	item.Content
	Paused bool

	Mastery, Interval, Streak int
	Ease                      float64
	Due                       sm2.Day
}

func (c *Card) fields() []any {
	return append(contentFields(&c.Content), &c.ID, &c.UID, &c.Study, &c.Topic, &c.Paused,
		&c.Mastery, &c.Interval, &c.Streak, &c.Ease, (*int)(&c.Due))
}

// EachCard calls f with the live subtopics of a study, or with 0 of all, in the order of the tree.
func (tx *Tx) EachCard(studyID int64, f func(*Card) error) error {
	// A query a topic, because one over all of them would sort every description.
	ofTopic := `SELECT ` + contentColumns("s.") + `, s.id, s.uid,
			y.name, t.name, s.paused, mastery, interval, streak, ease, due_day
		FROM topics t CROSS JOIN studies y ON y.id = t.study_id CROSS JOIN subtopics s ON s.topic_id = t.id
		CROSS JOIN subtopic_state st ON st.subtopic_id = s.id WHERE t.id = ? AND s.deleted_at IS NULL ORDER BY s.id`
	var topicID int64
	var c Card
	return tx.each([]any{&topicID}, func() error {
		return tx.each(c.fields(), func() error { return f(&c) }, ofTopic, topicID)
	}, `SELECT t.id FROM studies y CROSS JOIN topics t ON t.study_id = y.id
		WHERE y.owner_id = ?1 AND ?2 IN (0, y.id) AND y.deleted_at IS NULL AND t.deleted_at IS NULL
		ORDER BY y.id, t.order_index, t.id`, tx.Owner.ID, studyID)
}

// PlacedAttempt is an attempt with the names of what it was on.
type PlacedAttempt struct {
	Attempt
	Study, Topic, Subtopic string
}

// EachPlacedAttempt calls f with the attempts that count, on the live subtopics
// of a study or with 0 of all, from a study day on.
func (tx *Tx) EachPlacedAttempt(studyID int64, since sm2.Day, f func(*PlacedAttempt) error) error {
	var a PlacedAttempt
	into := []any{&a.ID, &a.SubtopicID, (*int64)(&a.At), (*int)(&a.Day), &a.Score, &a.Notes, &a.Question, &a.Answer, &a.Minutes, &a.Practice,
		&a.InterviewID, &a.Study, &a.Topic, &a.Subtopic}
	visit := func() error {
		if err := tx.FillFromInterview(&a.Attempt); err != nil {
			return err
		}
		return f(&a)
	}
	return tx.each(into, visit,
		`SELECT a.id, subtopic_id, at, day, score, notes, a.question, answer, a.minutes, practice, interview_id, y.name, t.name, s.name
		FROM attempts a CROSS JOIN subtopics s ON s.id = a.subtopic_id
		CROSS JOIN topics t ON t.id = s.topic_id CROSS JOIN studies y ON y.id = t.study_id
		WHERE +a.owner_id = ?1 AND NOT void AND day >= ?3 AND ?2 IN (0, y.id)
		AND coalesce(s.deleted_at, t.deleted_at, y.deleted_at) IS NULL ORDER BY a.id`, tx.Owner.ID, studyID, since)
}
