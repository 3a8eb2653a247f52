package prep

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// The limits on goals.
const (
	MaxJobDescription = 20000
	MaxRounds         = 20
	MaxComingGoals    = 100
)

// Outcomes lists how an interview can end.
var Outcomes = []string{"passed", "rejected", "offer", "withdrawn"}

// The steps that goals suggest.
const (
	ListGoals   fault.Step = "The progress report lists the goals."
	GiveOutcome fault.Step = "Say how it went, as its outcome."
)

// GoalInput adds the goal of a name, or changes the fields that it gives.
type GoalInput struct {
	Name           string          `json:"name" doc:"Such as Acme onsite"`
	Date           *string         `json:"date,omitempty" doc:"YYYY-MM-DD, or words such as in 3 weeks; empty clears it"`
	Rounds         []planner.Round `json:"rounds,omitempty" doc:"Replaces them all"`
	Role           *string         `json:"role,omitempty"`
	JobDescription *string         `json:"job_description,omitempty"`
	Outcome        *string         `json:"outcome,omitempty" enum:"passed,rejected,offer,withdrawn"`
	NewName        *string         `json:"new_name,omitempty"`
	Remove         bool            `json:"remove,omitempty"`

	MoreRounds []planner.Round `json:"-"` // added to the rounds that it has, or is given
}

// ShownGoal is one goal in full.
type ShownGoal struct {
	Summary string `json:"summary"`
	Goal
	JobDescription string `json:"job_description,omitempty"`
	Created        bool   `json:"created,omitempty"`
}

// SetGoal adds, changes or removes a goal, and says whether the work fits.
func (s *Service) SetGoal(ctx context.Context, in GoalInput) (ShownGoal, error) {
	return Write(ctx, s, func(tx *Tx) (ShownGoal, error) { return tx.SetGoal(in) })
}

// SetGoal is [Service.SetGoal] as part of a larger transaction.
func (tx *Tx) SetGoal(in GoalInput) (out ShownGoal, err error) {
	name, err := item.CheckName("goal", in.Name)
	if err != nil {
		return out, err
	}
	goal, err := tx.Store.GoalNamed(name)
	if errors.Is(err, store.ErrNotFound) {
		goal, err = tx.blankGoal(name, in)
	}
	if err != nil {
		return out, err
	}
	if in.Remove {
		out = ShownGoal{Summary: fmt.Sprintf("Removed the goal %s; its studies stay as they are.", quote(goal.Name)), Goal: newGoal(goal, tx.Today)}
		return out, tx.Store.DeleteGoal(goal.ID, tx.Now)
	}

	isNew := goal.ID == 0
	if err := tx.editGoal(&goal, in); err != nil {
		return out, err
	}
	goal.ID, err = tx.saveGoal(goal)
	if err != nil {
		return out, err
	}
	out, err = tx.showGoal(goal.ID)
	if isNew {
		out.Created, out.Summary = true, "Added the goal. "+out.Summary
	}
	return out, err
}

// blankGoal returns the goal that a name unknown so far stands for. If a study has the name, it is the one round.
func (tx *Tx) blankGoal(name string, in GoalInput) (store.Goal, error) {
	// These make sense only for a goal that exists, so the name is more likely mistyped.
	if in.Remove || in.NewName != nil || in.Outcome != nil && in.Date == nil {
		return store.Goal{}, tx.errNoGoal(name)
	}
	study, err := tx.Store.Child(KindStudy, 0, text.Key(name))
	if errors.Is(err, store.ErrNotFound) {
		return store.Goal{Name: name}, nil
	}
	return store.Goal{Name: study.Name, Rounds: []store.Round{wholeStudy(study.ID)}}, err
}

func wholeStudy(id int64) store.Round { return store.Round{StudyID: id} }

