package planner

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/coach/coach/prep/item"
)

const (
	// fading is the recall below which a review that is due counts as work.
	fading = 0.9
	// reviewShare is the part of its minutes that a goal which does not fit spends on
	// second looks, as measured in the simulation.
	reviewShare = 0.3
)

// Coverage compares the work in a round or a goal with the time for it. The work is
// one look at each item that is new, or is due and fading.
type Coverage struct {
	Items         int
	Work, LeftOut Work
}

// Work is some new items and due reviews, and the minutes that they take.
type Work struct {
	New, Reviews int
	Designs      int // of either kind
	Minutes      float64
}

// Items returns the number of both kinds.
func (w Work) Items() int { return w.New + w.Reviews }

// Fits reports whether there is time for all of the work.
func (c Coverage) Fits() bool { return c.LeftOut.Items() == 0 }

// A Fit is the coverage of a goal, and of each of its rounds.
type Fit struct {
	Coverage
	Rounds []Coverage
}

// A Survey is the work that is waiting, summed up once for all that is asked about it.
type Survey struct {
	*JobSearch
	topics  map[int64]*topic
	waiting []lot
}

// Survey sums up the search as it stands.
func (s *JobSearch) Survey() Survey {
	var work []int
	for i := range s.Items {
		if s.isWork(&s.Items[i]) {
			work = append(work, i)
		}
	}
	return Survey{s, s.topics(), s.lots(work)}
}

// Fits returns the fit of each goal. The goals share the days: an earlier one
// takes its time first, and what it covers is covered for the later ones too.
func (s Survey) Fits() []Fit {
	var fits []Fit
	for g, left := range s.leftOut(len(s.Goals), s.Time) {
		cover := func(rounds ...Round) Coverage {
			goal := Goal{Rounds: rounds}
			c := Coverage{Work: workIn(s.waiting, goal), LeftOut: workIn(left, goal)}
			for id, t := range s.topics {
				if goal.Covers(t.studyID, id) {
					c.Items += t.items
				}
			}
			return c
		}
		fit := Fit{Coverage: cover(s.Goals[g].Rounds...)}
		for _, round := range s.Goals[g].Rounds {
			fit.Rounds = append(fit.Rounds, cover(round))
		}
		fits = append(fits, fit)
	}
	return fits
}

// MostMinutes is the longest that a day can be.
const MostMinutes = 24 * 60

// NeededMinutes returns, for each goal, the minutes on every day that is not off
// at which it would fit. It is 0 if the goal has no work, or if no day is long enough.
func (s Survey) NeededMinutes() []int {
	const step = 5
	needed := make([]int, len(s.Goals))
	for g, goal := range s.Goals {
		longest := 0.0
		for _, l := range s.waiting {
			if goal.Covers(l.studyID, l.topicID) {
				longest = max(longest, l.minutes)
			}
		}
		least := int(math.Ceil(longest/step)) * step
		found := least + step*sort.Search((MostMinutes-least)/step+1, func(steps int) bool {
			minutes := float64(least + step*steps)
			t := Time{Weekday: minutes, Weekend: minutes, DaysOff: s.Time.DaysOff}
			return workIn(s.leftOut(g+1, t)[g], goal).Items() == 0
		})
		if found <= MostMinutes {
			needed[g] = found
		}
	}
	return needed
}

// ShortAt returns, for each goal, the minutes of its work that would be left out if
// the person used a share of each day's minutes. That is a mean, so no day is packed.
func (s Survey) ShortAt(share float64) []float64 {
	left := s.waiting
	minutes := make([]float64, len(left)) // of each lot, not yet covered
	for i, l := range left {
		minutes[i] = l.minutes * float64(len(l.indexes))
	}
	short := make([]float64, len(s.Goals))
	spent := 0.0
	for g, goal := range s.Goals {
		work := 0.0
		for i, l := range left {
			if goal.Covers(l.studyID, l.topicID) {
				work += minutes[i]
			}
		}
		covered := min(work, share*s.Time.MinutesBetween(s.Today, goal.Day)-spent)
		spent += covered
		short[g] = work - covered
		for i, l := range left {
			if work > 0 && goal.Covers(l.studyID, l.topicID) {
				minutes[i] *= short[g] / work
			}
		}
	}
	return short
}

