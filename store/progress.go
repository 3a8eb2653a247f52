package store

import "github.com/coach/coach/sm2"

// Solidity says which subtopics count as solid: those on a streak for which, by
// Day, no more than Lifetime stabilities will have passed since the last attempt.
type Solidity struct {
	Day      sm2.Day
	Lifetime float64
}

// Holds reports whether a subtopic is solid.
func (s Solidity) Holds(sub Subtopic) bool {
	return sub.Streak > 0 && float64(s.Day-sub.LastDay) <= s.Lifetime*sub.Stability
}

// solid is the same test in SQL, for Day as ?3 and Lifetime as ?4.
const solid = `(st.streak > 0 AND ?3 - st.last_day <= ?4 * st.stability)`

// TopicStanding counts a topic's live subtopics.
type TopicStanding struct {
	ID, StudyID           int64
	Name, StudyName       string
	Subtopics, New, Solid int
}

func (t *TopicStanding) fields() []any {
	return []any{&t.ID, &t.StudyID, &t.Name, &t.StudyName, &t.Subtopics, &t.New, &t.Solid}
}

// TopicStandings lists, in order, the topics that have subtopics, of a study or
// with 0 of all studies.
func (tx *Tx) TopicStandings(studyID int64, s Solidity) ([]TopicStanding, error) {
	return all[TopicStanding](tx, `SELECT t.id, y.id, t.name, y.name, count(*), sum(st.is_new), sum(`+solid+`)
		FROM studies y CROSS JOIN topics t ON t.study_id = y.id AND t.deleted_at IS NULL
		CROSS JOIN subtopics s ON s.topic_id = t.id AND s.deleted_at IS NULL
		CROSS JOIN subtopic_state st ON st.subtopic_id = s.id
		WHERE y.owner_id = ?1 AND y.deleted_at IS NULL AND ?2 IN (0, y.id)
		GROUP BY y.id, t.order_index, t.id ORDER BY y.id, t.order_index, t.id`, tx.Owner.ID, studyID, s.Day, s.Lifetime)
}

// Failing lists the subtopics that have failed at least so many times and are
// not solid yet, most fails first.
func (tx *Tx) Failing(studyID int64, s Solidity, fails, limit int) ([]Subtopic, error) {
	const order = ` ORDER BY st.fails DESC, st.subtopic_id`
	return all[Subtopic](tx, selectSubtopics+`AND st.subtopic_id IN (SELECT st.subtopic_id FROM subtopic_state st
		WHERE st.live AND NOT st.paused AND NOT st.is_new AND `+studyByStudy+` AND st.fails >= ?5 AND NOT `+solid+order+` LIMIT +?6)`+order,
		tx.Owner.ID, studyID, s.Day, s.Lifetime, fails, limit)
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
