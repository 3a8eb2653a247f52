package store

import (
	"encoding/json"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/sm2"
)

// A Selection is some of the subtopics that are live and not paused. The zero value is all of them.
type Selection struct {
	StudyID, TopicID int64
	Type             item.Type
	ExceptStudies    []int64
	ExceptSubtopics  []int64
}

// where returns the selection as conditions on st, which take the arguments of
// [Tx.selecting]. Only what is set is in them, so the whole queue is read from its index alone.
func (s Selection) where() string {
	where := inStudy("st", s.StudyID)
	if s.TopicID != 0 {
		where += ` AND st.topic_id = ?4`
	}
	if s.Type != "" {
		where += ` AND st.type = ?5`
	}
	if len(s.ExceptStudies) > 0 {
		where += ` AND st.study_id NOT IN (SELECT value FROM json_each(?6))`
	}
	if len(s.ExceptSubtopics) > 0 {
		where += ` AND st.subtopic_id NOT IN (SELECT value FROM json_each(?7))`
	}
	return where
}

// selecting returns the arguments of a query on a selection: the day is ?3, and the range ?8 and ?9.
func (tx *Tx) selecting(s Selection, day sm2.Day, r Range) []any {
	return []any{tx.Owner.ID, s.StudyID, day, s.TopicID, string(s.Type), jsonIDs(s.ExceptStudies), jsonIDs(s.ExceptSubtopics), r.Limit, r.Offset}
}

// jsonIDs writes ids for json_each, so that one prepared query takes any number of them.
func jsonIDs(ids []int64) string {
	list, _ := json.Marshal(ids) // numbers cannot fail
	return string(list)
}

// inStudy narrows a query to the study ?2, or with 0 leaves it to all of the owner ?1.
func inStudy(table string, studyID int64) string {
	if studyID == 0 {
		return table + `.owner_id = ?1 AND ?2 = 0`
	}
	return `+` + table + `.owner_id = ?1 AND ` + table + `.study_id = ?2`
}

// The two halves of the queue, each worded as its partial indexes are.
const (
	isReview = `st.live AND NOT st.paused AND NOT st.is_new`
	isNew    = `st.live AND NOT st.paused AND st.is_new`

	reviewOrder = ` ORDER BY st.due_day, st.mastery, st.subtopic_id LIMIT +?8 OFFSET ?9`
	newOrder    = ` ORDER BY st.subtopic_id LIMIT +?8 OFFSET ?9`
)

// Backlog is how much of a selection is waiting.
type Backlog struct {
	Reviews   int      // due today or earlier
	New       int      // whatever day they were made on, since a clock can be wrong
	Subtopics int      // due or not
	NextDue   *sm2.Day // the first day after today on which a review is due
}

func (b *Backlog) fields() []any { return []any{&b.Reviews, &b.New, &b.Subtopics, &b.NextDue} }

// Plus returns the backlog of two selections together.
func (b Backlog) Plus(other Backlog) Backlog {
	b.Reviews += other.Reviews
	b.New += other.New
	b.Subtopics += other.Subtopics
	if b.NextDue == nil || other.NextDue != nil && *other.NextDue < *b.NextDue {
		b.NextDue = other.NextDue
	}
	return b
}

// Backlog counts what is waiting.
func (tx *Tx) Backlog(s Selection, today sm2.Day) (Backlog, error) {
	withExceptions := s
	withExceptions.ExceptSubtopics = nil
	counts := `SELECT is_new, due_day, n FROM due_counts st WHERE owner_id = ?1 AND ` + withExceptions.where()
	switch {
	case s.TopicID != 0 || s.Type != "": // the kept counts know neither
		const each = `SELECT is_new, due_day, 1 AS n FROM subtopic_state st WHERE `
		counts = each + isReview + ` AND ` + s.where() + ` UNION ALL ` + each + isNew + ` AND ` + s.where()
	case len(s.ExceptSubtopics) > 0:
		counts += ` UNION ALL SELECT is_new, due_day, -1 FROM json_each(?7) excepted CROSS JOIN subtopic_state st
			ON st.subtopic_id = excepted.value WHERE st.live AND NOT st.paused AND ` + withExceptions.where()
	}
	return one[Backlog](tx, `SELECT coalesce(sum(n) FILTER (WHERE due_day <= ?3 AND NOT is_new), 0), coalesce(sum(n) FILTER (WHERE is_new), 0),
		coalesce(sum(n), 0), min(due_day) FILTER (WHERE due_day > ?3 AND NOT is_new) FROM (`+counts+`)`, tx.selecting(s, today, Range{})...)
}

// DueReviews lists due reviews: most overdue, then lowest mastery, then oldest.
func (tx *Tx) DueReviews(s Selection, today sm2.Day, r Range) ([]Subtopic, error) {
	return all[Subtopic](tx, selectSubtopics+`AND `+isReview+` AND `+s.where()+` AND st.due_day <= ?3`+reviewOrder, tx.selecting(s, today, r)...)
}

// DueNew lists new subtopics, in creation order.
func (tx *Tx) DueNew(s Selection, r Range) ([]Subtopic, error) {
	return all[Subtopic](tx, selectSubtopics+`AND `+isNew+` AND `+s.where()+newOrder, tx.selecting(s, 0, r)...)
}

// CountAllSubtopics counts the live subtopics, paused or not, of a study or with 0 of all studies.
func (tx *Tx) CountAllSubtopics(studyID int64) (int, error) {
	return tx.count(`SELECT coalesce(sum(subtopic_count), 0) FROM studies WHERE owner_id = ?1 AND deleted_at IS NULL AND ?2 IN (0, id)`,
		tx.Owner.ID, studyID)
}

// LinkedStory is a story that answers a question.
type LinkedStory struct {
	QuestionID int64  `json:"-"`
	ID         int64  `json:"subtopic_id"`
	Name       string `json:"subtopic_name"`
	MyAnswer   string `json:"my_answer,omitempty"`
}

func (s *LinkedStory) fields() []any { return []any{&s.QuestionID, &s.ID, &s.Name, &s.MyAnswer} }

// LinkedStories lists the live stories that answer some questions.
func (tx *Tx) LinkedStories(questionIDs []int64) ([]LinkedStory, error) {
	return all[LinkedStory](tx, `SELECT l.subtopic_id, s.id, s.name, s.my_answer
		FROM json_each(?2) q CROSS JOIN story_links l ON l.subtopic_id = q.value
		CROSS JOIN subtopic_state st ON st.subtopic_id = l.story_id CROSS JOIN subtopics s ON s.id = l.story_id
		WHERE l.owner_id = ?1 AND st.live`, tx.Owner.ID, jsonIDs(questionIDs))
}
