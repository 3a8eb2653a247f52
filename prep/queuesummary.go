package prep

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// AskForMore is how to study beyond the day's plan.
const AskForMore fault.Step = "To go on today, ask for a number of minutes."

// describeQueue says what is in the queue or why nothing is, and how the next goal stands.
func (s *situation) describeQueue(q Queue, p plan) string {
	switch {
	case s.onlyGoal != nil && len(s.onlyGoal.Rounds) == 0 && q.Total == 0:
		return fmt.Sprintf("The goal %s has no rounds yet, so there is nothing to plan for it.", quote(s.onlyGoal.Name))
	case q.Subtopics == 0:
		return "There is nothing to study yet; add some subtopics to begin."
	case p.backlog.Subtopics == 0 && s.filter.Type == "" && s.filter.TopicID == 0 && s.onlyGoal == nil:
		return "Everything here is paused; resume some of it to go on."
	case p.backlog.Subtopics == 0:
		return "No subtopic matches, or all that do are paused."
	case q.Total == 0:
		return sentences(s.describeEmpty(q, p)...)
	}
	return sentences(s.describeWork(q, p), describeGaps(p), s.describeTooLong(p), s.describeNextGoal(p))
}

func (s *situation) describeWork(q Queue, p plan) string {
	if !s.hasLimits() && s.filter.Minutes == 0 && !p.extra {
		return fmt.Sprintf("%s due: %s and %s new.", text.Number(q.Total), text.Count(q.Reviews, "review"), text.Number(q.New))
	}
	var said []string
	if len(p.items) > 0 {
		planned := backlogOf(p.items, s.Today)
		kinds := listCounts(counted{planned.Reviews, "%s due"}, counted{planned.New, "%s new"}, counted{q.Ahead, "%s ahead of schedule"})
		when := "to study today"
		switch {
		case p.extra:
			when = "beyond today's plan"
		case s.filter.Minutes > 0:
			when = "for the next " + Duration(s.filter.Minutes)
		case q.Day.DoneItems > 0:
			when = "left today"
		}
		said = append(said, fmt.Sprintf("%s %s, about %s: %s.", text.Count(len(p.items), "item"), when, Duration(p.minutes()), kinds))
	}
	if waiting := p.total() - len(p.items); waiting > 0 {
		lead := "After that"
		if len(p.items) == 0 {
			lead = "Nothing is planned for now; apart from the plan"
		}
		said = append(said, fmt.Sprintf("%s, studies with no goal or limit have %s due and %s new.",
			lead, text.Count(p.unlimitedBacklog.Reviews, "review"), text.Number(p.unlimitedBacklog.New)))
	}
	if q.StillDue > 0 && !p.extra {
		said = append(said, fmt.Sprintf("That leaves %s for later.", text.Count(q.StillDue, "due review")))
	}
	return sentences(said...)
}

func describeGaps(p plan) string {
	gaps := 0
	for _, it := range p.items {
		if it.Gap {
			gaps++
		}
	}
	if gaps == 0 {
		return ""
	}
	return fmt.Sprintf("It starts with %s from interviews.", text.Count(gaps, "gap"))
}

func (s *situation) describeTooLong(p plan) string {
	for _, it := range p.items {
		if it.Minutes > s.Time.LongestDay() && s.usesMinutes(it.StudyID) && s.filter.Minutes == 0 {
			return fmt.Sprintf("One item takes about %s, longer than any of your days (%s): run over, or spread it over two sittings.",
				Duration(it.Minutes), Duration(s.Time.LongestDay()))
		}
	}
	return ""
}

// describeEmpty says why there is nothing more today.
func (s *situation) describeEmpty(q Queue, p plan) []string {
	waiting := ""
	if p.backlog.Reviews+p.backlog.New > 0 {
		waiting = fmt.Sprintf("%s still due and %s new.", text.Count(p.backlog.Reviews, "review"), text.Number(p.backlog.New))
	}
	spent := s.spentCount()
	switch {
	case s.filter.Minutes > 0 && waiting != "":
		return []string{fmt.Sprintf("Nothing that is waiting fits in %s.", Duration(s.filter.Minutes)), waiting}
	case s.isDayOff() && !s.filter.picksWork():
		return []string{"Today is a day off.", waiting, s.describeNextGoal(p), string(AskForMore)}
	case waiting != "" && spent > 0:
		return []string{
			fmt.Sprintf("You are done for today: the budget of %s is spent (daily_reviews).", text.Number(spent)),
			waiting, s.describeNextGoal(p), string(AskForMore),
		}
	case waiting != "" && q.Day != nil:
		return []string{
			fmt.Sprintf("You are done for today, after %s.", Duration(q.Day.DoneMinutes)), waiting, s.describeNextGoal(p), string(AskForMore),
		}
	case s.nextGoal() >= 0:
		return []string{"You are done for today: nothing is due, and the rest is secure or was seen just lately.", s.describeNextGoal(p)}
	case p.backlog.NextDue == nil:
		return []string{"Nothing is due."}
	}
	return []string{fmt.Sprintf("Nothing is due; the next review is %s (%s).", text.InDays(int(*p.backlog.NextDue-s.Today)), p.backlog.NextDue)}
}

