package prep

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// UndoInput names the attempt to undo, or the subtopic whose latest it is. With
// neither, it is the attempt logged last.
type UndoInput struct {
	SubtopicID int64 `json:"subtopic_id,omitempty" doc:"Default: the subtopic logged last"`
	AttemptID  int64 `json:"attempt_id,omitempty" doc:"From log_attempt; makes the call safe to repeat"`
}

// Undone is a voided attempt and the schedule that is back in force.
type Undone struct {
	Summary    string `json:"summary"`
	AttemptID  int64  `json:"attempt_id"`
	SubtopicID int64  `json:"subtopic_id"`
	Score      int    `json:"score"`
	Schedule
}

// UndoAttempt voids an attempt, and restores the schedule that its subtopic would have without it.
func (s *Service) UndoAttempt(ctx context.Context, in UndoInput) (Undone, error) {
	return Write(ctx, s, func(tx *Tx) (Undone, error) { return tx.Undo(in) })
}

// Undo is [Service.UndoAttempt] as part of a larger transaction. An attempt
// that is named and was undone before is left as it is.
func (tx *Tx) Undo(in UndoInput) (Undone, error) {
	attempt, err := tx.attemptToUndo(in)
	if err != nil {
		return Undone{}, err
	}
	if !attempt.Void {
		if err := tx.undoMiss(attempt); err != nil {
			return Undone{}, err
		}
		if err := tx.Void(attempt.ID); err != nil {
			return Undone{}, err
		}
	}
	sub, err := tx.LiveSubtopic(attempt.SubtopicID)
	if err != nil {
		return Undone{}, err
	}

	what := fmt.Sprintf("%d logged for %s on %s", attempt.Score, quote(sub.Name), attempt.Day)
	summary := fmt.Sprintf("Undid the %s; next review: %s.", what, text.InDays(max(0, int(sub.Due-tx.Today))))
	if attempt.Void {
		summary = fmt.Sprintf("The %s was undone already; nothing was changed.", what)
	}
	return Undone{Summary: summary, AttemptID: attempt.ID, SubtopicID: sub.ID, Score: attempt.Score, Schedule: tx.schedule(sub.Schedule)}, nil
}

// undoMiss takes back the reopening that is logged with a fail in a real interview.
func (tx *Tx) undoMiss(attempt store.Attempt) error {
	if attempt.InterviewID == nil || attempt.Score >= sm2.PassScore {
		return nil
	}
	source, err := tx.Store.InterviewSource(*attempt.InterviewID)
	if err != nil || source != store.SourceReal {
		return err
	}
	since, err := tx.Store.Adjustments(attempt.SubtopicID, attempt.At)
	if err != nil || len(since) != 1 || since[0].Action != store.Reopen || since[0].Saved == nil {
		return err
	}
	return tx.UndoReopen(attempt.SubtopicID)
}

func (tx *Tx) attemptToUndo(in UndoInput) (store.Attempt, error) {
	switch {
	case in.AttemptID == 0 && in.SubtopicID == 0:
		return tx.lastLogged()
	case in.AttemptID == 0:
		return tx.latestAttempt(in.SubtopicID)
	}
	attempt, err := tx.attempt(in.AttemptID)
	switch {
	case err != nil:
		return attempt, err
	case in.SubtopicID != 0 && in.SubtopicID != attempt.SubtopicID:
		return attempt, fault.New(fault.Invalid, "Attempt %d is on subtopic %d, not %d.", attempt.ID, attempt.SubtopicID, in.SubtopicID).
			Then("Give only the attempt's id.")
	case attempt.Void:
		return attempt, nil
	}
	later, err := tx.Store.AttemptsAfter(attempt)
	if attempt.InterviewID != nil { // it may have been written down after attempts that it comes before
		later = slices.DeleteFunc(later, func(a store.Attempt) bool { return a.ID < attempt.ID })
	}
	if err == nil && len(later) > 0 {
		err = fault.New(fault.Conflict, "Attempt %d was followed by attempt %d on the same subtopic, so nothing was undone.", attempt.ID, later[len(later)-1].ID).
			Then("Undo the later one first.")
	}
	return attempt, err
}

// lastLogged returns the attempt that was logged last. One of an interview may be dated before others.
func (tx *Tx) lastLogged() (none store.Attempt, err error) {
	id, err := tx.Store.LastLogged()
	if errors.Is(err, store.ErrNotFound) {
		return none, fault.New(fault.NotFound, "There is no attempt to undo.").Then("Log one first.")
	}
	if err != nil {
		return none, err
	}
	return tx.attempt(id)
}

// attempt returns one of the owner's attempts, void or not.
func (tx *Tx) attempt(id int64) (store.Attempt, error) {
	attempt, err := tx.Store.Attempt(id)
	if errors.Is(err, store.ErrNotFound) {
		err = fault.New(fault.NotFound, "There is no attempt with id %d.", id).Then("A subtopic's history gives the ids.")
	}
	return attempt, err
}

// latestAttempt returns the latest attempt on a subtopic.
func (tx *Tx) latestAttempt(subtopicID int64) (none store.Attempt, err error) {
	sub, err := tx.LiveSubtopic(subtopicID)
	if err != nil {
		return none, err
	}
	latest, err := tx.Store.Attempts(sub.ID, store.Range{Limit: 1})
	if err != nil {
		return none, err
	}
	if len(latest) == 0 {
		return none, fault.New(fault.NotFound, "%s has no attempt to undo.", quote(sub.Name)).Then("Its history shows what was logged.")
	}
	return latest[0], nil
}
