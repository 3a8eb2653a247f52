package planner

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/coach/coach/prep/item"
)

const week = 7

// WarmUpMinutes is the most that a goal asks for on its own day.
const WarmUpMinutes = 20

// askedShare is the part of a day for the reviews of items that interviews added and no goal covers.
const askedShare = 0.2

// overlongRestDays is how long a pass holds for an item that is longer than any day, such as a take-home task.
const overlongRestDays = 30

// A draft is a plan in the making.
type draft struct {
	search *JobSearch
	room   Room
	chosen []int          // indexes into the search's items
	has    []bool         // by index
	told   map[int64]bool // by id: its story is told today under another name
}

func (s *JobSearch) newDraft(room Room) *draft {
	d := &draft{search: s, room: room.clone(), has: make([]bool, len(s.Items)), told: map[int64]bool{}}
	for i := range s.Items {
		if s.Items[i].doneOn(s.Today) {
			d.tell(i)
		}
	}
	return d
}

func (d *draft) clone() *draft {
	return &draft{search: d.search, room: d.room.clone(), chosen: slices.Clone(d.chosen), has: slices.Clone(d.has), told: maps.Clone(d.told)}
}

func (d *draft) tell(i int) {
	for _, id := range d.search.SameStory[d.search.Items[i].ID] {
		d.told[id] = true
	}
}

// add takes, in order, each of the items that there is still room for, unless
// the day has its story already, or it would overrun the day and was passed lately.
func (d *draft) add(indexes ...int) {
	for _, i := range indexes {
		it := &d.search.Items[i]
		isResting := it.Streak > 0 && d.room.overruns(it.StudyID, it.Minutes) && it.Elapsed(d.search.Today) < overlongRestDays
		if !d.told[it.ID] && !isResting {
			d.addUrgent(i)
		}
	}
}

// addUrgent is add for items that cannot wait, even if a story is then told twice.
func (d *draft) addUrgent(indexes ...int) {
	for _, i := range indexes {
		if it := &d.search.Items[i]; !d.has[i] && d.room.Take(it.StudyID, it.Type, it.Minutes, 1) == 1 {
			d.chosen = append(d.chosen, i)
			d.has[i] = true
			d.tell(i)
		}
	}
}

// addGaps is addUrgent for items that cannot wait for a longer day, and so may overrun this one.
func (d *draft) addGaps(indexes []int) {
	tooLong := d.room.tooLong
	if d.room.isDay() {
		d.room.tooLong = d.room.whole
	}
	d.addUrgent(indexes...)
	d.room.tooLong = tooLong
}

// addShare adds some of the candidates, until the items of a kind have had a share of the day.
// It leaves an item of over half of the day, which would take far more than its share, day after day.
func (d *draft) addShare(candidates []int, share float64, isOfKind func(*Item) bool) {
	s, given := d.search, 0.0
	for i := range s.Items {
		if it := &s.Items[i]; (d.has[i] || it.doneOn(s.Today)) && isOfKind(it) {
			given += it.Minutes
		}
	}
	for _, i := range candidates {
		it := &s.Items[i]
		isOwed := given == 0 || given+it.Minutes/2 <= share*d.room.whole // or a short day might have none
		if !d.has[i] && isOwed && it.Minutes <= d.room.whole/2 && isOfKind(it) {
			d.add(i)
			if d.has[i] {
				given += it.Minutes
			}
		}
	}
}

