package prep

import (
	"maps"
	"math"
	"slices"

	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// undatedDays is how far off a goal with no day to come is taken to be, when the person asks for it.
const undatedDays = 30

// A plan is what is left to study today, of what a filter selects.
type plan struct {
	items []planner.Item // in order
	// unlimited is the studies that have no goal and no limit. All that is waiting in them follows the items.
	unlimited        store.Selection
	unlimitedBacklog store.Backlog
	backlog          store.Backlog // of all that the filter selects
	hasOthers        bool          // the filter selects items that the situation has not read
	extra            bool          // the day's plan had nothing, and the items are beyond it
	gapsBeyond       int           // the first so many items are gaps that the day has no room for
}

func (p plan) total() int { return len(p.items) + p.unlimitedBacklog.Reviews + p.unlimitedBacklog.New }

func (p plan) minutes() (sum float64) {
	for _, it := range p.items {
		sum += it.Minutes
	}
	return sum
}

// plan works out the rest of today, within every limit that the person has set.
func (s *situation) plan(tx *Tx) (p plan, err error) {
	room := s.Time.Room(s.Today, s.Done)
	minutes := s.Time.Minutes(s.Today)
	allLimited := s.Time.HasMinutes() || s.isDayOff()
	switch {
	case s.filter.Minutes > 0:
		minutes, allLimited = s.filter.Minutes, true
		room = room.Lasting(minutes)
	case !allLimited && len(s.goalStudies) == 0:
		room = room.Lasting(math.Inf(1))
	}

	search := s.narrowed()
	p.backlog = backlogOf(search.Items, s.Today)
	if s.onlyGoal == nil {
		read := p.backlog.Subtopics
		others, err := s.readOthers(tx, &p, allLimited, minutes)
		if err != nil {
			return p, err
		}
		p.hasOthers = p.backlog.Subtopics > read
		search.Items = append(search.Items, others...)
	}
	p.items = pick(search.Items, search.Plan(room))
	return p, nil
}

// narrowed returns the search with the filter's goal, if it has one, as its only goal.
// It shares its items with the situation: append to them, but change none.
func (s *situation) narrowed() planner.JobSearch {
	search := s.JobSearch
	search.Items = slices.Clip(s.Items)
	search.IsSample = s.filter.TopicID != 0 || s.filter.Type != ""
	if goal := s.onlyGoal; goal != nil {
		search.Goals = []planner.Goal{{Day: s.Today + undatedDays, Rounds: plannerRounds(*goal)}}
		if i := slices.IndexFunc(s.coming, func(g store.Goal) bool { return g.ID == goal.ID }); i >= 0 {
			search.Goals = s.Goals[i : i+1]
		}
	}
	return search
}

// others selects what the filter does, of what the situation has not read.
func (s *situation) others() store.Selection {
	others := s.filter.selection()
	others.ExceptStudies = slices.Clone(s.goalStudies)
	others.ExceptSubtopics = convert(s.strays, func(it planner.Item) int64 { return it.ID })
	return others
}

// readOthers returns, from the studies with no goal, as many waiting items as the
// day could hold. It leaves those that have no limit to p.unlimited.
func (s *situation) readOthers(tx *Tx, p *plan, allLimited bool, minutes float64) (items []store.Candidate, err error) {
	uncounted := s.others()
	for _, studyID := range slices.Sorted(maps.Keys(s.Time.Counts)) {
		if slices.Contains(s.goalStudies, studyID) || s.filter.StudyID != 0 && s.filter.StudyID != studyID {
			continue
		}
		study := s.others()
		study.StudyID = studyID
		first, err := tx.Store.FirstCandidates(study, s.Today, s.Time.Counts[studyID])
		if err != nil {
			return nil, err
		}
		backlog, err := tx.Store.Backlog(study, s.Today)
		if err != nil {
			return nil, err
		}
		items = append(items, first...)
		p.backlog = p.backlog.Plus(backlog)
		uncounted.ExceptStudies = append(uncounted.ExceptStudies, studyID)
	}

	backlog, err := tx.Store.Backlog(uncounted, s.Today)
	if err != nil {
		return nil, err
	}
	p.backlog = p.backlog.Plus(backlog)
	if !allLimited {
		p.unlimited, p.unlimitedBacklog = uncounted, backlog
		return s.estimated(items), nil
	}
	if backlog.Reviews+backlog.New == 0 { // the query would walk through all of the goals' items to find nothing
		return s.estimated(items), nil
	}
	first, err := tx.Store.FirstCandidates(uncounted, s.Today, enoughFor(minutes))
	return s.estimated(append(items, first...)), err
}

// enoughFor returns how many items are enough to fill some minutes, even if they are quick facts.
func enoughFor(minutes float64) int { return 50 + int(4*minutes) }

// backlogOf counts the items that the filter wants.
func backlogOf(items []planner.Item, today sm2.Day) (b store.Backlog) {
	for i := range items {
		it := &items[i]
		switch {
		case it.Unwanted:
			continue
		case it.New:
			b.New++
		case it.Due <= today:
			b.Reviews++
		case b.NextDue == nil || it.Due < *b.NextDue:
			b.NextDue = &it.Due
		}
		b.Subtopics++
	}
	return b
}

func pick(items []planner.Item, indexes []int) []planner.Item {
	return convert(indexes, func(i int) planner.Item { return items[i] })
}

// DayPlan is how far today has got.
type DayPlan struct {
	Budget      *float64 `json:"budget_minutes"` // null if the day is not limited by minutes
	DoneMinutes float64  `json:"done_minutes"`
	LeftMinutes float64  `json:"left_minutes"`
	DoneItems   int      `json:"done_items"`
	LeftItems   int      `json:"left_items"`
	DayOff      bool     `json:"day_off,omitempty"`
}

// dayPlan sums up today's work, done and planned.
func (s *situation) dayPlan(p plan) DayPlan {
	day := DayPlan{LeftMinutes: tenths(p.minutes()), LeftItems: len(p.items), DayOff: s.isDayOff()}
	if s.Time.HasMinutes() || day.DayOff || slices.ContainsFunc(s.goalStudies, s.usesMinutes) {
		day.Budget = new(s.Time.Minutes(s.Today))
	}
	for _, e := range s.efforts {
		if day.Budget == nil || s.usesMinutes(e.StudyID) || s.Time.Counts[e.StudyID] > 0 {
			day.DoneItems++
			day.DoneMinutes += s.estimates.spent(e)
		}
	}
	day.DoneMinutes = tenths(day.DoneMinutes)
	return day
}
