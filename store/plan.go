package store

import (
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/sm2"
)

// A Candidate is the part of a subtopic's state that planning reads. Its
// Minutes are the subtopic's own, and 0 if they are left to its type.
type Candidate = planner.Item

const (
	newCandidateColumns = `st.subtopic_id, st.study_id, st.topic_id, st.type, st.minutes`
	// A subtopic is known if its latest event is an adjustment that left it on a streak.
	candidateColumns = newCandidateColumns + `, st.due_day, st.last_day, st.streak, st.stability, st.difficulty, st.fails,
		st.adjusted_at > st.last_at AND st.streak > 0`
)

// candidates appends the rows of a query for [candidateColumns], or if they are
// new for [newCandidateColumns].
func (tx *Tx) candidates(list []Candidate, areNew bool, query string, args ...any) ([]Candidate, error) {
	// These have the driver's own types, which scan several times faster than named ones.
	var itemType string
	var due, lastDay, streak, fails, known int64
	c := Candidate{New: areNew}
	into := []any{&c.ID, &c.StudyID, &c.TopicID, &itemType, &c.Minutes}
	if !areNew {
		into = append(into, &due, &lastDay, &streak, &c.Memory.Stability, &c.Memory.Difficulty, &fails, &known)
	}
	err := tx.each(into, func() error {
		c.Type = item.Type(itemType)
		c.State = sm2.State{Due: sm2.Day(due), LastDay: sm2.Day(lastDay), Streak: int(streak)}
		c.HasFailed, c.Known = fails > 0, known == 1
		list = append(list, c)
		return nil
	}, query, args...)
	return list, err
}

// Candidates lists a selection: the reviews by due day, then the new in creation order.
func (tx *Tx) Candidates(s Selection) ([]Candidate, error) {
	const noLimit = -1
	most, err := tx.CountAllSubtopics(s.StudyID) // growing the list took a tenth of a large report's time
	if err != nil {
		return nil, err
	}
	return tx.appendCandidates(make([]Candidate, 0, most), s, sm2.LastDay, noLimit)
}

// FirstCandidates is [Tx.Candidates] for at most limit reviews that are due by a day, and as many new subtopics.
func (tx *Tx) FirstCandidates(s Selection, dueBy sm2.Day, limit int) ([]Candidate, error) {
	return tx.appendCandidates(nil, s, dueBy, limit)
}

func (tx *Tx) appendCandidates(list []Candidate, s Selection, dueBy sm2.Day, limit int) ([]Candidate, error) {
	args := tx.selecting(s, dueBy, Range{Limit: limit})
	list, err := tx.candidates(list, false,
		`SELECT `+candidateColumns+` FROM subtopic_state st WHERE `+isReview+` AND `+s.where()+` AND st.due_day <= ?3`+reviewOrder, args...)
	if err != nil {
		return nil, err
	}
	return tx.candidates(list, true, `SELECT `+newCandidateColumns+` FROM subtopic_state st WHERE `+isNew+` AND `+s.where()+newOrder, args...)
}

// OpenGaps lists the subtopics that an interview has exposed since a day, as a
// gap or as a missed question, that are due and have not been passed since.
// The latest to fall due is first, then the latest exposed. Of one interview's,
// the misses lead: they are those whose last attempt failed.
func (tx *Tx) OpenGaps(since, today sm2.Day) ([]Candidate, error) {
	return tx.candidates(nil, false, `SELECT `+candidateColumns+` FROM (
			SELECT subtopic_id FROM attempts WHERE owner_id = ?1 AND day >= ?2 AND interview_id IS NOT NULL AND score < 3 AND NOT void
			UNION SELECT subtopic_id FROM adjustments WHERE owner_id = ?1 AND day >= ?2 AND action = 'reopen'
			UNION SELECT subtopic_id FROM gaps WHERE owner_id = ?1
		) exposed CROSS JOIN subtopic_state st USING (subtopic_id)
		WHERE `+isReview+` AND st.streak = 0 AND st.due_day BETWEEN ?2 AND ?3
		ORDER BY st.due_day DESC, max(st.adjusted_at, st.last_at) DESC,
			st.last_score IN (1, 2) DESC, st.mastery, st.subtopic_id`,
		tx.Owner.ID, since, today)
}

