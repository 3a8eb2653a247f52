package review

import (
	"cmp"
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
		if err != nil {
			return "", err
		}
		due, err := dueItem(tx, id)
		move.Minutes = cmp.Or(grade.Minutes, due.Minutes)
		if move.failed() {
			return fmt.Sprintf("Saved %d; it comes round again.", grade.Score), err
		}
		return fmt.Sprintf("Saved %d; next review %s.", grade.Score, text.InDays(int(due.Due-tx.Today))), err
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

// Pause takes the item that is showing out of every queue, until it is resumed.
func Pause(ctx context.Context, service *prep.Service, s Sitting) (State, error) {
	id, err := s.showing()
	if err != nil {
		return State{}, err
	}
	remark, err := prep.Write(ctx, service, func(tx *prep.Tx) (string, error) {
		return "Paused; it is out of every plan until you resume it.", setPaused(tx, id, true)
	})
	if err != nil {
		return State{}, err
	}
	return showAfter(ctx, service, s.after(Move{SubtopicID: id, Paused: true}), remark)
}

func setPaused(tx *prep.Tx, subtopicID int64, paused bool) error {
	if _, err := tx.LiveSubtopic(subtopicID); err != nil {
		return err
	}
	return tx.Store.SetPaused(subtopicID, paused)
}

// MarkKnown puts the item that is showing out of the way for weeks, and logs no attempt.
func MarkKnown(ctx context.Context, service *prep.Service, s Sitting) (State, error) {
	id, err := s.showing()
	if err != nil {
		return State{}, err
	}
	move := Move{SubtopicID: id}
	remark, err := prep.Write(ctx, service, func(tx *prep.Tx) (remark string, err error) {
		move.KnownID, err = markOnce(tx, id)
		if err != nil {
			return "", err
		}
		row, err := tx.LiveSubtopic(id)
		return "Marked as known; next review " + text.InDays(int(row.Due-tx.Today)) + ".", err
	})
	if err != nil {
		return State{}, err
	}
	return showAfter(ctx, service, s.after(move), remark)
}

// markOnce returns the adjustment that marks an item known. It makes one unless
// that was done today, and is the last thing to have happened to the item.
func markOnce(tx *prep.Tx, subtopicID int64) (adjustmentID int64, err error) {
	row, err := tx.LiveSubtopic(subtopicID)
	if err != nil {
		return 0, err
	}
	latest, err := latestAdjustment(tx, subtopicID)
	if err != nil || latest.Action == store.Known && latest.Day == tx.Today && latest.At >= row.LastAt {
		return latest.ID, err
	}
	if err := tx.Adjust(subtopicID, store.Known); err != nil {
		return 0, err
	}
	latest, err = latestAdjustment(tx, subtopicID)
	return latest.ID, err
}

// latestAdjustment returns the zero value if there is none.
func latestAdjustment(tx *prep.Tx, subtopicID int64) (none store.Adjustment, err error) {
	log, err := tx.Store.Adjustments(subtopicID, 0)
	if len(log) == 0 {
		return none, err
	}
	return log[len(log)-1], err
}

func showAfter(ctx context.Context, service *prep.Service, s Sitting, remark string) (State, error) {
	state, err := Show(ctx, service, s)
	state.Remark = remark
	return state, err
}
