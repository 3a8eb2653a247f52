package cli

import (
	"fmt"
	"strings"

	"github.com/coach/coach/cli/nextstep"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
)

func (a *app) drawGoals(goals prep.List[prep.Goal]) error {
	if len(goals.Items) == 0 {
		a.Tell(goals.Summary + " Add one with `coach prep goal NAME --on DATE --round STUDY`.")
		return nil
	}
	table := a.Table(ui.Column{Title: "GOAL", Style: ui.Bold}, ui.Column{Title: "DATE", Style: ui.Yellow},
		ui.Column{Title: "ROUNDS"}, ui.Column{Title: "STATE"})
	for _, goal := range goals.Items {
		var date string
		if goal.InterviewDate != 0 {
			date = a.dueCell(goal.InterviewDate, goal.DaysLeft)
		}
		var rounds []string
		for _, round := range goal.Rounds {
			rounds = append(rounds, round.Name)
		}
		table.Row(goal.Name, date, strings.Join(rounds, ", "), goalState(goal))
	}
	return table.Flush()
}

func goalState(goal prep.Goal) string {
	switch {
	case goal.Outcome != "":
		return goal.Outcome
	case goal.InterviewDate == 0:
		return "no date"
	case goal.DaysLeft < 0:
		return "how did it go?"
	case goal.DaysLeft == 0:
		return "today"
	case !goal.Fits:
		return prep.Duration(60*goal.LeftOutHours) + " too much"
	case goal.FitsAtPace != nil && !*goal.FitsAtPace:
		return "fits, not at your pace"
	}
	return "fits"
}

// drawGoal says how a goal stands, and on a terminal adds a table of its rounds.
func (a *app) drawGoal(goal prep.ShownGoal) error {
	a.Say(nextstep.Summary(goal.Summary))
	if !a.OutTerminal || goal.Items == 0 || goal.DaysLeft <= 0 {
		return nil
	}
	fmt.Fprintln(a.Out)
	table := a.Table(ui.Column{Title: "ROUND", Style: ui.Bold}, ui.Column{Title: "ITEMS", Right: true}, ui.Column{Title: "NEW", Right: true},
		ui.Column{Title: "WORK", Right: true}, ui.Column{Title: "COVERED", Right: true},
		ui.Column{Title: "LEFT OUT", Right: true, Style: ui.Yellow}, ui.Column{Title: "NEEDS A DAY", Right: true})
	for _, round := range goal.Rounds {
		table.Row(round.Name, itoa(round.Items), itoa(round.New), hoursCell(round.Hours), hoursCell(round.CoveredHours),
			hoursCell(round.LeftOutHours), hoursCell(float64(round.NeededMinutes)/60))
	}
	return table.Flush()
}

func hoursCell(hours float64) string {
	if hours == 0 {
		return ""
	}
	return prep.Duration(60 * hours)
}
