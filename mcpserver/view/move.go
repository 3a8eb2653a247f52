package view

import (
	"context"
	"encoding/json"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/review"
)

// The moves in a sitting that store nothing.
const (
	stepSkip   = "skip"
	stepUnskip = "unskip"
	stepNext   = "next" // round
	stepMore   = "more" // begins again, for moreMinutes beyond the day's plan
)

const moreMinutes = 10

// move takes the input's step in its sitting.
func move(ctx context.Context, s *prep.Service, in Input) (review.State, error) {
	if in.Step == stepMore {
		in.Step, in.Minutes = stepOpen, moreMinutes
	}
	if in.Step == stepOpen {
		return review.Begin(ctx, s, in.Queue(), false)
	}
	sitting, ok := parseSitting(in.Sitting)
	switch {
	case ok && in.Step == stepSkip:
		return review.Skip(ctx, s, sitting)
	case ok && in.Step == stepUnskip && lastAttempt(sitting) == 0:
		return review.Undo(ctx, s, sitting)
	case ok && in.Step == stepNext:
		return review.NextRound(ctx, s, sitting)
	}
	return review.State{}, errNotTheViews()
}

// Score logs an attempt on the card that a sitting shows. It is safe to repeat.
func Score(ctx context.Context, s *prep.Service, encodedSitting string, in prep.AttemptInput) (Frame, error) {
	sitting, ok := parseSitting(encodedSitting)
	if !ok || len(sitting.Cards) == 0 || sitting.Cards[0] != in.SubtopicID {
		return Frame{}, errNotTheViews()
	}
	state, err := review.Score(ctx, s, sitting, review.Grade{Score: in.Score, Notes: in.Notes, Answer: in.Answer, Minutes: in.Minutes})
	if err != nil {
		return Frame{}, err
	}
	return renderCards(ctx, s, state, false)
}

// Undo takes back a sitting's latest score. It is safe to repeat.
func Undo(ctx context.Context, s *prep.Service, encodedSitting string, in prep.UndoInput) (Frame, error) {
	sitting, ok := parseSitting(encodedSitting)
	if !ok || lastAttempt(sitting) != in.AttemptID {
		return Frame{}, errNotTheViews()
	}
	state, err := review.Undo(ctx, s, sitting)
	if err != nil {
		return Frame{}, err
	}
	return renderCards(ctx, s, state, false)
}

func parseSitting(encoded string) (sitting review.Sitting, ok bool) {
	err := json.Unmarshal([]byte(encoded), &sitting)
	return sitting, err == nil
}

// lastAttempt returns the attempt of the latest move, or 0 if it logged none.
func lastAttempt(s review.Sitting) int64 {
	if len(s.Moves) == 0 {
		return 0
	}
	return s.Moves[len(s.Moves)-1].AttemptID
}

func errNotTheViews() error {
	return fault.New(fault.Invalid, "The step or the sitting is not one that the view gave out; nothing was changed.").Then("Call again without them.")
}
