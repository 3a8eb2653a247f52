package main

import (
	"cmp"
	"slices"

	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/sm2"
)

// A method is a way to plan days. begin starts one person's search.
type method struct {
	name  string
	begin func() chooser
}

// A chooser picks one day's items, as indexes.
type chooser func(*planner.JobSearch) []int

var (
	noStudy = method{"No study", func() chooser {
		return func(*planner.JobSearch) []int { return nil }
	}}
	// coach is the product's planner.
	coach = method{"coach", func() chooser {
		return func(s *planner.JobSearch) []int { return s.Plan(s.Time.Room(s.Today, s.Done)) }
	}}
	// checklist is what a careful person does by hand: equal time for each round
	// of the next interview, the least recently seen item first.
	checklist = method{"Checklist", func() chooser { return (&tally{}).choose }}
	// dailyChecklist starts its tally again every morning. That gives rounds of long
	// items more than their share, which happens to suit the standard search.
	dailyChecklist = method{"Checklist, tally restarted daily", func() chooser {
		return func(s *planner.JobSearch) []int { return (&tally{}).choose(s) }
	}}
)

// A tally is the minutes that each round of one goal has had.
type tally struct {
	goalDay sm2.Day
	spent   []float64
}

func (t *tally) choose(s *planner.JobSearch) (plan []int) {
	next := s.Goals[0]
	if t.goalDay != next.Day {
		*t = tally{next.Day, make([]float64, len(next.Rounds))}
	}
	lists := make([][]int, len(next.Rounds))
	for r, round := range next.Rounds {
		lists[r] = leastRecentFirst(s.Items, round)
	}
	left := s.Time.Minutes(s.Today)
	for {
		turn := -1 // the round that has had least, of those whose next item fits
		for r, list := range lists {
			if len(list) > 0 && s.Items[list[0]].Minutes <= left && (turn < 0 || t.spent[r] < t.spent[turn]) {
				turn = r
			}
		}
		if turn < 0 {
			return plan
		}
		i := lists[turn][0]
		plan, lists[turn] = append(plan, i), lists[turn][1:]
		t.spent[turn] += s.Items[i].Minutes
		left -= s.Items[i].Minutes
	}
}

func leastRecentFirst(items []planner.Item, round planner.Round) (list []int) {
	for i, it := range items {
		if round.Covers(it.StudyID, it.TopicID) {
			list = append(list, i)
		}
	}
	slices.SortStableFunc(list, func(a, b int) int { return cmp.Compare(items[a].LastDay, items[b].LastDay) })
	return list
}
