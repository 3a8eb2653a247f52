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
