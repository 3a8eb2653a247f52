package prep

import (
	"slices"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// gapDays is how long a gap leads the plan. After that it is an overdue review like any other.
const gapDays = 30

// The topics of the items that interviews add: their questions, and their gaps.
const (
	QuestionsTopic = "Asked in interviews"
	FeedbackTopic  = "Interview feedback"
)

// A situation is all that today's plan and the goals' fit follow from.
type situation struct {
	// JobSearch has the goals to come, every item of their studies, and the strays.
	planner.JobSearch
	goals        []store.Goal // all of them, by day
	coming       []store.Goal // as in JobSearch.Goals
	firstGoalDay sm2.Day      // when the earliest of those was set
	filter       Filter
	onlyGoal     *store.Goal // the filter's, if it has one

	goalStudies []int64        // the studies that are read whole
	strays      []planner.Item // the urgent items of other studies, and those that interviews added
	estimates   Estimates
	efforts     []store.Effort // today's
}

// IsComing reports whether a goal is still to be planned for.
func (tx *Tx) IsComing(g store.Goal) bool {
	return g.Outcome == "" && g.Day != nil && *g.Day >= tx.Today
}

func plannerRounds(g store.Goal) []planner.Round {
	return convert(g.Rounds, func(r store.Round) planner.Round { return r.Round })
}

// situation reads where the person stands. With no goal and no limit it reads almost nothing.
func (tx *Tx) situation(f Filter) (s *situation, err error) {
	s = &situation{Today: tx.Today, firstGoalDay: tx.Today}
	s.filter, err = tx.checkFilter(f)
	if err != nil {
		return nil, err
	}
	s.goals, err = tx.Store.Goals()
	if err != nil {
		return nil, err
	}
	s.Time, err = tx.studyTime()
	if err != nil {
		return nil, err
	}
	s.estimates, err = tx.Estimates()
	if err != nil {
		return nil, err
	}
	for _, goal := range s.goals {
		if tx.IsComing(goal) {
			s.coming = append(s.coming, goal)
			s.firstGoalDay = min(s.firstGoalDay, tx.Calendar.Day(goal.CreatedAt.Time()))
			s.Goals = append(s.Goals, planner.Goal{Day: *goal.Day, Rounds: plannerRounds(goal)})
			if err := s.readStudies(tx, goal); err != nil {
				return nil, err
			}
		}
	}
	if f.GoalID != 0 {
		goal, err := tx.LiveGoal(f.GoalID)
		if err != nil {
			return nil, err
		}
		s.onlyGoal = &goal
		if err := s.readStudies(tx, goal); err != nil {
			return nil, err
		}
	}
	if err := s.readUrgent(tx); err != nil {
		return nil, err
	}
	if err := s.readAsked(tx); err != nil {
		return nil, err
	}
	s.Items = append(s.Items, s.strays...)
	s.markUnwanted()
	if !s.hasLimits() {
		return s, nil
	}
	s.SameStory, err = tx.Store.StoryPairs()
	if err != nil {
		return nil, err
	}
	return s, s.readToday(tx)
}

// markUnwanted marks the items that the filter leaves out.
func (s *situation) markUnwanted() {
	goal := s.onlyGoal
	// Today's interview may be the one that has just been held.
	isNext := goal != nil && slices.ContainsFunc(s.coming, func(g store.Goal) bool { return g.ID == goal.ID }) &&
		!slices.ContainsFunc(s.Goals, func(g planner.Goal) bool { return s.Today < g.Day && g.Day < *goal.Day })
	for i := range s.Items {
		it := &s.Items[i]
		// What the last interview exposed may come up in the next, whatever its rounds.
		inGoal := goal == nil || goal.Covers(it.StudyID, it.TopicID) || it.Gap && isNext
		it.Unwanted = !inGoal || !s.filter.selects(it)
	}
}

// hasLimits reports whether anything bounds a day's work.
func (s *situation) hasLimits() bool {
	return len(s.goalStudies) > 0 || s.Time.HasMinutes() || len(s.Time.Counts) > 0 || s.isDayOff()
}

func (s *situation) isDayOff() bool { return s.Time.Minutes(s.Today) == 0 }

// readStudies adds the items of a goal's studies.
func (s *situation) readStudies(tx *Tx, goal store.Goal) error {
	for _, round := range goal.Rounds {
		if slices.Contains(s.goalStudies, round.StudyID) {
			continue
		}
		candidates, err := tx.Store.Candidates(store.Selection{StudyID: round.StudyID})
		if err != nil {
			return err
		}
		s.goalStudies = append(s.goalStudies, round.StudyID)
		if s.Items == nil { // spares a copy
			s.Items = s.estimated(candidates)
		} else {
			s.Items = append(s.Items, s.estimated(candidates)...)
		}
	}
	return nil
}

// estimated gives candidates their estimated minutes.
func (s *situation) estimated(candidates []store.Candidate) []planner.Item {
	for i := range candidates {
		c := &candidates[i]
		c.Minutes = s.estimates.Minutes(c.ID, c.Type, c.Minutes)
	}
	return candidates
}

// readUrgent finds, in any study, the gaps and the items whose schedule cannot be
// trusted because they were attempted while the clock was ahead. Both are due today.
func (s *situation) readUrgent(tx *Tx) error {
	gaps, err := tx.Store.OpenGaps(tx.Today-gapDays, tx.Today)
	if err != nil {
		return err
	}
	misdated, err := tx.Store.AttemptedAfter(lastPlausibleDay(tx.Today))
	if err != nil || len(gaps)+len(misdated) == 0 {
		return err
	}
	for i := range gaps {
		gaps[i].Gap = true
		s.GapOrder = append(s.GapOrder, gaps[i].ID)
	}
	urgent := map[int64]planner.Item{}
	for _, it := range s.estimated(append(gaps, misdated...)) {
		if _, twice := urgent[it.ID]; twice {
			continue
		}
		urgent[it.ID] = it
		if !slices.Contains(s.goalStudies, it.StudyID) {
			s.strays = append(s.strays, dueNow(it, tx.Today))
		}
	}
	for i := range s.Items {
		it := &s.Items[i]
		it.Gap = urgent[it.ID].Gap
		if it.LastDay > lastPlausibleDay(tx.Today) {
			*it = dueNow(*it, tx.Today)
		}
	}
	return nil
}

// readAsked finds, in any study, the reviews of items that recent interviews added.
func (s *situation) readAsked(tx *Tx) error {
	if len(s.Goals) == 0 {
		return nil
	}
	since := store.Unix(tx.Now.Time().AddDate(0, 0, -gapDays).Unix())
	asked, err := tx.Store.ReviewsInTopics(text.Key(QuestionsTopic), text.Key(FeedbackTopic), since, tx.Today)
	for _, it := range s.estimated(asked) {
		read := s.strays
		if slices.Contains(s.goalStudies, it.StudyID) {
			read = s.Items
		}
		if i := slices.IndexFunc(read, func(other planner.Item) bool { return other.ID == it.ID }); i >= 0 {
			read[i].Asked = true
			continue
		}
		it.Asked = true
		s.strays = append(s.strays, it)
	}
	return err
}

// lastPlausibleDay is the latest day that an attempt made by now can have, even before a flight west.
func lastPlausibleDay(today sm2.Day) sm2.Day { return today + 1 }

// dueNow returns an urgent item as due today at the latest, and last seen before today.
func dueNow(it planner.Item, today sm2.Day) planner.Item {
	it.Due = min(it.Due, today)
	it.LastDay = min(it.LastDay, today-1)
	return it
}

// readToday reads the work done today.
func (s *situation) readToday(tx *Tx) (err error) {
	s.efforts, err = tx.Store.Efforts(tx.Today, tx.Today, false)
	s.Done = planner.Done{Counts: map[int64]int{}}
	for _, e := range s.efforts {
		s.Done.Counts[e.StudyID]++
		if s.usesMinutes(e.StudyID) {
			s.Done.Minutes += s.estimates.spent(e)
			if e.Type == item.Design {
				s.Done.Designs += s.estimates.spent(e)
			}
		}
	}
	return err
}

// usesMinutes reports whether work on a study comes out of the day's minutes.
// Where the person has set none, only the goals' studies have any.
func (s *situation) usesMinutes(studyID int64) bool {
	return s.Time.HasMinutes() || s.Time.Counts[studyID] == 0 && slices.Contains(s.goalStudies, studyID)
}
