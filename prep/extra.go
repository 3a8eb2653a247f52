package prep

import (
	"cmp"
	"slices"

	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/sm2"
)

// extraMinutes is a sitting beyond the day's plan, unless the person says how long they have.
const extraMinutes = 20

// withExtra adds to a plan what is offered beyond the day's limits: a sitting for
// a person who asks for more, or the gaps of an interview that they have just had.
func (s *situation) withExtra(tx *Tx, p plan) (_ plan, err error) {
	isDone := p.total() == 0
	switch {
	case isDone && (s.filter.picksWork() || s.onlyGoal != nil):
		p.items, err = s.extraSitting(tx)
	case s.filter.Minutes == 0 && !s.isDayOff() && countGaps(p.items) == 0:
		var gaps []planner.Item
		gaps, err = s.todaysGaps(tx)
		p.items, p.gapsBeyond = append(gaps, p.items...), len(gaps)
	}
	p.extra = isDone && len(p.items) > 0
	return p, err
}

// extraRoom is a sitting that nobody timed. As a day of its own, it can hold one long item.
func (s *situation) extraRoom() planner.Room {
	return planner.Time{Weekday: extraMinutes, Weekend: extraMinutes}.Room(s.Today, planner.Done{})
}

// todaysGaps returns a sitting of the wanted gaps that an interview exposed today.
func (s *situation) todaysGaps(tx *Tx) (gaps []planner.Item, err error) {
	if len(s.GapOrder) == 0 {
		return nil, nil
	}
	exposed, err := tx.Store.ReopenedOn(s.Today)
	search, room := s.narrowed(), s.extraRoom()
	for _, it := range pick(search.Items, search.Gaps()) {
		if slices.Contains(exposed, it.ID) && room.Take(it.StudyID, it.Type, it.Minutes, 1) == 1 {
			gaps = append(gaps, it)
		}
	}
	return gaps, err
}

func countGaps(items []planner.Item) (gaps int) {
	for i := range items {
		if items[i].Gap {
			gaps++
		}
	}
	return gaps
}

// extraSitting returns more to study than the day's plan holds, whatever the limits.
func (s *situation) extraSitting(tx *Tx) ([]planner.Item, error) {
	room := s.extraRoom()
	if s.filter.Minutes > 0 {
		room = planner.RoomOf(s.filter.Minutes)
	}
	search := s.narrowed()
	if s.onlyGoal == nil {
		others, err := tx.Store.FirstCandidates(s.others(), sm2.LastDay, enoughFor(max(extraMinutes, s.filter.Minutes)))
		if err != nil {
			return nil, err
		}
		search.Items = append(search.Items, s.estimated(others)...)
	}
	if !s.filter.picksWork() {
		return pick(search.Items, search.Plan(room)), nil
	}
	if extra := search.Extra(room); len(extra) > 0 {
		return pick(search.Items, extra), nil
	}
	return s.secondTurns(search.Items, room), nil
}

// secondTurns returns the wanted items that were attempted once today, the failed
// ones first. So "only my stories" has an answer even if the plan held them all.
func (s *situation) secondTurns(items []planner.Item, room planner.Room) (again []planner.Item) {
	once := map[int64]bool{}
	for _, e := range s.efforts {
		if e.Attempts == 1 {
			once[e.SubtopicID] = true
		}
	}
	byStreak := func(a, b planner.Item) int { return cmp.Compare(a.Streak, b.Streak) }
	for _, it := range slices.SortedStableFunc(slices.Values(items), byStreak) {
		if once[it.ID] && !it.Unwanted && !it.Known && room.Take(it.StudyID, it.Type, it.Minutes, 1) == 1 {
			again = append(again, it)
		}
	}
	return again
}
