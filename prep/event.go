package prep

import (
	"cmp"

	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// An Event is an entry in one of a subtopic's two logs, so one of its fields is nil.
// Correcting an attempt and merging two machines' logs both replay events.
type Event struct {
	Attempt    *store.Attempt
	Adjustment *store.Adjustment
}

// CompareEvents gives the order of a replay: by time, and at one instant attempts first.
func CompareEvents(a, b Event) int {
	switch {
	case a.at() != b.at():
		return cmp.Compare(a.at(), b.at())
	case a.Attempt != nil && b.Attempt == nil:
		return -1
	case a.Attempt == nil && b.Attempt != nil:
		return +1
	}
	return 0
}

// Apply returns the state after the event, and leaves the event as it is.
func (e Event) Apply(state store.State) store.State {
	if e.Adjustment != nil {
		state.Schedule = Adjusted(state.Schedule, e.Adjustment.Action, e.Adjustment.Day)
		state.AdjustedAt = e.Adjustment.At
		return state
	}
	state.Schedule, _, _ = Step(state.Schedule, e.Attempt.Score, e.Attempt.Day, e.Attempt.At)
	state.Tally(*e.Attempt, +1)
	return state
}

// Redo is [Event.Apply] for an event whose past has changed. It rewrites what
// the event records of the schedule before it, and of its own effect.
func (e Event) Redo(state store.State) store.State {
	undoable := *e.Saved() != nil
	if undoable {
		*e.Saved() = new(state.Pack())
	}
	if e.Attempt == nil {
		return e.Apply(state)
	}
	var outcome sm2.Outcome
	state.Schedule, outcome, e.Attempt.Predicted = Step(state.Schedule, e.Attempt.Score, e.Attempt.Day, e.Attempt.At)
	e.Attempt.Practice = outcome.Practice() && undoable // another product's attempts all counted there
	state.Tally(*e.Attempt, +1)
	return state
}

// Saved points to the packed schedule that undoing the event restores. That is nil for another product's attempt.
func (e Event) Saved() **string {
	if e.Attempt != nil {
		return &e.Attempt.Saved
	}
	return &e.Adjustment.Saved
}

// Day returns the event's study day.
func (e Event) Day() sm2.Day {
	if e.Attempt != nil {
		return e.Attempt.Day
	}
	return e.Adjustment.Day
}

func (e Event) at() store.Unix {
	if e.Attempt != nil {
		return e.Attempt.At
	}
	return e.Adjustment.At
}

// SaveRedone stores what [Event.Redo] has rewritten.
func (tx *Tx) SaveRedone(e Event) error {
	if e.Attempt != nil {
		return tx.Store.SaveOutcome(*e.Attempt)
	}
	return tx.Store.SaveAdjustmentOutcome(*e.Adjustment)
}
