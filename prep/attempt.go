package prep

import (
	"context"
	"fmt"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// AttemptInput is one graded answer.
type AttemptInput struct {
	SubtopicID int64   `json:"subtopic_id"`
	Score      int     `json:"score" min:"1" max:"5" doc:"1 blackout, 2 wrong but familiar, 3 right with effort, 4 mostly right, 5 fluent"`
	Notes      string  `json:"model_notes,omitempty" doc:"What was right and what was missed; shown at the next review"`
	Question   string  `json:"question_asked,omitempty"`
	Answer     string  `json:"answer,omitempty" doc:"As the person gave it"`
	Minutes    float64 `json:"minutes,omitempty" doc:"Time taken, if known"`

	InterviewID *int64 `json:"-"` // the interview that it was made in
}

// Logged is an attempt and the schedule that it led to.
type Logged struct {
	Summary    string `json:"summary"`
	AttemptID  int64  `json:"attempt_id"`
	SubtopicID int64  `json:"subtopic_id"`
	Score      int    `json:"score"`
	Schedule
	Practice bool `json:"practice"`
}

// LogAttempt stores an attempt and the subtopic's next state.
func (s *Service) LogAttempt(ctx context.Context, in AttemptInput) (Logged, error) {
	return Write(ctx, s, func(tx *Tx) (Logged, error) { return tx.Log(in) })
}

// Log is [Service.LogAttempt] as part of a larger transaction.
func (tx *Tx) Log(in AttemptInput) (out Logged, err error) {
	attempt, err := in.check()
	if err != nil {
		return out, err
	}
	sub, err := tx.LiveSubtopic(in.SubtopicID)
	if err != nil {
		return out, err
	}

	state := sub.State
	attempt.At, attempt.Day = tx.nextInstant(state), tx.attemptDay(state)
	var outcome sm2.Outcome
	state.Schedule, outcome = apply(state.Schedule, &attempt)
	state.Tally(attempt, +1)

	attempt.ID, err = tx.Store.InsertAttempt(attempt)
	if err != nil {
		return out, err
	}
	if err := tx.Store.SaveState(sub.ID, state); err != nil {
		return out, err
	}
	if attempt.Predicted != nil {
		if err := tx.CountReviews(tx.Store.Owner.Reviews + 1); err != nil {
			return out, err
		}
	}
	note, err := tx.planNote(sub, outcome, state.Due)
	if sub.LastDay > attempt.Day {
		note += fmt.Sprintf(" The attempt before it is dated %s, which is still to come, so it was taken as made today; if today's date is wrong, undo this one.", sub.LastDay)
	}
	return Logged{
		Summary: fmt.Sprintf("Logged %d for %s%s; next review: %s (%s).%s",
			attempt.Score, quote(sub.Name), whyPractice[outcome], text.InDays(int(state.Due-tx.Today)), state.Due, note),
		AttemptID: attempt.ID, SubtopicID: sub.ID, Score: attempt.Score,
		Schedule: tx.schedule(state.Schedule), Practice: attempt.Practice,
	}, err
}

// attemptDay is the study day of an attempt made now. After a flight west, the
// day of the last attempt may not have begun here yet; the new one then counts on that day.
func (tx *Tx) attemptDay(s store.State) sm2.Day {
	if s.LastDay == tx.Today+1 {
		return s.LastDay
	}
	return tx.Today
}

// apply returns the schedule after an attempt, and notes in the attempt what it followed and what it did.
func apply(before store.Schedule, a *store.Attempt) (store.Schedule, sm2.Outcome) {
	after, outcome, predicted := Step(before, a.Score, a.Day, a.At)
	a.Saved, a.Practice, a.Predicted = new(before.Pack()), outcome.Practice(), predicted
	return after, outcome
}

var whyPractice = map[sm2.Outcome]string{
	sm2.TooSoon:     " as practice: it is too soon after the last attempt to earn a longer interval, so the schedule is unchanged",
	sm2.FailedAgain: " as practice: it had already failed today, so the schedule is unchanged",
}

func (in AttemptInput) check() (a store.Attempt, err error) {
	if in.Score < sm2.MinScore || in.Score > sm2.MaxScore {
		return a, fault.New(fault.Invalid, "The score must be a whole number from 1 to 5, not %d.", in.Score).
			Then("Use 1 for a blackout, 3 for right with effort, 5 for fluent.")
	}
	a = store.Attempt{SubtopicID: in.SubtopicID, Score: in.Score, Minutes: in.Minutes, InterviewID: in.InterviewID}
	if err := item.CheckMinutes(in.Minutes); err != nil {
		return a, err
	}
	a.Answer, err = text.Check("answer", in.Answer, MaxAnswer)
	if err != nil {
		return a, err
	}
	a.Notes, err = text.Check("note", in.Notes, MaxNotes)
	if err != nil {
		return a, err
	}
	a.Question, err = text.Check("question", in.Question, MaxNotes)
	return a, err
}

// Outlook is what one score would do to a subtopic.
type Outlook struct {
	Score    int
	Days     int // from today to the next review
	Practice bool
}

// Preview returns what each score from 1 to 5 would do to a subtopic now.
func (s *Service) Preview(ctx context.Context, subtopicID int64) ([]Outlook, error) {
	return Read(ctx, s, func(tx *Tx) (outlooks []Outlook, err error) {
		sub, err := tx.LiveSubtopic(subtopicID)
		for score := sm2.MinScore; score <= sm2.MaxScore; score++ {
			next, outcome, _ := Step(sub.Schedule, score, tx.attemptDay(sub.State), tx.Now)
			outlooks = append(outlooks, Outlook{score, int(next.Due - tx.Today), outcome.Practice()})
		}
		return outlooks, err
	})
}
