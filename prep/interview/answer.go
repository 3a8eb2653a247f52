package interview

import (
	"context"
	"slices"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/store"
)

// AnswerInput is the person's answer to the latest question.
type AnswerInput struct {
	Ref
	Answer string `json:"answer" doc:"Their own words, up to 8,000 characters"`
}

// Answered says where an answer now is: with cadence, or kept here until it can be.
type Answered struct {
	Summary       string `json:"summary"`
	SessionID     string `json:"session_id"`
	Index         int    `json:"index"` // its turn, or the one that it waits for
	Delivered     bool   `json:"delivered"`
	Duplicate     bool   `json:"duplicate"` // it had been given already, and counts once
	QuestionsLeft int    `json:"questions_left"`
}

// Answer records an answer exactly once. If cadence cannot be reached, the
// answer is kept, and goes first at the next ask, answer or finish.
func (s *Service) Answer(ctx context.Context, in AnswerInput) (out Answered, err error) {
	if err := cadence.CheckAnswer(in.Answer); err != nil {
		return out, Explain(err)
	}
	v, err := s.hold(ctx, in.SessionID)
	if err != nil {
		return out, err
	}
	defer v.end()

	// A retry of an answer that is already waiting stays tied to that answer's question.
	var answer store.Unsent
	placed, duplicate := false, false
	if waiting := v.waiting(); len(waiting) > 0 && cadence.SameAnswer(waiting[len(waiting)-1].Content, in.Answer) {
		answer, placed, duplicate = waiting[len(waiting)-1], true, true
	}
	place := func() {
		if question, _ := v.question(); !placed && question >= 0 {
			answer, duplicate = v.enqueue(in.Answer, question)
			placed = true
		}
	}
	err = v.act(func() error {
		place()
		return v.deliver()
	})
	if place(); !placed {
		return out, errNoQuestion(err)
	}
	return v.answered(answer, duplicate, err)
}

// enqueue puts an answer at the end of the line, unless it is the transcript's last turn already.
func (v *visit) enqueue(content string, question int) (u store.Unsent, duplicate bool) {
	last, waiting := v.last(), v.waiting()
	u = store.Unsent{Content: content, Question: question, After: last.Index + len(waiting), WrittenAt: v.prep.Now().UTC().Truncate(time.Second)}
	if len(waiting) == 0 && last.Speaker == cadence.Candidate && cadence.SameAnswer(last.Content, content) {
		u.After--
		return u, true
	}
	v.Unsent = append(slices.DeleteFunc(v.Unsent, func(old store.Unsent) bool {
		return old.Stranded && old.Question == question && cadence.SameAnswer(old.Content, content)
	}), u)
	return u, false
}

func errNoQuestion(outage error) error {
	if outage == nil {
		return fault.New(fault.Conflict, "No question has been asked yet, so there is nothing to answer.").Then("Ask for the first question.")
	}
	f := fault.From(Explain(outage))
	if passing(outage) {
		f.Next = "No question of this interview is known here, so the answer was not kept: send it again later."
	}
	return f
}

// answered says what became of an answer, given how the attempt to deliver it ended.
func (v *visit) answered(answer store.Unsent, duplicate bool, failure error) (Answered, error) {
	_, asked := v.question()
	out := Answered{SessionID: v.SessionID, Index: answer.After + 1, Duplicate: duplicate, QuestionsLeft: max(0, cadence.Questions-asked)}
	i := slices.IndexFunc(v.Unsent, func(u store.Unsent) bool { return u.After == answer.After && u.Content == answer.Content })
	if i < 0 {
		next := "Ask the next question, or finish to be scored."
		if out.QuestionsLeft == 0 {
			next = "That was the last question: finish the interview to be scored."
		}
		out.Delivered = true
		if duplicate {
			out.Summary = v.summary("That answer had been given already, and is recorded once, as turn %d. %s", out.Index, next)
		} else {
			out.Summary = v.summary("Answer recorded as turn %d. %s", out.Index, next)
		}
		return out, nil
	}

	if v.Status != cadence.Active || cadence.KindOf(failure) == cadence.NotFound {
		v.strandAll()
	}
	v.save()
	stranded := v.Unsent[i].Stranded
	if !stranded && passing(failure) && v.saveErr == nil {
		out.Summary = v.summary("The answer is kept on this computer, not delivered yet, and goes first at the next ask, answer or finish. %v", failure)
		return out, nil
	}

	f := fault.New(fault.Conflict, "The interview has moved on from the question that this answers.")
	if failure != nil {
		f = fault.From(Explain(failure))
	}
	switch {
	case v.saveErr != nil:
		return out, f.Then("Nor could the answer be kept here, so send it again later: %v", v.saveErr)
	case stranded:
		return out, f.Then("The answer was not delivered, and stays readable in the interview's transcript.")
	}
	return out, f.Then("%s The answer is kept, and goes first at the next ask, answer or finish.", f.Next)
}
