package prep

import (
	"slices"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/store"
)

// Void makes an attempt count nowhere, wherever it is in its subtopic's
// history. The schedule becomes what it would have been without it.
func (tx *Tx) Void(attemptID int64) error {
	old, err := tx.attempt(attemptID)
	if err != nil || old.Void {
		return err
	}
	if err := tx.Store.Void(old.ID); err != nil {
		return err
	}
	return tx.replayFrom(old, nil)
}

// Rescore voids an attempt and logs the input in its place in the history: on
// the same subtopic, at the same time and in the same interview. It returns the new id.
func (tx *Tx) Rescore(attemptID int64, in AttemptInput) (int64, error) {
	old, err := tx.attempt(attemptID)
	if err != nil {
		return 0, err
	}
	if old.Void {
		return 0, fault.New(fault.Conflict, "Attempt %d was undone, so it cannot be corrected.", old.ID).Then("Log a new one.")
	}
	in.SubtopicID, in.InterviewID = old.SubtopicID, old.InterviewID
	corrected, err := in.check()
	if err != nil {
		return 0, err
	}
	corrected.At, corrected.Day = old.At, old.Day
	corrected.Saved, corrected.Practice, corrected.Predicted = old.Saved, old.Practice, old.Predicted // until the replay

	if err := tx.Store.Void(old.ID); err != nil {
		return 0, err
	}
	corrected.ID, err = tx.Store.InsertAttempt(corrected)
	if err != nil {
		return 0, err
	}
	return corrected.ID, tx.replayFrom(old, &corrected)
}

// replayFrom works out a subtopic's state again after an attempt was voided and
// perhaps replaced. It starts at the schedule saved with the voided attempt,
// and applies the attempts and adjustments that have followed.
func (tx *Tx) replayFrom(voided store.Attempt, replacement *store.Attempt) error {
	sub, err := tx.LiveSubtopic(voided.SubtopicID)
	if err != nil {
		return err
	}
	if voided.Saved == nil {
		return fault.New(fault.Conflict, "The latest attempt on %s was imported from another product, so the state before it is unknown.", quote(sub.Name)).
			Then("Log a new attempt to correct its schedule.")
	}
	state := sub.State
	state.Schedule, err = store.Unpack(*voided.Saved)
	if err != nil {
		return err
	}
	later, err := tx.eventsAfter(voided)
	if err != nil {
		return err
	}

	// count adds an attempt's prediction to the owner's total, or with -1 takes it out.
	refit := false
	count := func(a *store.Attempt, by int) {
		if a != nil && a.Predicted != nil {
			tx.Store.Owner.Reviews += by
			refit = true
		}
	}
	state.Tally(voided, -1)
	count(&voided, -1)
	if replacement != nil {
		state.Tally(*replacement, +1)
		count(replacement, +1)
	}
	for _, e := range later {
		if e.Attempt != nil {
			state.Tally(*e.Attempt, -1)
		}
		count(e.Attempt, -1)
		state = e.Redo(state)
		count(e.Attempt, +1)
		if err := tx.SaveRedone(e); err != nil {
			return err
		}
	}
	if err := tx.Store.SaveState(sub.ID, state); err != nil || !refit {
		return err
	}
	return tx.Recalibrate()
}

// eventsAfter lists what has followed an attempt on its subtopic, in the order of a replay.
func (tx *Tx) eventsAfter(a store.Attempt) (events []Event, err error) {
	attempts, err := tx.Store.AttemptsAfter(a)
	if err != nil {
		return nil, err
	}
	adjustments, err := tx.Store.Adjustments(a.SubtopicID, a.At)
	for i := range attempts {
		events = append(events, Event{Attempt: &attempts[i]})
	}
	for i := range adjustments {
		events = append(events, Event{Adjustment: &adjustments[i]})
	}
	slices.SortStableFunc(events, CompareEvents)
	return events, err
}
