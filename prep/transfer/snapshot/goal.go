package snapshot

import (
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// Goal is a real interview to come.
type Goal struct {
	Named
	Date           *sm2.Day `json:"date"`
	Role           string   `json:"role"`
	Outcome        string   `json:"outcome"`
	JobDescription string   `json:"job_description"`
	Rounds         []Round  `json:"rounds"`
}

// Round is a study, or with TopicIDs only those of its topics.
type Round struct {
	StudyID  int64   `json:"study_id"`
	TopicIDs []int64 `json:"topic_ids,omitempty"`
}

func (r Round) member() string { return store.RoundMember(r.StudyID, r.TopicIDs) }

func goalOf(g store.WholeGoal) *Goal {
	goal := &Goal{
		Named:          namedOf(g.WholeName),
		Date:           g.Day,
		Role:           g.Role,
		Outcome:        g.Outcome,
		JobDescription: g.JobDescription,
		Rounds:         []Round{},
	}
	for _, round := range g.Rounds {
		goal.Rounds = append(goal.Rounds, Round(round))
	}
	return goal
}

func (g *Goal) parent() (store.Table, int64) { return "", 0 }

func (g *Goal) remap(to mapping) {
	rounds := []Round{}
	for _, round := range g.Rounds {
		rounds = append(rounds, Round{StudyID: to(store.Studies, round.StudyID), TopicIDs: to.all(store.Topics, round.TopicIDs)})
	}
	g.Rounds = union(Round.member, []Round{}, rounds) // two may have become one
}

func (g *Goal) save(tx *store.Tx) error {
	return tx.SaveWholeGoal(store.WholeGoal{
		WholeName:      g.whole(),
		Day:            g.Date,
		Role:           g.Role,
		Outcome:        g.Outcome,
		JobDescription: g.JobDescription,
	})
}

func (g *Goal) saveLinks(tx *store.Tx, _ bool) error {
	var rounds []store.WholeRound
	for _, round := range g.Rounds {
		rounds = append(rounds, store.WholeRound(round))
	}
	return tx.SaveWholeRounds(g.ID, rounds)
}

func goalFields() []field[Goal] {
	return append(namedFields[Goal](),
		valueField("day", func(g *Goal) **sm2.Day { return &g.Date }),
		textField("role", func(g *Goal) *string { return &g.Role }),
		valueField("outcome", func(g *Goal) *string { return &g.Outcome }),
		textField("job_description", func(g *Goal) *string { return &g.JobDescription }),
		setField(store.RoundsField, func(g *Goal) *[]Round { return &g.Rounds }, Round.member))
}
