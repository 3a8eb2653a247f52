package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
)

// Title says what a report covers.
func Title(p prep.Progress) string {
	switch {
	case p.GoalName != "" && p.StudyName != "" && p.GoalName != p.StudyName:
		return p.StudyName + " for " + p.GoalName
	case p.GoalName != "":
		return p.GoalName
	case p.StudyName != "":
		return p.StudyName
	}
	return "All studies"
}

// Place says where an item is, with its study unless the report is of that one.
func Place(p prep.Progress, item prep.NamedItem) string {
	if p.StudyID != 0 {
		return item.TopicName
	}
	return item.StudyName + " › " + item.TopicName
}

// Percent writes a share from 0 to 1.
func Percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

// Weakness is an item's recall, unless that is not why it is weak.
func Weakness(item prep.WeakItem) string {
	if item.Weakness != prep.WeaknessFading || item.Recall == nil || *item.Recall >= prep.FadingRecall {
		return string(item.Weakness)
	}
	return Percent(*item.Recall)
}

// NotesOnce is an item's last notes, unless the list of the weakest has them already.
func NotesOnce(p prep.Progress, item prep.WeakItem) string {
	if slices.ContainsFunc(p.Weakest, func(weak prep.WeakItem) bool { return weak.SubtopicID == item.SubtopicID }) {
		return ""
	}
	return item.LastNotes
}

// DayShare is how much of today's work is done, so 1 when none is left.
func DayShare(day prep.DayPlan) float64 {
	if day.DoneMinutes == 0 {
		return 0
	}
	return day.DoneMinutes / (day.DoneMinutes + day.LeftMinutes)
}

// AtRisk reports whether a goal's work does not fit, in the time set or at the pace really kept.
func AtRisk(g prep.GoalProgress) bool { return !g.Fits || g.FitsAtPace != nil && !*g.FitsAtPace }

// Coverage says how much of a round's work the days until its interview hold.
func Coverage(r prep.RoundProgress) string {
	switch {
	case r.Items == 0:
		return "no items"
	case r.Hours == 0:
		return "nothing left to do"
	case r.Fits:
		return "covers all " + prep.Duration(60*r.Hours)
	}
	return "covers " + prep.Duration(60*r.CoveredHours) + " of " + prep.Duration(60*r.Hours)
}

// ActivityCaption sums up the calendar, and says if it is wider than the report.
func ActivityCaption(p prep.Progress) string {
	caption := fmt.Sprintf("%s, best streak %s", text.Count(p.Attempts, "attempt"), text.Count(p.LongestStreak, "day"))
	if p.GoalID != 0 && p.StudyID == 0 {
		caption += ", in all studies"
	}
	return caption
}

// Minutes is the height of a day in the forecast.
func Minutes(w prep.Workload) int { return int(math.Ceil(w.Minutes)) }

// Peak is the tallest day of the forecast, at least 1.
func Peak(forecast []prep.Workload) int {
	most := 1
	for _, w := range forecast {
		most = max(most, Minutes(w))
	}
	return most
}

// Compact writes a number of minutes in at most three characters, as hours if it must.
func Compact(minutes int) string {
	switch hours := (minutes + 30) / 60; {
	case minutes < 1000:
		return strconv.Itoa(minutes)
	case hours < 100:
		return strconv.Itoa(hours) + "h"
	}
	return "+++"
}
