package store

import "database/sql"

// Part is the part of an owner's rows that an export wants.
type Part struct {
	StudyID int64 // 0 for all
	After   int64 // the position of the last row already seen
}

// eachWhole calls f with each row of a query on the owner ?1, the study ?2 and the
// position ?3, which is also its first column. Positions rise.
func eachWhole[T any, R row[T]](tx *Tx, p Part, f func(position int64, row T) error, query string) error {
	var position int64
	var v T
	return tx.each(append([]any{&position}, R(&v).fields()...), func() error { return f(position, v) },
		query, tx.Owner.ID, p.StudyID, p.After)
}

// eachNumbered is [eachWhole] for rows that have no id of their own. Their positions count them.
func eachNumbered[T any, R row[T]](tx *Tx, p Part, f func(position int64, row T) error, query string) error {
	position := p.After
	var v T
	return tx.each(R(&v).fields(), func() error {
		position++
		return f(position, v)
	}, query+` LIMIT -1 OFFSET ?3`, tx.Owner.ID, p.StudyID, p.After)
}

// The ids of what belongs to the study ?2. A goal does if all of its rounds are in it.
const (
	topicsInStudy     = `(SELECT id FROM topics WHERE study_id = ?2)`
	subtopicsInStudy  = `(SELECT id FROM subtopics WHERE topic_id IN ` + topicsInStudy + `)`
	goalsInStudy      = `(SELECT goal_id FROM goal_rounds WHERE owner_id = ?1 GROUP BY goal_id HAVING min(study_id = ?2))`
	interviewsInStudy = `(SELECT id FROM interviews WHERE owner_id = ?1 AND study_id = ?2)`

	// aboutStudy narrows a table that names a row of another by list and row_id.
	aboutStudy = `(?2 = 0 OR CASE list
		WHEN 'studies' THEN row_id = ?2
		WHEN 'topics' THEN row_id IN ` + topicsInStudy + `
		WHEN 'subtopics' THEN row_id IN ` + subtopicsInStudy + `
		WHEN 'goals' THEN row_id IN ` + goalsInStudy + `
		WHEN 'interviews' THEN row_id IN ` + interviewsInStudy + ` END)`
)

// In the queries below, + keeps SQLite reading in the order of the ids, so that it need not sort.

// EachWholeStudy calls f with each study.
func (tx *Tx) EachWholeStudy(p Part, f func(int64, WholeStudy) error) error {
	return eachWhole(tx, p, f, `SELECT id, `+wholeNameColumns+`, daily_reviews, `+studyDay+` FROM studies y
		WHERE owner_id = ?1 AND ?2 IN (0, id) AND id > ?3 ORDER BY id`)
}

// EachWholeTopic calls f with each topic.
func (tx *Tx) EachWholeTopic(p Part, f func(int64, WholeTopic) error) error {
	return eachWhole(tx, p, f, `SELECT id, `+wholeNameColumns+`, study_id, order_index FROM topics
		WHERE +owner_id = ?1 AND ?2 IN (0, study_id) AND id > ?3 ORDER BY id`)
}

// EachWholeSubtopic calls f with each subtopic.
func (tx *Tx) EachWholeSubtopic(p Part, f func(int64, WholeSubtopic) error) error {
	return eachWhole(tx, p, f, `SELECT id, `+wholeNameColumns+`, topic_id, paused,
			(SELECT json_group_array(story_id) FROM story_links WHERE subtopic_id = s.id), `+contentColumns("")+`
		FROM subtopics s WHERE +owner_id = ?1 AND (?2 = 0 OR +topic_id IN `+topicsInStudy+`) AND id > ?3 ORDER BY id`)
}

