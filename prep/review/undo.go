package review

import (
	"context"
	"fmt"
	"slices"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/store"
)

// Undo takes back the latest move, and shows its card again. A score is undone
// by its attempt's id, so never one that was logged elsewhere.
func Undo(ctx context.Context, service *prep.Service, s Sitting) (State, error) {
	if err := s.check(); err != nil {
		return State{}, err
	}
	if len(s.Moves) == 0 {
		return showAfter(ctx, service, s, "There is nothing to undo.")
	}
	move := s.Moves[len(s.Moves)-1]
	if move.skipped() {
		return showAfter(ctx, service, s.before(), "Undid the skip.")
	}
	remark, err := prep.Write(ctx, service, move.undo)
	if fault.Is(err, fault.Conflict) {
		return State{}, fault.New(fault.Conflict, "That card's history has changed elsewhere, so nothing was undone.").Because(err)
	}
	if err != nil {
		return State{}, err
	}
	return showAfter(ctx, service, s.before(), remark)
}

func (m Move) undo(tx *prep.Tx) (remark string, err error) {
	switch {
	case m.Scored():
		_, err := tx.Undo(prep.UndoInput{AttemptID: m.AttemptID})
		return fmt.Sprintf("Undid the %d.", m.Score), err
	case m.Paused:
		return "Undid the pause.", setPaused(tx, m.SubtopicID, false)
	}
	log, err := tx.Store.Adjustments(m.SubtopicID, 0)
	if slices.ContainsFunc(log, func(a store.Adjustment) bool { return a.ID == m.KnownID }) { // or else it is undone already
		err = tx.UndoAdjustment(m.SubtopicID, store.Known)
	}
	return "It is no longer marked as known.", err
}
