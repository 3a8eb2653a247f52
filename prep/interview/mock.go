package interview

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/starter"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// MockMinutes is how long a mock interview is, unless another length is asked for.
const MockMinutes = 45

// MockInput says what a mock interview is on. With no goal and no study it is
// on the next goal, or if there is none on everything.
type MockInput struct {
	GoalID  int64     `json:"goal_id,omitempty"`
	StudyID int64     `json:"study_id,omitempty"`
	Type    item.Type `json:"type,omitempty" enum:"fact,concept,story,problem,design"`
	Minutes float64   `json:"minutes,omitempty"`
}

// Mock is all that an interviewer needs for one mock interview.
type Mock struct {
	Summary        string         `json:"summary"`
	GoalID         int64          `json:"goal_id,omitempty"`
	StudyID        int64          `json:"study_id,omitempty"`
	RoleTitle      string         `json:"role_title,omitempty"`
	Minutes        float64        `json:"minutes"` // that the questions take, with their follow-ups
	Questions      []prep.DueItem `json:"questions"`
	JobDescription text.Optional  `json:"job_description"`
	Habits         []Habit        `json:"habits"`
	Dimensions     []string       `json:"dimensions"`
}

// PlanMock chooses the questions of a mock interview. It stores nothing.
func PlanMock(ctx context.Context, s *prep.Service, in MockInput) (Mock, error) {
	in, err := in.clean()
	if err != nil {
		return Mock{}, err
	}
	return prep.Read(ctx, s, func(tx *prep.Tx) (out Mock, err error) {
		out = Mock{StudyID: in.StudyID, Dimensions: Dimensions}
		if in.StudyID != 0 {
			study, err := tx.Live(prep.KindStudy, in.StudyID)
			if err != nil {
				return out, err
			}
			out.RoleTitle = text.Cut(study.Name, maxRoleTitle)
		}
		goal, err := mockGoal(tx, in)
		if err != nil {
			return out, err
		}
		if goal.ID != 0 {
			out.GoalID, out.RoleTitle = goal.ID, titleOf(goal)
			out.JobDescription = text.Optional(goal.JobDescription)
		}
		parts, err := mockParts(tx, in, goal)
		if err != nil {
			return out, err
		}

		closing, err := idsAt(tx, starter.Closing())
		if err != nil {
			return out, err
		}

		chosen := choose(parts, in.Minutes)
		chosen.endWith(closing)
		out.Minutes = chosen.minutes
		out.Summary = chosen.describe(goal, in.Minutes)
		questions, err := tx.DueItems(chosen.ids())
		if err != nil {
			return out, err
		}
		out.Questions = append([]prep.DueItem{}, questions...)
		const mostHabits = 5
		out.Habits, err = tx.Habits(mostHabits)
		return out, err
	})
}

func (in MockInput) clean() (_ MockInput, err error) {
	in.Minutes = cmp.Or(in.Minutes, MockMinutes)
	inRange := in.Minutes >= 1 && in.Minutes <= item.MaxMinutes
	if !inRange {
		return in, fault.New(fault.Invalid, "A mock interview takes from 1 to %d minutes, not %g.", item.MaxMinutes, in.Minutes).
			Then("Give its length, or leave that out for %d.", MockMinutes)
	}
	if in.Type != "" {
		in.Type, err = item.ParseType(string(in.Type))
	}
	return in, err
}

// mockGoal returns the goal that a mock is for, or the zero goal.
func mockGoal(tx *prep.Tx, in MockInput) (store.Goal, error) {
	if in.GoalID != 0 {
		return tx.LiveGoal(in.GoalID)
	}
	if in.StudyID != 0 {
		return store.Goal{}, nil
	}
	goals, err := tx.Store.Goals()
	next := slices.IndexFunc(goals, func(g store.Goal) bool {
		return g.Outcome == "" && len(g.Rounds) > 0 && (g.Day == nil || *g.Day >= tx.Today)
	})
	if err != nil || next < 0 {
		return store.Goal{}, err
	}
	return tx.LiveGoal(goals[next].ID)
}

