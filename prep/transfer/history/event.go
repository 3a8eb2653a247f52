package history

import (
	"cmp"
	"slices"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// An event is an attempt or an adjustment in the union of two histories.
type event struct {
	Key
	prep.Event

	stored       bool // it is in the database already
	ours, theirs bool // that side has it, and has not undone it
	void         bool // either side has undone it
	revised      bool // the replay has changed what it records of the state before it
}

// isNews reports whether the file has added the event, or undone it.
func (e event) isNews() bool { return !e.stored || e.ours && e.void }

// oursDiffer reports whether we have left out an event that counts, or counted one that does not.
func (e event) oursDiffer() bool { return e.ours != e.counts() }

// theirsDiffer is the same for the file.
func (e event) theirsDiffer() bool { return e.theirs != e.counts() }

func (e event) counts() bool { return !e.void }

// Key is equal for two copies of one attempt or adjustment.
type Key struct {
	At     store.Unix
	Action store.Action // empty for an attempt
	UID    int64
	Score  int

	// An attempt without a uid is known by its text too.
	Notes, Question string
}

// AttemptKey returns the key of an attempt.
func AttemptKey(a *store.WholeAttempt) Key {
	key := Key{At: a.At, UID: a.UID, Score: a.Score}
	if a.UID == 0 {
		key.Notes, key.Question = a.Notes, a.Question
	}
	return key
}

// AdjustmentKey returns the key of an adjustment.
func AdjustmentKey(a *store.WholeAdjustment) Key { return Key{At: a.At, Action: a.Action, UID: a.UID} }

func (h History) events() []event {
	events := make([]event, 0, len(h.Attempts)+len(h.Adjustments))
	for i := range h.Attempts {
		a := &h.Attempts[i]
		events = append(events, event{Key: AttemptKey(a), Attempt: &a.Attempt, void: a.Void})
	}
	for i := range h.Adjustments {
		a := &h.Adjustments[i]
		events = append(events, event{Key: AdjustmentKey(a), Adjustment: &a.Adjustment, void: a.Void})
	}
	return events
}

// union lists the events of both sides once each, in the order in which they happened.
func union(ours, theirs History) []event {
	events := slices.Grow(ours.events(), len(theirs.Attempts))
	unpaired := make(map[Key][]int, len(events)) // five equal scores in one second are five attempts
	for i := range events {
		e := &events[i]
		e.stored, e.ours = true, !e.void
		unpaired[e.Key] = append(unpaired[e.Key], i)
	}
	for _, e := range theirs.events() {
		e.theirs = !e.void
		twins := unpaired[e.Key]
		if len(twins) == 0 {
			events = append(events, e)
			continue
		}
		twin := &events[twins[0]]
		twin.theirs, twin.void = e.theirs, twin.void || e.void
		unpaired[e.Key] = twins[1:]
	}
	slices.SortStableFunc(events, compareEvents)
	return events
}

func compareEvents(a, b event) int {
	return cmp.Or(prep.CompareEvents(a.Event, b.Event), cmp.Compare(a.UID, b.UID))
}

// replay returns the state that the events lead to. An event records the state
// before it, for undo. Where the side that wrote that saw another past, replay rewrites it.
func replay(events []event, foreign bool, today sm2.Day) store.State {
	state := store.State{Schedule: store.NewSchedule(today)}
	begun := false
	oursStale, theirsStale := false, foreign
	for i := range events {
		e := &events[i]
		if e.counts() {
			if !begun {
				state.Schedule, begun = store.NewSchedule(e.Day()), true
			}
			e.revised = e.stored && oursStale || !e.stored && (theirsStale || !e.theirs) // a regraded attempt is from neither side
			state = e.apply(state)
		} else if e.awaitsReplay() {
			*e.Saved() = nil
		}
		oursStale = oursStale || e.oursDiffer()
		theirsStale = theirsStale || e.theirsDiffer()
	}
	return state
}

// apply returns the state after the event. It also brings up to date what the event records, if that is due.
func (e *event) apply(state store.State) store.State {
	if e.revised {
		return e.Redo(state)
	}
	if e.awaitsReplay() {
		*e.Saved() = new(state.Pack())
	}
	return e.Apply(state)
}

// awaitsReplay reports whether the file has left the saved schedule for the replay to give.
func (e *event) awaitsReplay() bool {
	saved := *e.Saved()
	return saved != nil && *saved == ""
}