// ReviewsInTopics lists the reviews in the topics of two names that were added
// since an instant, and are due today or were attempted today.
func (tx *Tx) ReviewsInTopics(key, otherKey string, since Unix, today sm2.Day) ([]Candidate, error) {
	return tx.candidates(nil, false, `SELECT `+candidateColumns+` FROM topics t
		CROSS JOIN subtopics s ON s.topic_id = t.id CROSS JOIN subtopic_state st ON st.subtopic_id = s.id
		WHERE t.owner_id = ?1 AND t.name_key IN (?2, ?3) AND t.deleted_at IS NULL
			AND s.created_at >= ?4 AND `+isReview+` AND (st.due_day <= ?5 OR st.last_day = ?5)
		ORDER BY s.id`, tx.Owner.ID, key, otherKey, since, today)
}

// ReopenedOn lists the subtopics that an interview made due on a day.
func (tx *Tx) ReopenedOn(day sm2.Day) (ids []int64, err error) {
	var id int64
	err = tx.each([]any{&id}, func() error {
		ids = append(ids, id)
		return nil
	}, `SELECT subtopic_id FROM adjustments WHERE owner_id = ? AND day = ? AND action = 'reopen' AND NOT void`, tx.Owner.ID, day)
	return ids, err
}

// AttemptedAfter lists the subtopics whose latest attempt is dated after a day.
func (tx *Tx) AttemptedAfter(day sm2.Day) ([]Candidate, error) {
	return tx.candidates(nil, false, `SELECT `+candidateColumns+` FROM subtopic_state st INDEXED BY reviews_by_last_day
		WHERE st.owner_id = ? AND st.last_day > ? AND `+isReview+` ORDER BY st.subtopic_id`, tx.Owner.ID, day)
}

// Effort is the time that a person spent on a subtopic, on one day or in one attempt.
type Effort struct {
	SubtopicID, StudyID, TopicID int64
	Type                         item.Type
	Minutes                      float64 // as in [Candidate]
	Taken                        float64 // 0 if it was not timed
	Attempts                     int
}

func (e *Effort) fields() []any {
	return []any{&e.SubtopicID, &e.StudyID, &e.TopicID, (*string)(&e.Type), &e.Minutes, &e.Taken, &e.Attempts}
}

// Efforts lists the work on each subtopic on each day from first to last.
// Attempts made in real interviews and cadence's are left out, unless withInterviews is set.
func (tx *Tx) Efforts(first, last sm2.Day, withInterviews bool) ([]Effort, error) {
	return all[Effort](tx, `SELECT `+newCandidateColumns+`, sum(a.minutes), count(*)
		FROM subtopic_state st INDEXED BY reviews_by_last_day CROSS JOIN attempts a ON a.subtopic_id = st.subtopic_id AND a.void = 0
		WHERE st.owner_id = ?1 AND NOT st.is_new AND st.last_day >= ?2 AND a.day BETWEEN ?2 AND ?3
			AND (?4 OR a.interview_id IS NULL OR (SELECT source FROM interviews WHERE id = a.interview_id) = 'mock')
		GROUP BY st.subtopic_id, a.day`, tx.Owner.ID, first, last, withInterviews)
}

// TimedAttempts lists the latest attempts that were timed, newest first. Practice
// is left out, since an answer seen just before takes no time.
func (tx *Tx) TimedAttempts(limit int) ([]Effort, error) {
	return all[Effort](tx, `SELECT `+newCandidateColumns+`, a.minutes, 1
		FROM attempts a CROSS JOIN subtopic_state st USING (subtopic_id)
		WHERE a.owner_id = ? AND a.minutes > 0 AND NOT a.void AND NOT a.practice ORDER BY a.at DESC LIMIT +?`, tx.Owner.ID, limit)
}

// A Load is a number of subtopics that are alike and fall due on one day.
type Load struct {
	StudyID, TopicID int64
	Type             item.Type
	Minutes          float64 // of each
	New              bool
	Day              sm2.Day
	Items            int
}

func (l *Load) fields() []any {
	return []any{&l.StudyID, (*string)(&l.Type), &l.Minutes, &l.New, (*int)(&l.Day), &l.Items}
}

// Loads sums up a selection's reviews that are due by a day, then its new
// subtopics. What is waiting already counts as today's. TopicID is left 0.
func (tx *Tx) Loads(s Selection, today, dueBy sm2.Day) ([]Load, error) {
	return all[Load](tx, `SELECT study_id, type, minutes, 0, max(due_day, ?10) AS day, count(*) FROM subtopic_state st
			WHERE `+isReview+` AND `+s.where()+` AND st.due_day <= ?3 GROUP BY day, study_id, type, minutes
		UNION ALL SELECT study_id, type, minutes, 1, ?10, count(*) FROM subtopic_state st
			WHERE `+isNew+` AND `+s.where()+` GROUP BY study_id, type, minutes`,
		append(tx.selecting(s, dueBy, Range{}), today)...)
}
