package store

import (
	"github.com/coach/coach/sm2"
)

// Scope is the part of an owner's rows that an export wants.
type Scope struct {
	StudyID int64 // 0 for all
	After   int64 // the position of the last row already seen
}

// stream calls f with each row of a query on the owner ?1, the study ?2 and the
// position ?3, which is also its first column. The row is valid until f returns.
func stream[T any, R row[T]](tx *Tx, s Scope, f func(position int64, row *T) error, query string) error {
	var position int64
	var v T
	return tx.each(append([]any{(*integer)(&position)}, R(&v).fields()...), func() error { return f(position, &v) },
		query, tx.Owner.ID, s.StudyID, s.After)
}

const (
	topicsOfStudy    = `(SELECT id FROM topics WHERE study_id = ?2)`
	subtopicsOfStudy = `(SELECT id FROM subtopics WHERE topic_id IN ` + topicsOfStudy + `)`
)

// ExportStudies calls f with each study, deleted ones included.
func (tx *Tx) ExportStudies(s Scope, f func(int64, *StudyRow) error) error {
	return stream(tx, s, f, `SELECT id, `+identityColumns+`, (SELECT `+studyDay+` FROM studies y WHERE y.id = n.id), daily_reviews FROM studies n
		WHERE owner_id = ?1 AND ?2 IN (0, id) AND id > ?3 ORDER BY id`)
}

// ExportTopics calls f with each topic, deleted ones included.
func (tx *Tx) ExportTopics(s Scope, f func(int64, *TopicRow) error) error {
	return stream(tx, s, f, `SELECT id, `+identityColumns+`, study_id, order_index FROM topics n
		WHERE +owner_id = ?1 AND ?2 IN (0, study_id) AND id > ?3 ORDER BY id`)
}

// ExportSubtopics calls f with each subtopic, deleted ones included.
func (tx *Tx) ExportSubtopics(s Scope, f func(int64, *SubtopicRow) error) error {
	return stream(tx, s, f, `SELECT id, `+identityColumns+`, topic_id, nullif(url, ''), nullif(description, '') FROM subtopics n
		WHERE +owner_id = ?1 AND (?2 = 0 OR +topic_id IN `+topicsOfStudy+`) AND id > ?3 ORDER BY id`)
}

// ExportAttempts calls f with each attempt, void ones included.
func (tx *Tx) ExportAttempts(s Scope, f func(int64, *AttemptRow) error) error {
	return stream(tx, s, f, `SELECT id, `+attemptRowColumns+` FROM attempts
		WHERE owner_id = ?1 AND (?2 = 0 OR +subtopic_id IN `+subtopicsOfStudy+`) AND id > ?3 ORDER BY id`)
}

// ExportStates calls f with each subtopic's schedule.
func (tx *Tx) ExportStates(s Scope, f func(int64, *StateRow) error) error {
	return stream(tx, s, f, `SELECT subtopic_id, subtopic_id, mastery, ease, interval, due_day, nullif(last_at, 0), streak,
			is_new, last_score, last_day, failed_on, stability, difficulty
		FROM subtopic_state WHERE +owner_id = ?1 AND ?2 IN (0, study_id) AND subtopic_id > ?3 ORDER BY subtopic_id`)
}

// ExportSources calls f with each source but those that are an item's own uid,
// which only say what this database last saw of an export.
func (tx *Tx) ExportSources(s Scope, f func(int64, *Source) error) error {
	return stream(tx, s, f, `SELECT id, `+sourceColumns+` FROM sources WHERE +owner_id = ?1 AND key <> '' AND id > ?3
		AND (?2 = 0 OR CASE kind WHEN 'study' THEN item_id = ?2 WHEN 'topic' THEN item_id IN `+topicsOfStudy+`
			ELSE item_id IN `+subtopicsOfStudy+` END) ORDER BY id`)
}

