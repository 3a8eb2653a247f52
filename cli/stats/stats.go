// Package stats draws a progress report: [Draw] in a terminal, and [Page] as
// one HTML file. This file holds what the two have in common.
package stats

import (
	"fmt"
	"slices"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
)

// shades is the number of levels on the heat map, besides none.
const shades = 4

// A square is one day on the heat map.
type square struct {
	Day             sm2.Day
	Attempts, Level int
}

// A week is a column of the heat map, from Monday to Sunday or to today.
type week struct {
	Month string // set on the first week of a month
	Days  []square
}

// calendar lays out the last n weeks. Shades go by quartile, so that one long
// session does not wash out every other day.
func calendar(p prep.Progress, n int) []week {
	first := p.Today - sm2.Day((int(p.Today.Time().Weekday())+6)%7+7*(n-1))
	attempts := map[sm2.Day]int{}
	var counts []int
	for _, a := range p.Activity {
		if a.Date >= first {
			attempts[a.Date], counts = a.Attempts, append(counts, a.Attempts)
		}
	}
	slices.Sort(counts)

	weeks := make([]week, n)
	for day := first; day <= p.Today; day++ {
		w, s := &weeks[(day-first)/7], square{Day: day, Attempts: attempts[day]}
		if len(w.Days) == 0 && day.Time().Day() <= 7 {
			w.Month = day.Time().Format("Jan")
		}
		if s.Attempts > 0 {
			atMost, _ := slices.BinarySearch(counts, s.Attempts+1)
			s.Level = (shades*atMost + len(counts) - 1) / len(counts)
		}
		w.Days = append(w.Days, s)
	}
	return weeks
}

// peak is the tallest bar of the forecast, at least 1.
func peak(forecast []prep.Workload) int {
	most := 1
	for _, w := range forecast {
		most = max(most, w.Total())
	}
	return most
}

func title(p prep.Progress) string {
	if p.StudyName == "" {
		return "All studies"
	}
	return p.StudyName
}

// spansStudies reports whether a topic's name needs its study's beside it.
func spansStudies(p prep.Progress) bool {
	return slices.ContainsFunc(p.Topics, func(t prep.TopicStanding) bool { return t.StudyID != p.Topics[0].StudyID })
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

// recallLabel is an item's recall in a week, unless a gap or a fail says more.
func recallLabel(item prep.WeakItem) string {
	if item.Weakness != prep.WeaknessFading || item.RecallInAWeek == nil {
		return string(item.Weakness)
	}
	return percent(*item.RecallInAWeek)
}

func activityCaption(p prep.Progress) string {
	return fmt.Sprintf("%s, best streak %s", text.Count(p.Attempts, "attempt"), text.Count(p.LongestStreak, "day"))
}

func accuracyCaption(a *prep.RecallAccuracy) string {
	return fmt.Sprintf("predicted %s, observed %s, over %s", percent(a.Predicted), percent(a.Observed), text.Count(a.Reviews, "review"))
}