// where returns the indexes of the items that are open today and pass a test.
func (s *JobSearch) where(test func(*Item) bool) (indexes []int) {
	for i := range s.Items {
		if it := &s.Items[i]; it.open(s.Today) && test(it) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// Plan returns what to study in the room given, in order, as indexes into
// s.Items. It may leave time unused, since what is secure is left alone.
func (s *JobSearch) Plan(room Room) []int {
	topics := s.topics()
	d := s.newDraft(room)
	if s.isRevisingDesigns() {
		d.room.designs += item.Design.DefaultMinutes()
	}

	d.addGaps(s.Gaps())
	d.add(s.warmUp(d.room)...)
	first := len(d.chosen)

	if !s.IsSample {
		d.addUrgent(s.cannotWait()...)
	}
	urgent := len(d.chosen)
	d.room.closeUnlessFresh()

	isUncovered := func(it *Item) bool { return topics[it.TopicID].weights == nil }
	uncovered := s.where(func(it *Item) bool { return isUncovered(it) && it.waiting(s.Today) })
	uncovered = s.sortedBy(uncovered, func(it *Item) float64 { return float64(it.Due) })
	if len(s.Goals) > 0 && s.Goals[0].Day == s.Today {
		uncovered = nil
	}
	// What one interview asked may come up in the next, though no round has it.
	d.addShare(uncovered, askedShare, func(it *Item) bool { return it.Asked && isUncovered(it) })
	d.add(s.unmetTopics(topics)...)
	d = s.addByValue(d, topics)
	forGoals := len(d.chosen)
	d.add(uncovered...) // in the time that is left

	// An item that is longer than any day has this one to itself.
	if long := slices.IndexFunc(d.chosen[urgent:], func(i int) bool { return d.room.overruns(s.Items[i].StudyID, s.Items[i].Minutes) }); long >= 0 {
		return append(d.chosen[:urgent], d.chosen[urgent+long])
	}
	s.interleave(d.chosen[first:forGoals])
	return d.chosen
}

// isRevisingDesigns reports whether the next goal is within a week and no design
// is new. Going over a design again is lighter work, so the day can have one more.
func (s *JobSearch) isRevisingDesigns() bool {
	if len(s.Goals) == 0 || s.Goals[0].Day == s.Today || s.Goals[0].Day > s.Today+week {
		return false
	}
	for i := range s.Items {
		if it := &s.Items[i]; it.New && it.Type == item.Design {
			return false
		}
	}
	return true
}

// Gaps returns the indexes of the gaps that may be in today's plan, the most pressing first.
func (s *JobSearch) Gaps() []int {
	gaps := s.where(func(it *Item) bool { return it.Gap })
	return s.sortedBy(gaps, func(it *Item) float64 { return float64(slices.Index(s.GapOrder, it.ID)) })
}

// Extra is [JobSearch.Plan] for a person who wants to go on, whatever is secure.
func (s *JobSearch) Extra(room Room) []int {
	d := s.newDraft(room)
	d.addUrgent(s.Plan(room)...)
	d.add(s.weakestFirst(s.where(func(*Item) bool { return true }))...)
	return d.chosen
}

// warmUp returns a short run over what today's interviews may ask, the least
// secure first. New items come last: that morning is too late to learn them.
func (s *JobSearch) warmUp(room Room) []int {
	var today Goal
	for _, goal := range s.Goals {
		if goal.Day == s.Today {
			today.Rounds = append(today.Rounds, goal.Rounds...)
		}
	}
	if len(today.Rounds) == 0 {
		return nil
	}
	minutes := float64(WarmUpMinutes)
	for i := range s.Items {
		if it := &s.Items[i]; it.doneOn(s.Today) && today.Covers(it.StudyID, it.TopicID) {
			minutes -= it.Minutes
		}
	}
	d := s.newDraft(room.Lasting(max(0, minutes)))
	d.add(s.weakestFirst(s.where(func(it *Item) bool {
		return today.Covers(it.StudyID, it.TopicID) && (it.waiting(s.Today) || it.recallOn(s.Today) < secure)
	}))...)
	return d.chosen
}

func (s *JobSearch) weakestFirst(indexes []int) []int {
	return s.sortedBy(indexes, func(it *Item) float64 { return it.recallOn(s.Today) })
}

// sortedBy sorts items by a key, with the new ones last and in their order.
func (s *JobSearch) sortedBy(indexes []int, key func(*Item) float64) []int {
	rank := make([]float64, len(s.Items))
	for _, i := range indexes {
		rank[i] = key(&s.Items[i])
		if s.Items[i].New {
			rank[i] = math.Inf(1)
		}
	}
	slices.SortStableFunc(indexes, func(a, b int) int { return cmp.Compare(rank[a], rank[b]) })
	return indexes
}

// addByValue fills the rest of a draft in order of value per minute.
func (s *JobSearch) addByValue(d *draft, topics map[int64]*topic) *draft {
	values := s.values(topics)
	var ranked []int
	perMinute := make([]float64, len(values))
	for i, value := range values {
		if value > 0 && !d.has[i] {
			ranked = append(ranked, i)
			perMinute[i] = value / s.Items[i].Minutes
		}
	}
	slices.SortFunc(ranked, func(a, b int) int { return cmp.Or(cmp.Compare(perMinute[b], perMinute[a]), a-b) })
	s.addNeglectedRounds(d, ranked, topics)
	total := func(d *draft) (sum float64) {
		for _, i := range d.chosen {
			sum += values[i]
		}
		return sum
	}

	greedy := d.clone()
	greedy.add(ranked...)
	// A few short items could crowd a long one out every day, and leave its time
	// to worse ones. So the best item that was passed over gets a try in front.
	for _, i := range ranked {
		if greedy.has[i] {
			continue
		}
		d.add(i)
		if d.has[i] {
			d.add(ranked...)
			if total(d) > total(greedy)*(1+rounding) {
				return d
			}
			break
		}
	}
	return greedy
}