// editGoal checks the fields that are given, and puts them in the goal.
func (tx *Tx) editGoal(goal *store.Goal, in GoalInput) (err error) {
	if in.NewName != nil {
		if err := tx.renameGoal(goal, *in.NewName); err != nil {
			return err
		}
	}
	if in.Role != nil {
		goal.Role, err = text.Check("role", text.Tidy(*in.Role), item.MaxName)
		if err != nil {
			return err
		}
	}
	if in.JobDescription != nil {
		goal.JobDescription, err = text.Check("job description", *in.JobDescription, MaxJobDescription)
		if err != nil {
			return err
		}
	}
	if in.Rounds == nil && in.MoreRounds != nil {
		in.Rounds = plannerRounds(*goal)
	}
	if in.Rounds != nil {
		goal.Rounds, err = tx.checkRounds(slices.Concat(in.Rounds, in.MoreRounds))
		if err != nil {
			return err
		}
	}
	return tx.setDateAndOutcome(goal, in.Date, in.Outcome)
}

func (tx *Tx) renameGoal(goal *store.Goal, name string) (err error) {
	goal.Name, err = item.CheckName("goal", name)
	if err != nil {
		return err
	}
	other, err := tx.Store.GoalNamed(goal.Name)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil
	case err == nil && other.ID != goal.ID:
		return fault.New(fault.Conflict, "The name %s is taken by goal %d.", quote(other.Name), other.ID).Then("Rename or remove that one first.")
	}
	return err
}

// setDateAndOutcome sets those that are given; a blank clears one. A new day to
// come opens the goal again, as for the next stage at the same company.
func (tx *Tx) setDateAndOutcome(goal *store.Goal, date, outcome *string) error {
	if outcome != nil {
		goal.Outcome = strings.ToLower(strings.TrimSpace(*outcome))
		if goal.Outcome != "" && !slices.Contains(Outcomes, goal.Outcome) {
			return fault.New(fault.Invalid, "There is no outcome %q.", text.Cut(*outcome, 40)).Then("Use passed, rejected, offer or withdrawn.")
		}
	}
	if date == nil {
		return nil
	}
	if strings.TrimSpace(*date) == "" {
		goal.Day = nil
		return nil
	}
	day, err := readDay("interview date", *date, tx.Today)
	if err != nil {
		return err
	}
	unchanged := goal.Day != nil && *goal.Day == day
	if day < tx.Today && !unchanged && (outcome == nil || goal.Outcome == "") {
		return fault.New(fault.Invalid, "The interview date %s is in the past; today is %s.", day, tx.Today).
			Then("Give today or a later day, as YYYY-MM-DD.")
	}
	if outcome == nil && day >= tx.Today || goal.Outcome == "passed" && day > tx.Today && !unchanged {
		goal.Outcome = ""
	}
	goal.Day = &day
	return nil
}

// checkRounds returns rounds whose studies and topics exist, with nothing twice.
func (tx *Tx) checkRounds(given []planner.Round) (rounds []store.Round, err error) {
	if len(given) > MaxRounds {
		return nil, fault.New(fault.Invalid, "There are %s; the limit is %d.", text.Count(len(given), "round"), MaxRounds).
			Then("Put the topics of one study in one round.")
	}
	for _, round := range given {
		if _, err := tx.Live(KindStudy, round.StudyID); err != nil {
			return nil, err
		}
		round.TopicIDs = slices.Compact(slices.Sorted(slices.Values(round.TopicIDs)))
		for _, topicID := range round.TopicIDs {
			if _, err := tx.topicOf(round.StudyID, topicID); err != nil {
				return nil, err
			}
		}
		if !slices.ContainsFunc(rounds, func(r store.Round) bool { return r.Equal(round) }) {
			rounds = append(rounds, store.Round{Round: round})
		}
	}
	return rounds, nil
}

// saveGoal stores a goal and returns its id, unless it would be one too many to plan for.
func (tx *Tx) saveGoal(goal store.Goal) (int64, error) {
	goals, err := tx.Store.Goals()
	if err != nil {
		return 0, err
	}
	others := slices.DeleteFunc(goals, func(g store.Goal) bool { return !tx.IsComing(g) || g.ID == goal.ID })
	if tx.IsComing(goal) && len(others) >= MaxComingGoals {
		return 0, fault.New(fault.Invalid, "There are %d goals to come already, which is the limit.", len(others)).Then("Remove one first.")
	}
	return tx.Store.SaveGoal(goal, tx.Now)
}
