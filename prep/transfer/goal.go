package transfer

import (
	"context"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/planner"
)

// AskFirst is what follows a new goal.
const AskFirst fault.Step = "Begin with its first item."

// GoalInput is a goal with what a first one needs beside it, so that one call ends in a plan.
type GoalInput struct {
	prep.GoalInput
	Starters       []string `json:"starters,omitempty" doc:"Starter plans to add as rounds, loaded if missing"`
	WeekdayMinutes int      `json:"weekday_minutes,omitempty" doc:"Study time a day, for all goals"`
	WeekendMinutes int      `json:"weekend_minutes,omitempty"`
}

// StartedGoal is a goal and, if it is new, the item to begin with.
type StartedGoal struct {
	prep.ShownGoal
	First *prep.DueItem `json:"first_item,omitempty"`
}

// SetGoal loads the starters, and sets the person's minutes and the goal, all or nothing.
func SetGoal(ctx context.Context, s *prep.Service, in GoalInput) (out StartedGoal, err error) {
	out.ShownGoal, err = prep.Write(ctx, s, func(tx *prep.Tx) (none prep.ShownGoal, err error) {
		for _, name := range in.Starters {
			report, err := loadStarter(tx, name, "")
			if err != nil {
				return none, err
			}
			in.MoreRounds = append(in.MoreRounds, planner.Round{StudyID: report.Studies[0].ID})
		}
		if in.WeekdayMinutes != 0 || in.WeekendMinutes != 0 {
			minutes := prep.SettingsInput{WeekdayMinutes: ifGiven(in.WeekdayMinutes), WeekendMinutes: ifGiven(in.WeekendMinutes)}
			if err := tx.ApplySettings(minutes); err != nil {
				return none, err
			}
		}
		return tx.SetGoal(in.GoalInput)
	})
	out.Outlook = "" // the summary has it
	if err != nil || !out.Created || out.Outcome != "" {
		return out, err
	}

	queue, err := s.Due(ctx, prep.DueInput{GoalID: out.GoalID, Limit: new(1)})
	if len(queue.Items) > 0 {
		out.First = &queue.Items[0]
		out.Summary += " " + string(AskFirst)
	}
	return out, err
}

func ifGiven(minutes int) *int {
	if minutes == 0 {
		return nil
	}
	return &minutes
}
