package prep

import (
	"fmt"

	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/prep/text"
)

// describeFit says in hours what a goal's rounds will cover and leave out, and what would fit.
func (s *situation) describeFit(goal Goal, fit planner.Fit) string {
	switch {
	case len(goal.Rounds) == 0:
		return "It has no rounds yet; give it the studies or topics that it will ask about."
	case fit.Items == 0:
		return "There is nothing to plan yet; add some subtopics, or resume any that are paused."
	}
	var empty []string
	for r, round := range fit.Rounds {
		if round.Items == 0 {
			empty = append(empty, quote(goal.Rounds[r].Name))
		}
	}
	if len(empty) == 0 {
		return s.describeCoverage(goal, fit)
	}
	return fmt.Sprintf("%s Nothing is planned for %s, where every item is paused or there is none.", s.describeCoverage(goal, fit), listWords(empty))
}

func (s *situation) describeCoverage(goal Goal, fit planner.Fit) string {
	switch {
	case goal.DaysLeft == 0:
		return fmt.Sprintf("The queue holds a warm-up of up to %s.", Duration(planner.WarmUpMinutes))
	case fit.Work.Items() == 0:
		return "The plan fits: everything has been seen, and nothing that is due is fading."
	}

	work := Duration(fit.Work.Minutes) + " of work (" + listCounts(counted{fit.Work.New, "%s new"}, counted{fit.Work.Reviews, "%s to refresh"}) + ")"
	if fit.Fits() {
		return fmt.Sprintf("The plan fits: %s covers %s.", s.describeLimit(goal, fit), work)
	}
	if s.Time.StudyDays(s.Today, goal.InterviewDate) == 0 {
		return fmt.Sprintf("The plan does not fit: there is %s, and no study day before the interview. Give one of those days some minutes.", work)
	}
	var leftOut, covered []string
	for r, round := range fit.Rounds {
		name := quote(goal.Rounds[r].Name)
		switch {
		case round.Items == 0:
		case round.Work.Items() == 0:
			covered = append(covered, name)
		case round.Fits():
			covered = append(covered, fmt.Sprintf("%s (%s)", name, Duration(round.Work.Minutes)))
		default:
			leftOut = append(leftOut, fmt.Sprintf("%s of %s (%s of %s)",
				Duration(round.LeftOut.Minutes), name, text.Number(round.LeftOut.Items()), text.Count(round.Work.Items(), "item")))
		}
	}
	limit := s.describeLimit(goal, fit)
	if s.countOf(goal) == 0 {
		limit += ", less some for reviews,"
	}
	said := fmt.Sprintf("The plan does not fit: of %s, %s leaves out about %s", work, limit, listWords(leftOut))
	if len(covered) > 0 {
		said += ", and covers " + listWords(covered)
	}
	hasTheHours := fit.Work.Minutes <= s.Time.MinutesBetween(s.Today, goal.InterviewDate)
	if most := planner.DesignMinutes(s.Time.LongestDay()); hasTheHours && fit.LeftOut.Designs > 0 && most < s.Time.LongestDay() {
		said += fmt.Sprintf(". Designs get at most %s of a day", Duration(most))
	}
	if fit.LeftOut.New == 0 {
		said += ". Only reviews are left out, and no new item"
	}
	return said + ". " + s.describeRemedy(goal, fit)
}

// describeLimit words the time that a goal's work has.
func (s *situation) describeLimit(goal Goal, fit planner.Fit) string {
	minutes := Duration(s.Time.LongestDay()) + " a day"
	if s.Time.Weekday != s.Time.Weekend {
		minutes = fmt.Sprintf("your time (%s on weekdays, %s at weekends)", Duration(s.Time.Weekday), Duration(s.Time.Weekend))
	}
	count := s.countOf(goal)
	if count == 0 {
		return minutes
	}
	items := fmt.Sprintf("%s a day (about %s)", text.Count(count, "item"), Duration(timeOfCount(count, fit)))
	if s.Time.HasMinutes() {
		return items + " within " + minutes
	}
	return items
}

// timeOfCount returns the minutes that so many of a goal's waiting items take.
func timeOfCount(count int, fit planner.Fit) float64 {
	return float64(min(count, fit.Work.Items())) * fit.Work.Minutes / float64(fit.Work.Items())
}

func (s *situation) describeRemedy(goal Goal, fit planner.Fit) string {
	count := s.countOf(goal)
	switch {
	case goal.NeededMinutes == 0:
		return "No day is long enough to fit it, so pause or drop some topics."
	case count > 0 && count < goal.Needed:
		return fmt.Sprintf("%s a day would fit (about %s).", text.Number(goal.Needed), Duration(timeOfCount(goal.Needed, fit)))
	case float64(goal.NeededMinutes) <= min(s.Time.Minutes(s.Today), s.Time.Minutes(goal.InterviewDate-1)) && len(s.Time.Counts) > 0:
		return fmt.Sprintf("%s minutes a day would fit, with no limit on a study's items.", text.Number(goal.NeededMinutes))
	}
	return fmt.Sprintf("%s minutes a day would fit.", text.Number(goal.NeededMinutes))
}
