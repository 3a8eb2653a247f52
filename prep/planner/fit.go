package planner

import "github.com/coach/coach/sm2"

// A Load is the work that a study holds today.
type Load struct {
	New  int // never attempted
	Due  int // reviews due today or earlier
	Done int // distinct items attempted today
}

// A Fit compares the work waiting with the reviews that the budget allows.
type Fit struct {
	Today   int // reviews left in today's budget
	Spare   int // reviews left after one look at each new or due item; negative if they do not fit
	LeftOut int // new items that the plan will never reach
	Needed  int // the smallest budget at which Spare is not negative
}

// Fit says whether every new or due item can have a look before the
// interview.
func (g Goal) Fit(load Load, today sm2.Day) Fit {
	work, days := load.New+load.Due, g.studyDays(today)
	left := max(0, g.Budget-load.Done)
	capacity := left + g.Budget*(days-1)

	needed := ceilDiv(work+load.Done, days)
	switch {
	case work == 0:
		needed = 0
	case days > 1:
		// Going over the budget today takes nothing from the other days.
		needed = min(needed, ceilDiv(work, days-1))
	}
	return Fit{Today: left, Spare: capacity - work, LeftOut: max(0, load.New-capacity), Needed: needed}
}
