package store

import (
	"database/sql"
	"encoding/json"
	"maps"
	"slices"

	"github.com/coach/coach/prep/item"
)

// SearchBacklog lists at most so many of the subtopics that have changed since they were indexed, in order.
func (tx *Tx) SearchBacklog(limit int) (ids []int64, err error) {
	var id int64
	err = tx.each([]any{&id}, func() error { ids = append(ids, id); return nil },
		`SELECT subtopic_id FROM search_backlog WHERE owner_id = ? ORDER BY subtopic_id LIMIT +?`, tx.Owner.ID, limit)
	return ids, err
}

// ClearSearchBacklog takes subtopics off the backlog, up to and including one.
func (tx *Tx) ClearSearchBacklog(lastID int64) error {
	_, err := tx.exec(`DELETE FROM search_backlog WHERE owner_id = ? AND subtopic_id <= ?`, tx.Owner.ID, lastID)
	return err
}

// LiveContent returns what was written in a live subtopic.
func (tx *Tx) LiveContent(subtopicID int64) (c item.Content, err error) {
	err = tx.get(contentFields(&c), liveContent, subtopicID, tx.Owner.ID)
	return c, err
}

var liveContent = `SELECT ` + contentColumns("s.") + ` FROM subtopic_state st CROSS JOIN subtopics s ON s.id = st.subtopic_id
	WHERE st.subtopic_id = ? AND st.owner_id = ? AND st.live`

// AttemptText is all that an attempt records in words.
type AttemptText struct {
	ID   int64
	Text string
}

func (a *AttemptText) fields() []any { return []any{&a.ID, &a.Text} }

// AttemptTexts lists those of a subtopic's attempts that have words and are not void, in any order.
func (tx *Tx) AttemptTexts(subtopicID int64) ([]AttemptText, error) {
	return all[AttemptText](tx, `SELECT id, concat_ws(' ', notes, question, answer) FROM attempts
		WHERE subtopic_id = ? AND void = 0 AND +owner_id = ? AND (notes <> '' OR question <> '' OR answer <> '')`, subtopicID, tx.Owner.ID)
}

// EachSegment calls f for every segment of the search index, the newest
// first, with its part 0 and some others. They are valid only during the call.
func (tx *Tx) EachSegment(others []int, f func(segment int64, parts map[int][]byte)) error {
	wanted, err := json.Marshal(append(slices.Clip(others), 0)) // 0 ends a segment, as each has it
	if err != nil {
		return err
	}
	var segment int64
	var part int
	var data sql.RawBytes
	parts := map[int][]byte{}
	return tx.each([]any{&segment, &part, &data}, func() error {
		parts[part] = append(parts[part][:0], data...)
		if part == 0 {
			f(segment, parts)
		}
		return nil
	}, `SELECT s.segment, wanted.value, p.data FROM search_index s CROSS JOIN json_each(?2) wanted
		LEFT JOIN search_index p ON (p.owner_id, p.part, p.segment) = (?1, wanted.value, s.segment)
		WHERE s.owner_id = ?1 AND s.part = 0 ORDER BY s.segment DESC`, tx.Owner.ID, string(wanted))
}

// AddSegment stores the newest segment, which must have a part 0.
func (tx *Tx) AddSegment(parts map[int][]byte) error {
	newest, err := tx.count(`SELECT coalesce(max(segment), 0) FROM search_index WHERE owner_id = ? AND part = 0`, tx.Owner.ID)
	if err != nil {
		return err
	}
	for _, part := range slices.Sorted(maps.Keys(parts)) {
		_, err := tx.exec(`INSERT INTO search_index (owner_id, part, segment, data) VALUES (?, ?, ?, ?)`, tx.Owner.ID, part, newest+1, parts[part])
		if err != nil {
			return err
		}
	}
	return nil
}

// DeleteSegment deletes all parts of a segment.
func (tx *Tx) DeleteSegment(segment int64) error {
	return tx.update(`DELETE FROM search_index WHERE owner_id = ? AND segment = ?`, tx.Owner.ID, segment)
}

// InterviewTokens is an interview as a search sees it.
type InterviewTokens struct {
	SessionID string
	Tokens    *string // a line for each passage; nil if it has changed since they were saved
}

func (t *InterviewTokens) fields() []any { return []any{&t.SessionID, &t.Tokens} }

// InterviewTokens lists the interviews that [Tx.Interviews] would for an account, newest first.
func (tx *Tx) InterviewTokens(account Account) ([]InterviewTokens, error) {
	return all[InterviewTokens](tx, `SELECT uid, (SELECT tokens FROM interview_tokens WHERE interview_id = interviews.id)`+
		filteredInterviews+`ORDER BY created_at DESC, id DESC`, tx.filterArgs(InterviewFilter{Account: account})...)
}

// SaveInterviewTokens stores an interview's tokens, until it next changes.
func (tx *Tx) SaveInterviewTokens(sessionID, tokens string) error {
	_, err := tx.exec(`REPLACE INTO interview_tokens (interview_id, tokens) SELECT id, ? FROM interviews WHERE owner_id = ? AND uid = ? AND NOT erased`,
		tokens, tx.Owner.ID, sessionID)
	return err
}
