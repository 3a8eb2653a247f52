package prep

import (
	"context"
	"errors"
	"fmt"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// UndoInput names the subtopic whose latest attempt is undone, if any.
type UndoInput struct {
	SubtopicID int64 `json:"subtopic_id,omitempty" doc:"Default: the subtopic logged last"`
}

// Undone is a voided attempt and the schedule that is back in force.
type Undone struct {
	Summary    string `json:"summary"`
	AttemptID  int64  `json:"attempt_id"`
	SubtopicID int64  `json:"subtopic_id"`
	Score      int    `json:"score"`
	Schedule
}

// UndoAttempt voids the latest attempt and restores the state saved with it.
func (s *Service) UndoAttempt(ctx context.Context, in UndoInput) (Undone, error) {
	return Write(ctx, s, func(tx *Tx) (out Undone, err error) {
		sub, attempt, err := tx.latestAttempt(in.SubtopicID)
		if err != nil {
			return out, err
		}
		if attempt.Saved == nil {
			return out, fault.New(fault.Conflict, "The latest attempt on %s was imported from another product, so the state before it is unknown.", quote(sub.Name)).
				Then("Log a new attempt to correct its schedule.")
		}

		state := sub.State
		if state.Schedule, err = store.Unpack(*attempt.Saved); err != nil {
			return out, err
		}
		state.Tally(attempt, -1)
		if err := tx.Store.Void(attempt.ID); err != nil {
			return out, err
		}
		if err := tx.Store.SaveState(sub.ID, state); err != nil {
			return out, err
		}
		if attempt.Predicted != nil {
			tx.Store.Owner.Reviews--
			err = tx.Recalibrate()
		}
		return Undone{
			Summary: fmt.Sprintf("Undid the %d logged for %s on %s; next review: %s.",
				attempt.Score, quote(sub.Name), attempt.Day, text.InDays(max(0, int(state.Due-tx.Today)))),
			AttemptID: attempt.ID, SubtopicID: sub.ID, Score: attempt.Score, Schedule: tx.schedule(state.Schedule),
		}, err
	})
}

// latestAttempt returns the latest attempt on a subtopic, or with 0 on the one logged last.
func (tx *Tx) latestAttempt(subtopicID int64) (sub store.Subtopic, attempt store.Attempt, err error) {
	if subtopicID == 0 {
		if subtopicID, err = tx.Store.LastAttempted(); errors.Is(err, store.ErrNotFound) {
			err = fault.New(fault.NotFound, "There is no attempt to undo.").Then("Log one first.")
		}
		if err != nil {
			return sub, attempt, err
		}
	}
	if sub, err = tx.LiveSubtopic(subtopicID); err != nil {
		return sub, attempt, err
	}
	latest, err := tx.Store.Attempts(sub.ID, store.Range{Limit: 1})
	if err != nil {
		return sub, attempt, err
	}
	if len(latest) == 0 {
		return sub, attempt, fault.New(fault.NotFound, "%s has no attempt to undo.", quote(sub.Name)).Then("Its history shows what was logged.")
	}
	return sub, latest[0], nil
}