// mockParts returns what a mock should give a share of its time each: the rounds
// of its goal or, where there are not several, the types of item.
func mockParts(tx *prep.Tx, in MockInput, goal store.Goal) (parts []*part, err error) {
	candidates, err := tx.Store.Candidates(store.Selection{StudyID: in.StudyID, Type: in.Type})
	if err != nil {
		return nil, err
	}
	estimates, err := tx.Estimates()
	if err != nil {
		return nil, err
	}
	asked, err := askedInLastMock(tx)
	if err != nil {
		return nil, err
	}

	advice, err := idsAt(tx, starter.Advice())
	if err != nil {
		return nil, err
	}
	candidates = slices.DeleteFunc(candidates, func(c store.Candidate) bool { return slices.Contains(advice, c.ID) })

	addPart := func(name string, holds func(*store.Candidate) bool) {
		p := &part{name: name}
		for i := range candidates {
			if c := &candidates[i]; holds(c) {
				p.questions = append(p.questions, newQuestion(c, estimates.Minutes(c.ID, c.Type, c.Minutes), tx.Today, asked[c.ID]))
			}
		}
		if len(p.questions) > 0 {
			parts = append(parts, p)
		}
	}
	if len(goal.Rounds) > 1 {
		for _, round := range goal.Rounds {
			name := "the round " + Quote(cmp.Or(strings.Join(round.TopicNames, ", "), round.StudyName))
			// Designs are a part of their own, or a share of the time would never hold one.
			before := len(parts)
			addPart(name, func(c *store.Candidate) bool { return c.Type != item.Design && round.Covers(c.StudyID, c.TopicID) })
			if len(parts) > before {
				name = "a design from " + name
			}
			addPart(name, func(c *store.Candidate) bool { return c.Type == item.Design && round.Covers(c.StudyID, c.TopicID) })
		}
		return parts, nil
	}
	for _, t := range item.Types {
		addPart("a "+string(t), func(c *store.Candidate) bool {
			return c.Type == t && (len(goal.Rounds) == 0 || goal.Rounds[0].Covers(c.StudyID, c.TopicID))
		})
	}
	return parts, nil
}

// idsAt returns the person's copies of some items of the starter plans.
func idsAt(tx *prep.Tx, places []starter.Place) (ids []int64, err error) {
	for _, place := range places {
		nodes, err := tx.Store.Named(prep.KindSubtopic, text.Key(place.Name), false)
		if err != nil {
			return nil, err
		}
		for _, node := range nodes {
			if text.Key(node.TopicName) == text.Key(place.Topic) {
				ids = append(ids, node.ID)
			}
		}
	}
	return ids, nil
}

func askedInLastMock(tx *prep.Tx) (map[int64]bool, error) {
	latest, err := tx.Store.Interviews(store.InterviewFilter{Source: SourceMock}, store.Range{Limit: 1})
	if err != nil || len(latest) == 0 {
		return nil, err
	}
	iv, err := tx.Store.Interview(latest[0].SessionID)
	asked := map[int64]bool{}
	for _, turn := range iv.Turns {
		asked[turn.SubtopicID] = true
	}
	return asked, err
}

// RunMock is the step after a mock interview has been planned.
const RunMock fault.Step = "Each description is the rubric, to be read after the answer."

func (c *choice) describe(goal store.Goal, minutes float64) string {
	said := ""
	if goal.ID != 0 {
		said = " for " + Quote(goal.Name)
	}
	if len(c.questions) == 0 {
		return fmt.Sprintf("No item suits a mock interview%s. Add some, or choose another goal, study or type.", said)
	}
	said = fmt.Sprintf("%s%s, in about %s with follow-ups.", text.Count(len(c.questions), "question"), said, prep.Duration(c.minutes))
	if c.minutes > minutes {
		said += fmt.Sprintf(" No item fits in %s, so it runs over.", prep.Duration(minutes))
	}
	if repeats := c.repeats(); repeats > 0 {
		said += fmt.Sprintf(" For want of others, %d came up in the last mock too.", repeats)
	}
	var leftOut []string
	for _, p := range c.parts {
		if p.minutes == 0 {
			leftOut = append(leftOut, p.name)
		}
	}
	if len(leftOut) > 0 {
		said += fmt.Sprintf(" Left for another mock: %s.", strings.Join(leftOut, "; "))
	}
	return said + " " + string(RunMock)
}
