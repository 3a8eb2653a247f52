package store

import (
	"encoding/json"

	"github.com/coach/coach/sm2"
)

// A Standard is the test, on one day, of how well a subtopic is known. Recall
// falls as more stabilities pass since the last attempt, so each level of
// recall is given as a number of them.
type Standard struct {
	Today       sm2.Day
	Fading      float64 // past this many today, it is weak
	LongOverdue int     // and so it is when more than this many days overdue
	SolidDay    sm2.Day
	Solid       float64 // within this many on SolidDay, it is solid if it passed on two days
}

// Reported is the subtopics that a report covers, and the standard it holds them to.
type Reported struct {
	StudyID  int64   // 0 for all studies
	TopicIDs []int64 // nil for all of their topics
	Standard
}

// The parts of a query over what is [Reported]. They number the arguments that reportedArgs gives.
const (
	reported = `st.live AND NOT st.paused AND ` + studyByStudy + `
		AND (?3 = 'null' OR st.topic_id IN (SELECT value FROM json_each(?3)))`
	weak  = `(NOT st.is_new AND (st.streak = 0 OR ?4 - st.last_day > ?5 * st.stability OR ?4 - st.due_day > ?6))`
	solid = `(st.streak >= 2 AND ?7 - st.last_day <= ?8 * st.stability AND NOT ` + weak + `)`
)

func (tx *Tx) reportedArgs(s Reported, more ...any) []any {
	topics, _ := json.Marshal(s.TopicIDs) // numbers always encode
	return append([]any{tx.Owner.ID, s.StudyID, string(topics), s.Today, s.Fading, s.LongOverdue, s.SolidDay, s.Solid}, more...)
}

// TopicStanding counts a topic's live subtopics. The other counts leave out the paused ones.
type TopicStanding struct {
	ID, StudyID           int64
	Name, StudyName       string
	Paused                int
	Active                int
	New, Weak, Solid, Due int
}

func (t *TopicStanding) fields() []any {
	return []any{&t.ID, &t.StudyID, &t.Name, &t.StudyName, &t.Paused, &t.Active, &t.New, &t.Weak, &t.Solid, &t.Due}
}

// TopicStandings lists, in order, the topics that have subtopics, of a study or
// with 0 of all studies. A FILTER stops at its first false term, which a sum would not.
func (tx *Tx) TopicStandings(studyID int64, s Standard) ([]TopicStanding, error) {
	return all[TopicStanding](tx, `SELECT t.id, y.id, t.name, y.name, t.subtopic_count - count(st.subtopic_id), count(st.subtopic_id),
			count(*) FILTER (WHERE st.is_new),
			count(*) FILTER (WHERE `+weak+`),
			count(*) FILTER (WHERE `+solid+`),
			count(*) FILTER (WHERE st.due_day <= ?4 AND NOT st.is_new)
		FROM studies y CROSS JOIN topics t ON t.study_id = y.id AND t.deleted_at IS NULL
		CROSS JOIN subtopics s ON s.topic_id = t.id AND s.deleted_at IS NULL
		LEFT JOIN subtopic_state st ON st.subtopic_id = s.id AND NOT st.paused
		WHERE y.owner_id = ?1 AND y.deleted_at IS NULL AND ?2 IN (0, y.id)
		GROUP BY y.id, t.order_index, t.id ORDER BY y.id, t.order_index, t.id`,
		tx.reportedArgs(Reported{StudyID: studyID, Standard: s})...)
}

// Weak lists the weak subtopics. Open gaps and fails come first, the latest of
// them first; then the lowest recall.
func (tx *Tx) Weak(s Reported, limit int) ([]Subtopic, error) {
	const order = ` ORDER BY st.streak > 0, iif(st.streak = 0, st.due_day, 0) DESC,
		max(1, ?4 - st.last_day) / nullif(st.stability, 0) DESC NULLS FIRST, st.subtopic_id`
	list := func(where string) ([]Subtopic, error) {
		return all[Subtopic](tx, selectSubtopics+`AND st.subtopic_id IN (SELECT st.subtopic_id FROM subtopic_state st
			WHERE NOT st.is_new AND `+reported+` AND `+where+order+` LIMIT +?9)`+order, tx.reportedArgs(s, limit)...)
	}
	// The past week's gaps and fails come from an index. When they fill the list,
	// progress is spared a scan of every review.
	recent, err := list(`st.streak = 0 AND st.due_day BETWEEN ?4 - 7 AND ?4 + 1`)
	if err != nil || len(recent) == limit {
		return recent, err
	}
	return list(weak)
}

// Failing lists the subtopics that have failed three times or more and are not
// solid yet, most fails first. The index is named because the planner would
// rather scan every review, which progress has no time for.
func (tx *Tx) Failing(s Reported, limit int) ([]Subtopic, error) {
	const order = ` ORDER BY st.fails DESC, st.subtopic_id`
	return all[Subtopic](tx, selectSubtopics+`AND st.subtopic_id IN (SELECT st.subtopic_id FROM subtopic_state st INDEXED BY failing_by_owner
		WHERE st.owner_id = ?1 AND st.fails >= 3 AND NOT st.is_new AND `+reported+` AND NOT `+solid+order+` LIMIT +?9)`+order,
		tx.reportedArgs(s, limit)...)
}

// WithoutStory lists, oldest first, the story subtopics that have neither an
// answer of the person's own nor a link to a story. One that a question links
// to is a story, and not a question.
func (tx *Tx) WithoutStory(s Reported) (ids []int64, err error) {
	var id int64
	err = tx.each([]any{&id}, func() error {
		ids = append(ids, id)
		return nil
	}, `SELECT s.id FROM studies y CROSS JOIN topics t ON t.study_id = y.id AND t.deleted_at IS NULL
		CROSS JOIN subtopics s INDEXED BY untold_stories ON s.topic_id = t.id AND s.deleted_at IS NULL
		WHERE y.owner_id = ?1 AND y.deleted_at IS NULL AND ?2 IN (0, y.id) AND (?3 = 'null' OR t.id IN (SELECT value FROM json_each(?3)))
			AND s.type = 'story' AND NOT s.paused AND s.my_answer = ''
			AND NOT EXISTS (SELECT 1 FROM story_links WHERE story_id = s.id)
			AND NOT EXISTS (SELECT 1 FROM story_links l JOIN subtopic_state story ON story.subtopic_id = l.story_id
				WHERE l.subtopic_id = s.id AND story.live)
		ORDER BY s.id`, tx.reportedArgs(s)[:3]...)
	return ids, err
}

// DayCount is a number of things on one day.
type DayCount struct {
	Day sm2.Day
	N   int
}

func (c *DayCount) fields() []any { return []any{&c.Day, &c.N} }

// Activity counts the attempts on each day up to today that has any, oldest
// first. Work on subtopics that were deleted since still counts.
func (tx *Tx) Activity(studyID int64, today sm2.Day) ([]DayCount, error) {
	return all[DayCount](tx, `SELECT day, sum(n) FROM activity WHERE owner_id = ?1 AND ?2 IN (0, study_id) AND day <= ?3 AND n > 0
		GROUP BY day ORDER BY day`, tx.Owner.ID, studyID, today)
}