// Card is a live subtopic as the flat formats show it.
type Card struct {
	ID                                   int64
	UID                                  Hex
	AnkiKey                              string // its source key, if it came from Anki
	Study, Topic, Name, Description, URL string
	Mastery, Interval, Streak            int
	Ease                                 float64
	Due                                  sm2.Day
}

func (c *Card) fields() []any {
	return []any{&c.ID, (*int64)(&c.UID), &c.AnkiKey, &c.Study, &c.Topic, &c.Name, &c.Description, &c.URL,
		&c.Mastery, &c.Interval, &c.Streak, &c.Ease, (*small)(&c.Due)}
}

// EachCard calls f with the live subtopics of a study, or with 0 of all, in the order of the tree.
func (tx *Tx) EachCard(studyID int64, f func(*Card) error) error {
	var topicID int64
	var c Card
	// A query a topic, because one over all of them would sort every description.
	return tx.each([]any{&topicID}, func() error {
		return tx.each(c.fields(), func() error { return f(&c) }, `SELECT s.id, s.uid,
				coalesce((SELECT key FROM sources WHERE (owner_id, kind, item_id) = (s.owner_id, 'subtopic', s.id) AND key GLOB 'anki:*'), ''),
				y.name, t.name, s.name, s.description, s.url, mastery, interval, streak, ease, due_day
			FROM topics t CROSS JOIN studies y ON y.id = t.study_id CROSS JOIN subtopics s ON s.topic_id = t.id
			CROSS JOIN subtopic_state st ON st.subtopic_id = s.id WHERE t.id = ? AND s.deleted_at IS NULL ORDER BY s.id`, topicID)
	}, `SELECT t.id FROM studies y CROSS JOIN topics t ON t.study_id = y.id
		WHERE y.owner_id = ?1 AND ?2 IN (0, y.id) AND y.deleted_at IS NULL AND t.deleted_at IS NULL
		ORDER BY y.id, t.order_index, t.id`, tx.Owner.ID, studyID)
}

// PlacedAttempt is an attempt with the names of what it was on.
type PlacedAttempt struct {
	AttemptRow
	Study, Topic, Subtopic string
}

// EachPlacedAttempt calls f with the attempts that count, on the live subtopics
// of a study or with 0 of all, from a study day on.
func (tx *Tx) EachPlacedAttempt(studyID int64, since sm2.Day, f func(*PlacedAttempt) error) error {
	var a PlacedAttempt
	return tx.each(append(a.fields(), &a.Study, &a.Topic, &a.Subtopic), func() error { return f(&a) },
		`SELECT a.id, subtopic_id, at, day, score, notes, a.question, practice, void, NULL, NULL, y.name, t.name, s.name
		FROM attempts a CROSS JOIN subtopics s ON s.id = a.subtopic_id
		CROSS JOIN topics t ON t.id = s.topic_id CROSS JOIN studies y ON y.id = t.study_id
		WHERE +a.owner_id = ?1 AND NOT void AND day >= ?3 AND ?2 IN (0, y.id)
		AND coalesce(s.deleted_at, t.deleted_at, y.deleted_at) IS NULL ORDER BY a.id`, tx.Owner.ID, studyID, since)
}

// ReviewDay is a day on which some of a study's reviews fall due.
type ReviewDay struct {
	Day     sm2.Day
	Reviews int
}

func (d *ReviewDay) fields() []any { return []any{(*small)(&d.Day), &d.Reviews} }

// ReviewDays lists a study's coming review days. Overdue reviews count as today's.
func (tx *Tx) ReviewDays(studyID int64, today sm2.Day) ([]ReviewDay, error) {
	return all[ReviewDay](tx, `SELECT max(due_day, ?3), sum(n) FROM due_counts
		WHERE owner_id = ?1 AND study_id = ?2 AND NOT is_new GROUP BY 1 ORDER BY 1`, tx.Owner.ID, studyID, today)
}
