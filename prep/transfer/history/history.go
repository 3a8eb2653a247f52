// Package history joins an item's attempts and adjustments with those that a file has of it.
//
// Both are logs that only grow, so the result is their union, and an undo on
// either side holds. Start at [NewMerger].
package history

import (
	"cmp"
	"slices"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/transfer/spool"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// History is what one side knows of an item's past.
type History struct {
	// Each log is in the order in which it was written. An entry whose Saved
	// points to "" can be undone, and is given its saved schedule by replay.
	Attempts    []store.WholeAttempt
	Adjustments []store.WholeAdjustment

	Schedule *store.Schedule // what that side made of them; nil if it does not say

	// Grades is the score that each interview gives the item once both copies of it are
	// joined, or 0 for none. It is by the interview's id, and need not have them all.
	Grades map[int64]int

	// Foreign marks another product's history. It has no predictions, and of its
	// schedule only the SM-2 fields count; a mastery of 0 is worked out by replay.
	Foreign bool
}

// A Merger merges histories within one transaction. [Merger.Finish] must follow the last,
// and [Merger.Close] must be called whatever happens.
type Merger struct {
	IDs      IDs            // what becomes of the ids that the file gave its attempts
	Added    int            // attempts
	Regraded map[int64]bool // the items that both sides had graded in one interview

	tx *prep.Tx

	// New entries wait here, so that those of all items are stored in the order in which they were written.
	attempts    []waitingAttempt
	spool       spool.Spool
	adjustments []*store.WholeAdjustment
	states      []store.NewState
	waiting     map[int64]bool // the items that they belong to

	changed bool // whether the recall model may have other predictions to fit
}

// waitingAttempt is what it takes to put a spooled attempt in order. No more stays in memory, so that a million import in under 256 MiB.
type waitingAttempt struct {
	id    int64
	at    store.Unix
	place spool.Place
}

// NewMerger returns a merger that gives every attempt a new id.
func NewMerger(tx *prep.Tx) *Merger {
	return &Merger{Regraded: map[int64]bool{}, tx: tx, waiting: map[int64]bool{}}
}

// Close frees the temporary file of a large merge.
func (m *Merger) Close() { m.spool.Close() }

// Day dates another product's attempt by the owner's calendar, and never after today.
func (m *Merger) Day(at store.Unix) sm2.Day { return min(m.tx.Calendar.Day(at.Time()), m.tx.Today) }

// Add gives an item that has no state yet its history and its state.
func (m *Merger) Add(subtopicID int64, theirs History) error {
	events, _ := settleGrades(union(History{}, theirs), theirs.Grades)
	state, err := m.join(subtopicID, events, History{}, theirs)
	if err != nil {
		return err
	}
	m.states, m.waiting[subtopicID] = append(m.states, store.NewState{SubtopicID: subtopicID, State: state}), true
	return nil
}

// Merge joins a history with an item's own, and reports whether that changed anything.
func (m *Merger) Merge(subtopicID int64, theirs History) (changed bool, err error) {
	ours, before, err := m.Load(subtopicID)
	if err != nil {
		return false, err
	}
	events, regraded := settleGrades(union(ours, theirs), theirs.Grades)
	if regraded {
		m.Regraded[subtopicID] = true
	}
	state, err := m.join(subtopicID, events, ours, theirs)
	if err != nil {
		return false, err
	}
	if state == before && !slices.ContainsFunc(events, event.isNews) {
		return false, nil
	}
	m.changed = true
	return true, m.tx.Store.SaveState(subtopicID, state)
}

// Load returns an item's history and state, with all that has been merged into them so far.
func (m *Merger) Load(subtopicID int64) (h History, state store.State, err error) {
	if m.waiting[subtopicID] {
		if err := m.flush(); err != nil {
			return h, state, err
		}
	}
	state, err = m.tx.Store.WholeState(subtopicID)
	if err != nil {
		return h, state, err
	}
	h.Schedule = new(state.Schedule)
	h.Attempts, err = m.tx.Store.WholeAttempts(subtopicID)
	if err != nil {
		return h, state, err
	}
	h.Adjustments, err = m.tx.Store.WholeAdjustments(subtopicID)
	return h, state, err
}

// join stores what is new in the events, and returns the state that they lead to.
func (m *Merger) join(subtopicID int64, events []event, ours, theirs History) (store.State, error) {
	state := replay(events, theirs.Foreign, m.tx.Today)
	state.Schedule = chooseSchedule(events, state.Schedule, ours, theirs)
	for _, e := range events {
		var err error
		if e.stored {
			err = m.update(e)
		} else {
			err = m.enqueue(subtopicID, e)
		}
		if err != nil {
			return state, err
		}
	}
	return state, nil
}

func (m *Merger) enqueue(subtopicID int64, e event) error {
	m.waiting[subtopicID] = true
	if e.Adjustment != nil {
		e.Adjustment.SubtopicID = subtopicID
		m.adjustments = append(m.adjustments, &store.WholeAdjustment{Adjustment: *e.Adjustment, UID: e.UID, Void: e.void})
		return nil
	}
	e.Attempt.SubtopicID, e.Attempt.Void = subtopicID, e.void
	m.changed = m.changed || e.Attempt.Predicted != nil
	place, err := m.spool.Add(&store.WholeAttempt{Attempt: *e.Attempt, UID: e.UID})
	if err != nil {
		return err
	}
	m.attempts = append(m.attempts, waitingAttempt{e.Attempt.ID, e.At, place})
	return nil
}

// update stores what the merge did to an entry that was here already.
func (m *Merger) update(e event) error {
	switch undone := e.ours && e.void; {
	case undone && e.Attempt != nil:
		return m.tx.Store.Void(e.Attempt.ID)
	case undone:
		return m.tx.Store.VoidAdjustment(e.Adjustment.ID)
	case e.revised:
		return m.tx.SaveRedone(e.Event)
	}
	return nil
}

// flush stores the entries that are waiting: in the order of the file's ids, or without those in that of time.
func (m *Merger) flush() error {
	if err := m.tx.Store.AddStates(m.states); err != nil {
		return err
	}
	slices.SortFunc(m.attempts, func(a, b waitingAttempt) int {
		return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.at, b.at), cmp.Compare(a.place, b.place))
	})
	ids, err := m.IDs.For(m.tx.Store, store.Attempts)
	if err != nil {
		return err
	}
	err = m.tx.Store.AddAttempts(len(m.attempts), func(i int) (store.WholeAttempt, error) {
		a, err := m.spool.Get(m.attempts[i].place)
		a.ID = ids.Next(a.ID)
		if m.IDs == NewIDs {
			a.ID = 0
		}
		return a, err
	})
	if err != nil {
		return err
	}

	slices.SortStableFunc(m.adjustments, func(a, b *store.WholeAdjustment) int { return cmp.Compare(a.ID, b.ID) })
	ids, err = m.IDs.For(m.tx.Store, store.Adjustments)
	if err != nil {
		return err
	}
	for _, a := range m.adjustments {
		a.ID = ids.Next(a.ID)
		if err := m.tx.Store.AddAdjustment(a); err != nil {
			return err
		}
	}

	m.Added += len(m.attempts)
	m.attempts, m.adjustments, m.states = nil, nil, nil
	clear(m.waiting)
	return nil
}

// Finish stores the new attempts, and fits the recall model to them.
func (m *Merger) Finish() error {
	if err := m.flush(); err != nil || !m.changed {
		return err
	}
	predicted, err := m.tx.Store.CountPredicted()
	if err != nil {
		return err
	}
	m.tx.Store.Owner.Reviews = predicted
	return m.tx.Recalibrate()
}
