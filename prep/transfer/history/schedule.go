package history

import (
	"cmp"
	"slices"

	"github.com/coach/coach/store"
)

// chooseSchedule returns an item's schedule after a merge. A replay alone would
// not do, since a schedule may have begun in another product.
//
// A side that has seen every event keeps its schedule as it is. Otherwise the
// replay gives the recall model its state, and the side that has the last event
// gives the SM-2 fields. Where both sides qualify, every machine chooses alike.
func chooseSchedule(events []event, replayed store.Schedule, ours, theirs History) store.Schedule {
	oursSeen, theirsSeen := seenBy(ours, events, event.oursDiffer), seenBy(theirs, events, event.theirsDiffer)
	// Another product has nothing to add to an item that was worked on here, unless it has new attempts.
	workedOnHere := ours.Schedule != nil && (len(events) > 0 || !ours.Schedule.New)
	if theirs.Foreign && workedOnHere && oursSeen >= theirsSeen {
		theirsSeen = seenNone
	}
	best := max(oursSeen, theirsSeen)
	if best == seenNone {
		return replayed
	}

	var candidates []store.Schedule
	offer := func(s store.Schedule, whole bool) {
		if !whole {
			s = withSM2(replayed, s)
		}
		candidates = append(candidates, s)
	}
	if oursSeen == best {
		offer(*ours.Schedule, best == seenAll)
	}
	if theirsSeen == best {
		// A script may have changed the file's attempts, and left its schedule.
		consistent := !theirs.Foreign && theirs.Schedule.LastAt == replayed.LastAt
		offer(*theirs.Schedule, best == seenAll && consistent)
	}
	return slices.MinFunc(candidates, compareSchedules)
}

// seen says how much of the merged history one side's schedule rests on.
type seen int

const (
	seenNone seen = iota
	seenLast      // the last event that it counts is the last that counts
	seenAll
)

// seenBy judges a side, where differs says at which events its history is not the merged one.
func seenBy(side History, events []event, differs func(event) bool) seen {
	if side.Schedule == nil {
		return seenNone
	}
	if !slices.ContainsFunc(events, differs) {
		return seenAll
	}
	for _, e := range slices.Backward(events) {
		if differs(e) {
			break
		}
		if e.counts() {
			return seenLast
		}
	}
	return seenNone
}

// withSM2 returns what a replay knows of the events, with what one side made of them.
func withSM2(replayed, side store.Schedule) store.Schedule {
	replayed.Ease, replayed.Interval, replayed.Streak, replayed.Due = side.Ease, side.Interval, side.Streak, side.Due
	replayed.Mastery = cmp.Or(side.Mastery, replayed.Mastery)
	replayed.New = replayed.New && side.New
	return replayed
}

// compareSchedules puts a review before a new item, and then the one that is due sooner first.
func compareSchedules(a, b store.Schedule) int {
	switch {
	case a.New == b.New:
		return cmp.Or(cmp.Compare(a.Due, b.Due), cmp.Compare(a.Pack(), b.Pack()))
	case b.New:
		return -1
	}
	return +1
}
