// Package planner decides what to study each day before an interview.
//
// Start at [Goal.Plan]. [Goal.Fit] says whether the work fits the days left.
// The package is pure and keeps nothing between calls: a plan follows from the
// items' present state, so a missed day or a changed date needs no repair.
package planner

import (
	"cmp"
	"slices"

	"github.com/coach/coach/prep/recall"
	"github.com/coach/coach/sm2"
)

// These were chosen by simulation; see docs/planning.md.
const (
	// pace is the percentage of the days left over which new items are spread.
	pace = 60
	// finalDays is the last stretch, in which only the gain of a review counts.
	finalDays = 3
	// overshoot aims past the interview, which favours memories that last.
	overshoot = 3
	// patience is the weight of tomorrow's gain, which a review today gives up.
	patience = 0.85
)

// A Goal is an interview day and the number of distinct items to study each
// day until then.
type Goal struct {
	Interview sm2.Day
	Budget    int
}

// An Item is what the planner knows of one subtopic.
type Item struct {
	sm2.State
	Memory recall.Memory
	New    bool // never attempted, and no interview's gap
}

// A claim is why an item wants a place today, in the order they are shown.
type claim int

const (
	gap claim = iota
	failed
	due
	isNew
	ahead
	done
)

func (it Item) claim(today sm2.Day) claim {
	switch {
	case it.New:
		return isNew
	case it.Streak == 0 && it.Due <= today && !it.dueAfterFail():
		return gap
	case it.LastDay >= today:
		return done
	case it.Streak == 0:
		return failed
	case it.Due <= today:
		return due
	default:
		return ahead
	}
}

// dueAfterFail tells a fail from an interview's gap, which also ends a streak.
func (it Item) dueAfterFail() bool {
	return it.Memory.Stability > 0 && it.LastDay == it.FailedOn && it.Due == it.FailedOn+1
}

// studyDays counts the days left to study, today included. The interview day
// itself is not counted on, but offers a warm-up once it has come.
func (g Goal) studyDays(today sm2.Day) int { return max(1, int(g.Interview-today)) }

// Plan returns what is left to do today, in order, as indexes into items, which
// must be in creation order. Items already attempted today use up the budget.
func (g Goal) Plan(items []Item, today sm2.Day) []int {
	var waiting [done + 1][]int
	for i, it := range items {
		k := it.claim(today)
		waiting[k] = append(waiting[k], i)
	}

	var plan []int
	room := max(0, g.Budget-len(waiting[done]))
	take := func(from []int, n int) (rest []int) {
		n = max(0, min(n, len(from), room))
		plan, room = append(plan, from[:n]...), room-n
		return from[n:]
	}
	takeBest := func(from []int) {
		if room > 0 {
			take(g.Rank(items, from, today), room)
		}
	}

	days, newItems := g.studyDays(today), waiting[isNew]
	cannotWait := max(0, len(newItems)-g.Budget*(days-1))
	paced := ceilDiv(100*len(newItems), pace*days)

	take(waiting[gap], room)
	newItems = take(newItems, cannotWait)
	if days > finalDays {
		takeBest(waiting[failed])
		newItems = take(newItems, paced-cannotWait)
		takeBest(waiting[due])
		take(newItems, room)
		takeBest(waiting[ahead])
	} else {
		take(newItems, room)
		takeBest(slices.Concat(waiting[failed], waiting[due], waiting[ahead]))
	}

	slices.SortStableFunc(plan, func(a, b int) int {
		return cmp.Compare(items[a].claim(today), items[b].claim(today))
	})
	return plan
}

// Rank orders indexes of attempted items by how much a review today, rather
// than tomorrow, adds to recall at the interview. Ties go by index.
func (g Goal) Rank(items []Item, indexes []int, today sm2.Day) []int {
	worth := make([]float64, len(items))
	for _, i := range indexes {
		worth[i] = g.gain(items[i], today)
		if g.studyDays(today) > 1 {
			worth[i] -= patience * g.gain(items[i], today+1)
		}
	}
	slices.SortFunc(indexes, func(a, b int) int {
		return cmp.Or(cmp.Compare(worth[b], worth[a]), cmp.Compare(a, b))
	})
	return indexes
}

// gain is the expected rise in recall, just after the interview, from one more
// review on the given day.
func (g Goal) gain(it Item, day sm2.Day) float64 {
	const pass, fail = 4, 1
	elapsed, toGo := int(day-it.LastDay), int(g.Interview+overshoot-day)
	r := it.Memory.Recall(elapsed)
	reviewed := r*it.Memory.Review(pass, elapsed).Recall(toGo) + (1-r)*it.Memory.Review(fail, elapsed).Recall(toGo)
	return reviewed - it.Memory.Recall(elapsed+toGo)
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
