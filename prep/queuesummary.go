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

// describeQueue says what is in the queue or why nothing is. outlook says how the next goal stands.
func (s *situation) describeQueue(q Queue, p plan, outlook string) string {
	switch {
	case s.onlyGoal != nil && len(s.onlyGoal.Rounds) == 0 && q.Total == 0:
		return fmt.Sprintf("The goal %s has no rounds yet, so there is nothing to plan for it.", quote(s.onlyGoal.Name))
	case q.Subtopics == 0:
		return "There is nothing to study yet. " + string(AddMaterial)
	case p.backlog.Subtopics == 0 && s.filter.Type == "" && s.filter.TopicID == 0 && s.onlyGoal == nil:
		return "Everything here is paused; resume some of it to go on."
	case p.backlog.Subtopics == 0:
		return "No subtopic matches, or all that do are paused."
	case q.Total == 0:
		return sentences(s.describeEmpty(q, p, outlook)...)
	}
	return sentences(s.describeWork(q, p), s.describeTooLong(p), outlook)
}

func (s *situation) describeWork(q Queue, p plan) string {
	if !s.hasLimits() && s.filter.Minutes == 0 && !p.extra {
		return sentences(fmt.Sprintf("%s due: %s and %s new.", text.Number(q.Total), text.Count(q.Reviews, "review"), text.Number(q.New)), describeGaps(p))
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
		said = append(said, fmt.Sprintf("%s %s, about %s: %s.", text.Count(len(p.items), "item"), when, Duration(p.minutes()), kinds), describeGaps(p))
	}
	if waiting := p.total() - len(p.items); waiting > 0 {
		lead := "After that"
		if len(p.items) == 0 {
			lead = "Nothing is planned for now; apart from the plan"
		}
		said = append(said, fmt.Sprintf("%s, studies with no goal or limit have %s due and %s new.",
			lead, text.Count(p.unlimitedBacklog.Reviews, "review"), text.Number(p.unlimitedBacklog.New)))
	}
	if q.StillDue > 0 && !p.extra && len(s.Goals) == 0 { // with a goal, many reviews are rightly left
		said = append(said, fmt.Sprintf("That leaves %s for later.", text.Count(q.StillDue, "due review")))
	}
	return sentences(said...)
}

func describeGaps(p plan) string {
	gaps := countGaps(p.items)
	switch {
	case gaps == 0:
		return ""
	case p.gapsBeyond > 0:
		return fmt.Sprintf("It starts with %s from today's interview, past today's limit; any that is left leads the next day's plan.", text.Count(gaps, "gap"))
	}
	return fmt.Sprintf("It starts with %s from interviews.", text.Count(gaps, "gap"))
}

func (s *situation) describeTooLong(p plan) string {
	for _, it := range p.items {
		const format = "One item takes about %s, longer than %s (%s): run over, or spread it over two sittings."
		switch today := s.Time.Minutes(s.Today); {
		case !s.usesMinutes(it.StudyID), s.filter.Minutes > 0:
		case it.Minutes > s.Time.LongestDay():
			return fmt.Sprintf(format, Duration(it.Minutes), "any of your days", Duration(s.Time.LongestDay()))
		case it.Minutes > today && it.Gap && !p.extra:
			return fmt.Sprintf(format, Duration(it.Minutes), "today", Duration(today))
		}
	}
	return ""
}

// describeEmpty says why there is nothing more today.
func (s *situation) describeEmpty(q Queue, p plan, outlook string) []string {
	waiting := ""
	if p.backlog.Reviews+p.backlog.New > 0 {
		due := "%s reviews still due"
		if p.backlog.Reviews == 1 {
			due = "%s review still due"
		}
		waiting = "Later days have " + listCounts(counted{p.backlog.Reviews, due}, counted{p.backlog.New, "%s new"}) + "."
	}
	spent := s.spentCount()
	switch {
	case s.filter.Minutes > 0 && waiting != "":
		return []string{fmt.Sprintf("Nothing that is waiting fits in %s.", Duration(s.filter.Minutes)), waiting}
	case s.filter.Minutes > 0:
		return []string{fmt.Sprintf("Nothing is due, and all that fits in %s has had its turn today or is marked as known.", Duration(s.filter.Minutes))}
	case s.filter.picksWork():
		return []string{"Nothing is due: all that matches has had its turn today or is marked as known."}
	case s.isDayOff():
		return []string{"Today is a day off.", waiting, outlook, string(AskForMore)}
	case waiting != "" && spent > 0:
		return []string{
			fmt.Sprintf("You are done for today: the budget of %s is spent (daily_reviews).", text.Number(spent)),
			waiting, outlook, string(AskForMore),
		}
	case waiting != "" && q.Day != nil && q.Day.DoneItems == 0:
		return []string{"Nothing that is waiting has a place in today's plan.", waiting, outlook, string(AskForMore)}
	case waiting != "" && q.Day != nil:
		return []string{
			fmt.Sprintf("You are done for today, after %s.", Duration(q.Day.DoneMinutes)), waiting, outlook, string(AskForMore),
		}
	case s.nextGoal() >= 0:
		return []string{"You are done for today: nothing is due, and the rest is secure or was seen just lately.", outlook}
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
	return (s.filter.GoalID == 0 || s.filter.GoalID == g.ID) && (s.filter.StudyID == 0 || g.HasRoundIn(s.filter.StudyID))
}

// nextGoal returns the index in s.coming of the nearest goal that the filter concerns, or -1.
func (s *situation) nextGoal() int { return slices.IndexFunc(s.coming, s.concerns) }

// describeNextGoal says when the next interview is, and before the day's first item warns if it does not fit.
func (s *situation) describeNextGoal(tx *Tx, p plan) (string, error) {
	g := s.nextGoal()
	if g < 0 {
		return "", nil
	}
	daysLeft := int(s.Goals[g].Day - s.Today)
	when := fmt.Sprintf("The interview for %s is %s", quote(s.coming[g].Name), text.InDays(daysLeft))
	switch {
	case len(s.efforts) > 0 || s.filter.picksWork() || daysLeft == 0 && (len(p.items) == 0 || p.extra):
		return when + ".", nil
	case daysLeft == 0 && p.minutes() > planner.WarmUpMinutes:
		return fmt.Sprintf("%s: warm up for %s, and leave the rest until after it.", when, Duration(planner.WarmUpMinutes)), nil
	case daysLeft == 0:
		return when + ", so the plan is a short warm-up.", nil
	}

	survey := s.Survey()
	fit := survey.Fits()[g]
	if fit.LeftOut.New > 0 {
		return fmt.Sprintf("%s, and does not fit: about %s of its %s will not be seen even once.",
			when, text.Number(fit.LeftOut.New), text.Count(fit.Items, "item")), nil
	}
	if !fit.Fits() {
		return when + ".", nil
	}
	pace, err := s.pace(tx, survey)
	if pace != nil && !pace.fits(g, fit) {
		return fmt.Sprintf("%s; it fits, but not at the pace really kept (%s a day).", when, Duration(pace.minutes)), err
	}
	return when + ".", err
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
	g := slices.IndexFunc(goals, func(g store.Goal) bool { return tx.IsComing(g) && g.Covers(before.StudyID, before.TopicID) })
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