// EachWholeAttempt calls f with each attempt. It scans into types that the driver fills
// without reflection, for the target of exporting a million in under 3 s.
func (tx *Tx) EachWholeAttempt(p Part, f func(int64, WholeAttempt) error) error {
	var a WholeAttempt
	var interviewID sql.NullInt64
	var saved sql.NullString
	into := []any{&a.ID, &a.SubtopicID, (*int64)(&a.At), (*int)(&a.Day), &a.Score, &a.Practice, &a.Predicted, &a.Notes, &a.Question,
		&a.Answer, &a.Minutes, &interviewID, &saved, &a.Void, &a.UID}
	return tx.each(into, func() error {
		a.InterviewID, a.Saved = nil, nil
		if interviewID.Valid {
			a.InterviewID = new(interviewID.Int64)
		}
		if saved.Valid {
			a.Saved = new(saved.String)
		}
		return f(a.ID, a)
	}, `SELECT `+wholeAttemptColumns+` FROM attempts
		WHERE owner_id = ?1 AND (?2 = 0 OR +subtopic_id IN `+subtopicsInStudy+`) AND id > ?3 ORDER BY id`, tx.Owner.ID, p.StudyID, p.After)
}

// EachWholeAdjustment calls f with each adjustment.
func (tx *Tx) EachWholeAdjustment(p Part, f func(int64, WholeAdjustment) error) error {
	return eachWhole(tx, p, f, `SELECT id, `+wholeAdjustmentColumns+` FROM adjustments
		WHERE +owner_id = ?1 AND (?2 = 0 OR +subtopic_id IN `+subtopicsInStudy+`) AND id > ?3 ORDER BY id`)
}

// EachWholeState calls f with each subtopic's id and state.
func (tx *Tx) EachWholeState(p Part, f func(subtopicID int64, s State) error) error {
	return eachWhole(tx, p, f, `SELECT subtopic_id, `+stateColumns+` FROM subtopic_state
		WHERE +owner_id = ?1 AND ?2 IN (0, study_id) AND subtopic_id > ?3 ORDER BY subtopic_id`)
}

// EachWholeGap calls f with each gap.
func (tx *Tx) EachWholeGap(p Part, f func(int64, Gap) error) error {
	return eachWhole(tx, p, f, `SELECT subtopic_id, subtopic_id, gap_key, times FROM gaps
		WHERE +owner_id = ?1 AND (?2 = 0 OR +subtopic_id IN `+subtopicsInStudy+`) AND subtopic_id > ?3 ORDER BY subtopic_id`)
}

// EachEdit calls f with the stamp of each field that was edited.
func (tx *Tx) EachEdit(p Part, f func(int64, Edit) error) error {
	return eachNumbered(tx, p, f, `SELECT list, row_id, field, stamp FROM edits
		WHERE owner_id = ?1 AND `+aboutStudy+` AND NOT (list = 'interviews' AND (SELECT erased FROM interviews WHERE id = row_id))
		ORDER BY list, row_id, field`)
}

// EachEarlierText calls f with each text that was replaced.
func (tx *Tx) EachEarlierText(p Part, f func(int64, EarlierText) error) error {
	return eachNumbered(tx, p, f, `SELECT `+earlierTextColumns+` FROM earlier_texts
		WHERE owner_id = ?1 AND `+aboutStudy+` ORDER BY list, row_id, field, stamp, text`)
}

// EachAlias calls f with each alias.
func (tx *Tx) EachAlias(p Part, f func(int64, Alias) error) error {
	return eachNumbered(tx, p, f, `SELECT list, row_id, uid FROM aliases
		WHERE owner_id = ?1 AND `+aboutStudy+` ORDER BY list, row_id, uid`)
}

// EachAttemptKey calls f with as much of each attempt as tells it from others, and with whether it is void.
func (tx *Tx) EachAttemptKey(f func(*WholeAttempt)) error {
	var a WholeAttempt
	return tx.each([]any{&a.SubtopicID, (*int64)(&a.At), &a.UID, &a.Score, &a.Void, &a.Notes, &a.Question}, func() error {
		f(&a)
		return nil
	}, `SELECT subtopic_id, at, uid, score, void, iif(uid = 0, notes, ''), iif(uid = 0, question, '') FROM attempts WHERE owner_id = ?`, tx.Owner.ID)
}
