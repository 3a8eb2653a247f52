package review

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// A Grade is the person's verdict on their own answer.
type Grade struct {
	Score   int
	Notes   string
	Answer  string  // if they typed it
	Minutes float64 // 0 if it was not timed
}

// Score logs an attempt on the card that is showing. A failed card goes to the
// end of the round.
func Score(ctx context.Context, service *prep.Service, s Sitting, grade Grade) (State, error) {
	id, err := s.showing()
	if err != nil {
		return State{}, err
	}
	move := Move{SubtopicID: id, Score: grade.Score}
	remark, err := prep.Write(ctx, service, func(tx *prep.Tx) (remark string, err error) {
		move.AttemptID, err = s.logOnce(tx, grade)
		if err != nil || move.failed() {
			return fmt.Sprintf("Saved %d; it comes round again.", grade.Score), err
		}
		row, err := tx.LiveSubtopic(id)
		return fmt.Sprintf("Saved %d; next review %s.", grade.Score, text.InDays(int(row.Due-tx.Today))), err
	})
	if err != nil {
		return State{}, err
	}
	return showAfter(ctx, service, s.after(move), remark)
}

// logOnce returns the attempt for a grade, which it logs unless an earlier try
// of the same call did.
func (s Sitting) logOnce(tx *prep.Tx, grade Grade) (attemptID int64, err error) {
	row, err := tx.LiveSubtopic(s.Cards[0])
	if err != nil {
		return 0, err
	}
	in := prep.AttemptInput{
		SubtopicID: row.ID, Score: grade.Score, Minutes: grade.Minutes,
		Notes: strings.TrimSpace(grade.Notes), Answer: strings.TrimSpace(grade.Answer),
	}
	if in.Notes == "" && s.met(row.ID) {
		// The next review shows the latest attempt's note, so practice repeats the one written on failing.
		in.Notes = row.LastNotes
	}

	like := store.Attempt{SubtopicID: row.ID, Score: in.Score, Notes: in.Notes, Answer: in.Answer, Minutes: in.Minutes}
	attemptID, void, err := tx.Store.FindAttempt(like, s.LastAttempt)
	switch {
	case errors.Is(err, store.ErrNotFound):
		logged, err := tx.Log(in)
		return logged.AttemptID, err
	case void:
		return 0, fault.New(fault.Conflict, "That score was saved already, and has been undone since.").Then("Give another, or skip the card.")
	}
	return attemptID, err
}

// Skip leaves the card that is showing out of the sitting. Its item stays due.
func Skip(ctx context.Context, service *prep.Service, s Sitting) (State, error) {
	id, err := s.showing()
	if err != nil {
		return State{}, err
	}
	return showAfter(ctx, service, s.after(Move{SubtopicID: id}), "Skipped; it stays due.")
}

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
	if !move.Scored() {
		return showAfter(ctx, service, s.before(), "Undid the skip.")
	}
	_, err := service.UndoAttempt(ctx, prep.UndoInput{AttemptID: move.AttemptID})
	if fault.Is(err, fault.Conflict) {
		return State{}, fault.New(fault.Conflict, "That card's history has changed elsewhere, so nothing was undone.").Because(err)
	}
	if err != nil {
		return State{}, err
	}
	return showAfter(ctx, service, s.before(), fmt.Sprintf("Undid the %d.", move.Score))
}

func showAfter(ctx context.Context, service *prep.Service, s Sitting, remark string) (State, error) {
	state, err := Show(ctx, service, s)
	state.Remark = remark
	return state, err
}
