package prep

import (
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
	r := replay{tx: tx, state: sub.State}
	r.state.Schedule, err = store.Unpack(*voided.Saved)
	if err != nil {
		return err
	}
	r.adjustments, err = tx.Store.Adjustments(sub.ID, voided.At)
	if err != nil {
		return err
	}
	later, err := tx.Store.AttemptsAfter(voided)
	if err != nil {
		return err
	}

	r.count(voided, -1)
	if replacement != nil {
		r.count(*replacement, +1)
	}
	for _, attempt := range later {
		if err := r.attempt(attempt); err != nil {
			return err
		}
	}
	r.adjustBefore(r.state.AdjustedAt + 1)

	if err := tx.Store.SaveState(sub.ID, r.state); err != nil || !r.touchedPrediction {
		return err
	}
	return tx.Recalibrate()
}

// A replay is a subtopic's state part of the way through its two logs.
type replay struct {
	tx                *Tx
	state             store.State
	adjustments       []store.Adjustment // still to be applied
	touchedPrediction bool
}

// attempt applies an attempt again, and stores what it now follows and did.
func (r *replay) attempt(a store.Attempt) error {
	r.adjustBefore(a.At)
	r.count(a, -1)
	r.state.Schedule, _ = apply(r.state.Schedule, &a)
	r.count(a, +1)
	return r.tx.Store.SaveOutcome(a)
}

func (r *replay) adjustBefore(at store.Unix) {
	for len(r.adjustments) > 0 && r.adjustments[0].At < at {
		r.state.Schedule = Adjusted(r.state.Schedule, r.adjustments[0].Action, r.adjustments[0].Day)
		r.adjustments = r.adjustments[1:]
	}
}

// count adds an attempt to the subtopic's and the owner's totals, or with -1 takes it out.
func (r *replay) count(a store.Attempt, by int) {
	r.state.Tally(a, by)
	if a.Predicted != nil {
		r.tx.Store.Owner.Reviews += by
		r.touchedPrediction = true
	}
}
