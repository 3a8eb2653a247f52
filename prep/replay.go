package prep

import (
	"slices"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/sm2"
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

// LogOn is [Tx.Log] for an attempt that may have been made on an earlier day. It goes
// last among that day's, and the schedule becomes what it would have been. Before an
// attempt from another product the schedule is unknown, so there it is logged as made now.
func (tx *Tx) LogOn(day sm2.Day, in AttemptInput) (int64, error) {
	if day >= tx.Today {
		logged, err := tx.Log(in)
		return logged.AttemptID, err
	}
	attempt, err := in.check()
	if err != nil {
		return 0, err
	}
	sub, err := tx.LiveSubtopic(in.SubtopicID)
	if err != nil {
		return 0, err
	}
	attempt.Day, attempt.At = day, store.Unix(tx.Calendar.Midday(day).Unix())
	later, err := tx.placeOnItsDay(&attempt, sub.Schedule)
	if err != nil {
		return 0, err
	}
	if attempt.Saved == nil {
		return tx.LogOn(tx.Today, in)
	}

	attempt.ID, err = tx.Store.InsertAttempt(attempt)
	if err != nil {
		return 0, err
	}
	return attempt.ID, tx.replay(sub, *attempt.Saved, nil, &attempt, append([]Event{{Attempt: &attempt}}, later...))
}

// placeOnItsDay moves an attempt after the other events of its day, gives it the
// schedule that stood then if that is known, and returns the events of later days.
func (tx *Tx) placeOnItsDay(a *store.Attempt, now store.Schedule) (later []Event, err error) {
	attempts, err := tx.Store.Attempts(a.SubtopicID, store.Range{Limit: Everything})
	if err != nil {
		return nil, err
	}
	slices.Reverse(attempts)
	adjustments, err := tx.Store.Adjustments(a.SubtopicID, 0)
	later = inOrder(attempts, adjustments)
	for len(later) > 0 && (later[0].Day() <= a.Day || later[0].at() <= a.At) {
		a.At = max(a.At, later[0].at()+1)
		later = later[1:]
	}
	a.Saved = new(now.Pack())
	if len(later) > 0 {
		a.Saved = *later[0].Saved()
	}
	return later, err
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
	later, err := tx.eventsAfter(voided)
	if err != nil {
		return err
	}
	return tx.replay(sub, *voided.Saved, &voided, replacement, later)
}

// replay applies events to a packed schedule, and stores the result as the subtopic's state.
// voided and added, which may be nil, are the attempts that its totals do not reflect yet.
func (tx *Tx) replay(sub store.Subtopic, from string, voided, added *store.Attempt, events []Event) (err error) {
	state := sub.State
	state.Schedule, err = store.Unpack(from)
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
	if voided != nil {
		state.Tally(*voided, -1)
		count(voided, -1)
	}
	if added != nil {
		state.Tally(*added, +1)
		count(added, +1)
	}
	for _, e := range events {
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
func (tx *Tx) eventsAfter(a store.Attempt) ([]Event, error) {
	attempts, err := tx.Store.AttemptsAfter(a)
	if err != nil {
		return nil, err
	}
	adjustments, err := tx.Store.Adjustments(a.SubtopicID, a.At)
	return inOrder(attempts, adjustments), err
}

// inOrder joins a subtopic's two logs, each of which is oldest first.
func inOrder(attempts []store.Attempt, adjustments []store.Adjustment) (events []Event) {
	for i := range attempts {
		events = append(events, Event{Attempt: &attempts[i]})
	}
	for i := range adjustments {
		events = append(events, Event{Adjustment: &adjustments[i]})
	}
	slices.SortStableFunc(events, CompareEvents)
	return events
}
