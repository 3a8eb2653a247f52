package store

import (
	"slices"
	"strings"

	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
)

// Goal is one real interview to come, or one that has been.
type Goal struct {
	ID             int64
	UID            int64 // the same on every machine
	Name           string
	Day            *sm2.Day // nil until it is known
	Role           string
	Outcome        string // empty until it is known
	JobDescription string // [Tx.Goals] leaves it out
	CreatedAt      Unix
	Rounds         []Round // without what is deleted
}

// Covers reports whether a topic of a study is in any of the goal's rounds.
func (g Goal) Covers(studyID, topicID int64) bool {
	return slices.ContainsFunc(g.Rounds, func(r Round) bool { return r.Covers(studyID, topicID) })
}

// HasRoundIn reports whether any of the goal's rounds is a study, or part of it.
func (g Goal) HasRoundIn(studyID int64) bool {
	return slices.ContainsFunc(g.Rounds, func(r Round) bool { return r.StudyID == studyID })
}

// Round is a study, or some of its topics, with their names.
type Round struct {
	planner.Round
	StudyName  string
	TopicNames []string
}

// Name returns the study's name, with the topics' in brackets.
func (r Round) Name() string {
	if len(r.TopicNames) == 0 {
		return r.StudyName
	}
	return r.StudyName + " (" + strings.Join(r.TopicNames, ", ") + ")"
}

func (g *Goal) fields() []any {
	return []any{&g.ID, &g.UID, &g.Name, &g.Day, &g.Role, &g.Outcome, &g.CreatedAt, &g.JobDescription}
}

const goalColumns = `id, uid, name, day, role, outcome, created_at`

// shownGoals is the goals of the owner ?1. A study's own goal, which has its name
// and no other round, is deleted and restored with the study.
const shownGoals = `goals g WHERE owner_id = ?1 AND deleted_at IS NULL
	AND (SELECT min(y.deleted_at IS NOT NULL AND y.name_key = g.name_key) IS NOT 1
		FROM goal_rounds r CROSS JOIN studies y ON y.id = r.study_id WHERE r.goal_id = g.id)`

// studyDay is the day of the goal that has the name of the study y, and a round in it.
const studyDay = `(SELECT day FROM goals g WHERE g.owner_id = y.owner_id AND g.name_key = y.name_key AND g.deleted_at IS NULL
	AND EXISTS (SELECT 1 FROM goal_rounds r WHERE r.goal_id = g.id AND r.study_id = y.id))`

// Goals lists the goals by day, with those that have none last.
func (tx *Tx) Goals() ([]Goal, error) {
	return tx.goals(`SELECT `+goalColumns+`, '' FROM `+shownGoals+` ORDER BY day NULLS LAST, id`, tx.Owner.ID)
}

// Goal returns a goal.
func (tx *Tx) Goal(id int64) (Goal, error) {
	return onlyGoal(tx.goals(`SELECT `+goalColumns+`, job_description FROM `+shownGoals+` AND id = ?2`, tx.Owner.ID, id))
}

// GoalNamed returns the goal that has a name.
func (tx *Tx) GoalNamed(name string) (Goal, error) {
	return onlyGoal(tx.goals(`SELECT `+goalColumns+`, job_description FROM `+shownGoals+` AND name_key = ?2`, tx.Owner.ID, text.Key(name)))
}

func onlyGoal(goals []Goal, err error) (Goal, error) {
	if err != nil {
		return Goal{}, err
	}
	if len(goals) == 0 {
		return Goal{}, ErrNotFound
	}
	return goals[0], nil
}

func (tx *Tx) goals(query string, args ...any) ([]Goal, error) {
	goals, err := all[Goal](tx, query, args...)
	for i := 0; err == nil && i < len(goals); i++ {
		goals[i].Rounds, err = tx.rounds(goals[i].ID)
	}
	return goals, err
}

