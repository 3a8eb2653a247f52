// Package reporttest makes a report for the tests of its drawings.
package reporttest

import (
	"github.com/coach/coach/prep"
)

// Full fills every panel, with name wherever a user's text can go, and with counts that grow with scale.
func Full(name string, scale int) prep.Progress {
	today := prep.Day(20882) // Friday 5 March 2027
	standing := prep.Standing{New: 1, Weak: 3 * scale, Learning: 2, Solid: 9 * scale, Paused: scale}
	named := prep.NamedItem{SubtopicName: name, TopicName: name, StudyName: name}
	items := []prep.WeakItem{
		{NamedItem: named, LastNotes: name, Weakness: prep.WeaknessFading, Recall: new(0.61), Fails: 4},
		{NamedItem: named, Weakness: prep.WeaknessGap},
	}
	round := prep.Round{Name: name, Items: 9, Hours: 9.75 * float64(scale), CoveredHours: 2.25}
	goal := prep.GoalProgress{
		Name: name, Role: name, InterviewDate: today + 3, DaysLeft: 3, Outlook: name,
		Rounds: []prep.RoundProgress{{Round: round, Standing: standing}, {}},
	}
	bin := prep.RecallBin{Reviews: 30, Predicted: 1, Observed: 0}
	p := prep.Progress{
		Today: today, StudyName: name, Due: scale, Standing: standing, Attempts: 10 * scale, Streak: 365, LongestStreak: 365,
		Goals:    []prep.GoalProgress{goal, goal},
		Awaiting: []prep.NamedGoal{{Name: name, Date: today - 1}},
		Undated:  []prep.NamedGoal{{Name: name}},
		Day:      prep.DayPlan{DoneItems: 8, DoneMinutes: 25, LeftItems: scale, LeftMinutes: 3 * float64(scale)},
		Topics:   []prep.TopicStanding{{TopicName: name, StudyID: 1, StudyName: name, Standing: standing}, {TopicName: "b", StudyID: 2}},
		Weakest:  items, KeepsFailing: items, TopicsTotal: 50,
		WithoutStory: []prep.NamedItem{named}, WithoutStoryTotal: 7,
		Activity:   []prep.DayAttempts{{Date: today - 300, Attempts: 2}, {Date: today - 4, Attempts: 1}, {Date: today, Attempts: 9 * scale}},
		Unfinished: []prep.OpenInterview{{SessionID: name, RoleTitle: name}},
		Habits:     []prep.Habit{{Name: name, Count: 3, LastDate: today}},
		Dimensions: []prep.DimensionTrend{
			{Name: name, Scores: []int{1, 2, 3, 4, 5, 0, 9, 1, 2, 3, 4, 5}, Latest: 5, Change: 4},
			{Name: "b", Scores: []int{3}, Latest: 3},
		},
		Accuracy: &prep.RecallAccuracy{RecallBin: bin, Bins: []prep.RecallBin{bin}},
	}
	for day := range 14 {
		p.Forecast = append(p.Forecast, prep.Workload{Date: today + prep.Day(day), Due: day, Minutes: float64(day * scale), Interview: day == 3})
	}
	return p
}
