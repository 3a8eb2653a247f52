package relay

import (
	"context"
	"fmt"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/store"
)

// Question is the question that awaits an answer. It is never cut.
type Question struct {
	Summary   string `json:"summary"`
	SessionID string `json:"session_id"`
	Index     int    `json:"index"`
	Number    int    `json:"number"` // from 1; past cadence.Questions it is a sign-off
	Question  string `json:"question"`
	Repeated  bool   `json:"repeated"` // it had been asked already, so nothing was spent
}

// Text sets the question apart, unquoted, for showing as it is.
func (q Question) Text() string {
	next := fmt.Sprintf("Show it as it is, and submit the person's own words with question_number %d.", q.Number)
	if q.Number > cadence.Questions {
		next = "It takes no answer."
	}
	return fmt.Sprintf("%s\n\n— %s %s (session_id %s, index %d)", q.Question, q.Summary, next, q.SessionID, q.Index)
}

// Ask delivers any kept answer, then returns the unanswered question, and pays
// for a new one only if there is none. onToken, which may be nil, previews a
// new question as it is written; a repeated one has no preview.
func (s *Service) Ask(ctx context.Context, in interview.Ref, onToken func(text string)) (out Question, err error) {
	v, err := s.hold(ctx, in.SessionID)
	if err != nil {
		return out, err
	}
	defer v.end()

	err = v.act(func() error {
		if err := v.deliverFirst(); err != nil {
			return err
		}
		out.Repeated = v.unanswered()
		if out.Repeated {
			return nil
		}
		return v.stream(onToken)
	})
	v.save()
	if err != nil {
		return out, v.explain(err)
	}

	out.SessionID, out.Question = v.copy.SessionID, v.last().Content
	out.Index, out.Number = v.question()
	switch {
	case out.Number > cadence.Questions:
		out.Summary = v.summary("That is the interviewer's sign-off. Finish the interview to be scored.")
	case out.Repeated:
		out.Summary = v.summary("Question %d of %d, repeated because it has no answer yet; nothing was spent.", out.Number, cadence.Questions)
	default:
		out.Summary = v.summary("Question %d of %d.", out.Number, cadence.Questions)
	}
	return out, nil
}

func (v *visit) unanswered() bool {
	return v.copy.Status == cadence.Active && v.last().Speaker == cadence.Interviewer
}

// stream has cadence ask a new question, which becomes the last turn.
func (v *visit) stream(onToken func(string)) error {
	q, err := v.service.client.Ask(v.ctx, v.copy.SessionID, v.last().Index+1, onToken)
	if err == nil {
		v.copy.Turns = append(v.copy.Turns, store.Turn{Index: q.Index, Speaker: cadence.Interviewer, Content: q.Content, CreatedAt: v.service.prep.Now().UTC()})
		v.copy.CostUSD = rounded(v.copy.CostUSD + q.CostUSD)
		return nil
	}
	// A question whose stream broke near the end is stored all the same.
	v.resolveDoubt(err)
	if v.unanswered() && len(v.last().Content) <= cadence.MaxQuestion {
		return nil
	}
	return err
}