func (tx *Tx) rounds(goalID int64) (rounds []Round, err error) {
	var position, studyID, topicID int64
	var studyName, topicName string
	previous := int64(-1)
	err = tx.each([]any{&position, &studyID, &studyName, &topicID, &topicName}, func() error {
		if position != previous {
			rounds = append(rounds, Round{StudyID: studyID, StudyName: studyName})
			previous = position
		}
		if round := &rounds[len(rounds)-1]; topicID != 0 {
			round.TopicIDs = append(round.TopicIDs, topicID)
			round.TopicNames = append(round.TopicNames, topicName)
		}
		return nil
	}, `SELECT r.position, y.id, y.name, coalesce(t.id, 0), coalesce(t.name, '')
		FROM goal_rounds r CROSS JOIN studies y ON y.id = r.study_id LEFT JOIN topics t ON t.id = r.topic_id
		WHERE r.goal_id = ? AND r.owner_id = ? AND y.deleted_at IS NULL AND t.deleted_at IS NULL
		ORDER BY r.position, r.rowid`, goalID, tx.Owner.ID)
	return rounds, err
}

// SaveGoal stores a goal and returns its id. With an ID of 0 it adds one.
func (tx *Tx) SaveGoal(g Goal, now Unix) (int64, error) {
	// The goal of a deleted study gives its name up.
	_, err := tx.exec(`UPDATE goals SET deleted_at = ?4 WHERE owner_id = ?1 AND name_key = ?2 AND id <> ?3 AND deleted_at IS NULL
		AND id NOT IN (SELECT id FROM `+shownGoals+` AND name_key = ?2)`, tx.Owner.ID, text.Key(g.Name), g.ID, now)
	if err != nil {
		return 0, err
	}
	values := []any{tx.Owner.ID, g.Name, text.Key(g.Name), g.Day, g.Role, g.Outcome, g.JobDescription}
	if g.ID == 0 {
		g.ID, err = tx.insert(`INSERT INTO goals (owner_id, name, name_key, day, role, outcome, job_description, created_at)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?)`, append(values, now)...)
	} else {
		err = tx.update(`UPDATE goals SET (name, name_key, day, role, outcome, job_description) = (?2, ?3, ?4, ?5, ?6, ?7)
			WHERE owner_id = ?1 AND id = ?8`, append(values, g.ID)...)
	}
	if err != nil {
		return 0, err
	}
	return g.ID, tx.saveRounds(g.ID, g.Rounds)
}

// saveRounds writes nothing if the rounds are as they were. So a round that is
// hidden with its study survives other edits, and no edit is sent to other machines.
func (tx *Tx) saveRounds(goalID int64, rounds []Round) error {
	before, err := tx.rounds(goalID)
	if err != nil || slices.EqualFunc(before, rounds, func(a, b Round) bool { return a.Equal(b.Round) }) {
		return err
	}
	var stored, wanted []WholeRound
	if err := tx.get([]any{asJSON(&stored)}, `SELECT `+wholeRounds+` FROM goals g WHERE id = ? AND owner_id = ?`, goalID, tx.Owner.ID); err != nil {
		return err
	}
	for _, round := range rounds {
		wanted = append(wanted, WholeRound{StudyID: round.StudyID, TopicIDs: round.TopicIDs})
	}
	if err := tx.stampMembers(Goals, goalID, roundMembers(stored), roundMembers(wanted)); err != nil {
		return err
	}
	return tx.SaveWholeRounds(goalID, wanted)
}

func roundMembers(rounds []WholeRound) (names []string) {
	for _, round := range rounds {
		names = append(names, RoundMember(round.StudyID, round.TopicIDs))
	}
	return names
}

// DeleteGoal removes a goal. Its row stays, so that the removal reaches other machines.
func (tx *Tx) DeleteGoal(id int64, now Unix) error {
	return tx.update(`UPDATE goals SET deleted_at = ? WHERE id = ? AND owner_id = ? AND deleted_at IS NULL`, now, id, tx.Owner.ID)
}

// SetDailyReviews limits a study to so many items a day, or with 0 lifts the limit.
func (tx *Tx) SetDailyReviews(studyID int64, n int) error {
	return tx.update(`UPDATE studies SET daily_reviews = ? WHERE id = ? AND owner_id = ?`, n, studyID, tx.Owner.ID)
}

// DailyReviews returns the limits on items a day, by study.
func (tx *Tx) DailyReviews() (map[int64]int, error) {
	limits := map[int64]int{}
	var id int64
	var n int
	err := tx.each([]any{&id, &n}, func() error {
		limits[id] = n
		return nil
	}, `SELECT id, daily_reviews FROM studies WHERE owner_id = ? AND deleted_at IS NULL AND daily_reviews > 0`, tx.Owner.ID)
	return limits, err
}