// spentCount returns the items a day of the filter's studies that have had them all today.
func (s *situation) spentCount() (spent int) {
	for studyID, count := range s.Time.Counts {
		if s.Done.Counts[studyID] >= count && (s.filter.StudyID == 0 || s.filter.StudyID == studyID) {
			spent += count
		}
	}
	return spent
}

// concerns reports whether a goal has to do with what the filter selects.
func (s *situation) concerns(g store.Goal) bool {
	return (s.filter.GoalID == 0 || s.filter.GoalID == g.ID) && (s.filter.StudyID == 0 || hasRoundIn(g, s.filter.StudyID))
}

// nextGoal returns the index in s.coming of the nearest goal that the filter concerns, or -1.
func (s *situation) nextGoal() int { return slices.IndexFunc(s.coming, s.concerns) }

// describeNextGoal says when the next interview is, and in short whether it fits.
func (s *situation) describeNextGoal(p plan) string {
	g := s.nextGoal()
	if g < 0 {
		return ""
	}
	goal := s.Goals[g]
	when := fmt.Sprintf("The interview for %s is %s", quote(s.coming[g].Name), text.InDays(int(goal.Day-s.Today)))
	if goal.Day == s.Today {
		if slices.ContainsFunc(p.items, func(it planner.Item) bool { return goal.Covers(it.StudyID, it.TopicID) }) {
			return when + ", so the plan starts with a short warm-up."
		}
		return when + "."
	}
	fits := s.Fits()
	if !fits[g].Fits() {
		return fmt.Sprintf("%s, and does not fit: at least %s of its %s will be left out.",
			when, Duration(fits[g].LeftOut.Minutes), Duration(fits[g].Work.Minutes))
	}
	if pace, known := s.pace(); known && s.ShortAt(pace)[g] > 0 {
		return fmt.Sprintf("%s; it fits, but not at the pace of the last days (%s a day).", when, Duration(pace))
	}
	return when + "."
}

// planNote returns a sentence to follow an attempt's summary where SM-2's
// answer alone would mislead, because a plan and not the schedule picks the
// item. before is the subtopic as it was.
func (tx *Tx) planNote(before store.Subtopic, outcome sm2.Outcome, due sm2.Day) (string, error) {
	ahead := outcome == sm2.TooSoon && before.LastDay < tx.Today
	if !ahead && due <= tx.Today+1 {
		return "", nil
	}
	goals, err := tx.Store.Goals()
	g := slices.IndexFunc(goals, func(g store.Goal) bool { return tx.IsComing(g) && covers(g, before.StudyID, before.TopicID) })
	if g < 0 {
		return "", err
	}
	day := *goals[g].Day
	switch {
	case ahead:
		return fmt.Sprintf(" It still counts in the plan for the interview %s, and strengthens recall.", text.InDays(int(day-tx.Today))), err
	case due >= day && day > tx.Today+1:
		return fmt.Sprintf(" The plan for the interview %s may bring it back sooner.", text.InDays(int(day-tx.Today))), err
	}
	return "", err
}

// sentences joins those that are not empty.
func sentences(said ...string) string {
	return strings.Join(slices.DeleteFunc(said, func(s string) bool { return s == "" }), " ")
}

// A counted is a number and a format that words it.
type counted struct {
	n      int
	format string
}

// listCounts words the counts that are not 0: "3 due and 1 new".
func listCounts(counts ...counted) string {
	var words []string
	for _, c := range counts {
		if c.n > 0 {
			words = append(words, fmt.Sprintf(c.format, text.Number(c.n)))
		}
	}
	return listWords(words)
}

// listWords joins words as a sentence does: "a, b and c".
func listWords(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}