// isWork reports whether an item needs a look before its goal. A review that is
// due but still well remembered does not, or yesterday's work would undo the fit.
func (s *JobSearch) isWork(it *Item) bool {
	return it.New || it.Due <= s.Today && (it.Streak == 0 || it.recallOn(s.Today) < fading)
}

func workIn(lots []lot, goal Goal) (w Work) {
	for _, l := range lots {
		if !goal.Covers(l.studyID, l.topicID) {
			continue
		}
		w.Minutes += l.minutes * float64(len(l.indexes))
		if l.itemType == item.Design {
			w.Designs += len(l.indexes)
		}
		if l.isNew {
			w.New += len(l.indexes)
		} else {
			w.Reviews += len(l.indexes)
		}
	}
	return w
}

// leftOut packs the waiting items into the days, and returns for each of the first
// so many goals the items that have had no place by its day.
func (s Survey) leftOut(goals int, t Time) (left [][]lot) {
	p := s.newPacking(s.waiting, t, s.Goals[:goals])
	for g, goal := range s.Goals[:goals] {
		days := s.daysUntil(goal.Day)
		trial := p.clone()
		trial.fill(goal, days)
		if workIn(trial.lots, goal).New == 0 {
			p = trial
		} else {
			p.fillByWeight(s.topics, g, designsApart(goal.Rounds, s.topics), days, t.timed)
		}
		left = append(left, slices.Clone(p.lots))
	}
	return left
}

// fillByWeight spends the first so many days roughly as plans would where time is
// short: on a share for each of a goal's rounds of long items, on one short item of each
// of its unmet topics, then by weight per minute, with time kept back for reviews.
func (p packing) fillByWeight(topics map[int64]*topic, goal int, rounds []Round, days int, timed func(studyID int64) bool) {
	var ranked []*lot
	rank := map[*lot]float64{}
	for i := range p.lots {
		l := &p.lots[i]
		if weights := topics[l.topicID].weights; weights != nil && slices.Max(weights[goal:]) > 0 {
			ranked = append(ranked, l)
			for _, weight := range weights[goal:] {
				rank[l] += weight / l.minutes
			}
		}
	}
	slices.SortStableFunc(ranked, func(a, b *lot) int { return cmp.Compare(rank[b], rank[a]) })

	reserved := reviewShare * minutesIn(p.days[:days])
	share := minutesIn(p.days[:days]) / float64(len(rounds))
	for _, round := range rounds {
		owed := min(share, minutesIn(p.days[:days])-reserved)
		for _, l := range ranked {
			if l.minutes >= longMinutes && round.Covers(l.studyID, l.topicID) {
				waiting := len(l.indexes)
				l.place(p.days[:days], int(owed/l.minutes))
				owed -= l.minutes * float64(waiting-len(l.indexes))
			}
		}
	}
	met := map[int64]bool{}
	for _, l := range ranked {
		if t := topics[l.topicID]; t.met == 0 && t.weights[goal] > 0 && l.minutes < longMinutes && !met[l.topicID] {
			l.place(p.days[:days], 1)
			met[l.topicID] = true
		}
	}
	for _, l := range ranked {
		most := len(l.indexes)
		if timed(l.studyID) {
			most = int(min(float64(most), max(0, minutesIn(p.days[:days])-reserved)/l.minutes))
		}
		l.place(p.days[:days], most)
	}
	for i := range p.days[:days] {
		p.days[i].minutes = 0 // so no later goal counts on them
	}
}

func minutesIn(days []Room) (minutes float64) {
	for _, room := range days {
		minutes += room.minutes
	}
	return minutes
}
