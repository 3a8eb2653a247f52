package store

import "github.com/coach/coach/sm2"

// WholeGoal is a goal with all of its rounds, those in deleted studies too.
type WholeGoal struct {
	WholeName
	Day            *sm2.Day
	Role           string
	Outcome        string
	JobDescription string
	Rounds         []WholeRound // it is only read: see [Tx.SaveWholeRounds]
}

// WholeRound is a study, or with TopicIDs only those of its topics.
type WholeRound struct {
	StudyID  int64
	TopicIDs []int64
}

func (g *WholeGoal) fields() []any {
	return append(g.WholeName.fields(), &g.Day, &g.Role, &g.Outcome, &g.JobDescription, asJSON(&g.Rounds))
}

// wholeRounds is a column for the rounds of the goal g, as JSON.
const wholeRounds = `(SELECT json_group_array(json_object('StudyID', study_id, 'TopicIDs', json(topic_ids))) FROM (
	SELECT study_id, json_group_array(topic_id ORDER BY rowid) FILTER (WHERE topic_id IS NOT NULL) AS topic_ids
	FROM goal_rounds WHERE goal_id = g.id GROUP BY position ORDER BY position))`

// EachWholeGoal calls f with each goal.
func (tx *Tx) EachWholeGoal(p Part, f func(int64, WholeGoal) error) error {
	return eachWhole(tx, p, f, `SELECT id, `+wholeNameColumns+`, day, role, outcome, job_description, `+wholeRounds+` FROM goals g
		WHERE owner_id = ?1 AND (?2 = 0 OR id IN `+goalsInStudy+`) AND id > ?3 ORDER BY id`)
}

// SaveWholeGoal adds or replaces a goal.
func (tx *Tx) SaveWholeGoal(g WholeGoal) error {
	return tx.saveWhole(Goals, g.WholeName, `day, role, outcome, job_description`, g.Day, g.Role, g.Outcome, g.JobDescription)
}

// SaveWholeRounds replaces the rounds of one of the owner's goals.
func (tx *Tx) SaveWholeRounds(goalID int64, rounds []WholeRound) error {
	if _, err := tx.exec(`DELETE FROM goal_rounds WHERE goal_id = ? AND owner_id = ?`, goalID, tx.Owner.ID); err != nil {
		return err
	}
	for position, round := range rounds {
		// The outer join gives a round without topics its one row.
		_, err := tx.exec(`INSERT INTO goal_rounds (owner_id, goal_id, position, study_id, topic_id)
			SELECT ?, ?, ?, ?, topic.value FROM (SELECT 1) LEFT JOIN json_each(?) topic ORDER BY topic.key`,
			tx.Owner.ID, goalID, position, round.StudyID, asJSON(&round.TopicIDs))
		if err != nil {
			return err
		}
	}
	return nil
}
