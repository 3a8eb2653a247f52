package relay

import (
	"context"
	"slices"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/store"
)

// AnswerInput is the person's answer. Without a number it is to the latest
// question, which another front end may have asked since they read theirs.
type AnswerInput struct {
	interview.Ref
	Answer string `json:"answer"`
	Number int    `json:"question_number,omitempty" min:"1" doc:"The one they were shown"`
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

	answer, placed := v.retried(in)
	duplicate := placed
	place := func() {
		if question, asked := v.questionNumbered(in.Number); !placed && asked {
			answer, duplicate = v.enqueue(in.Answer, question)
			placed = true
		}
	}
	err = v.act(func() error {
		place()
		return v.deliver()
	})
	place() // in an outage, by the local copy
	if !placed {
		return out, v.errNotAsked(in.Number, err)
	}
	if v.copy.Status != cadence.Active || cadence.CauseOf(err) == cadence.NotFound {
		v.strandAll()
	}
	v.save()
	return v.answered(answer, duplicate, err)
}

// retried finds the waiting answer that in repeats. It stays tied to its own
// question, whatever has been asked since.
func (v *visit) retried(in AnswerInput) (store.Unsent, bool) {
	waiting := v.waiting()
	if len(waiting) == 0 {
		return store.Unsent{}, false
	}
	u := waiting[len(waiting)-1]
	question, _ := v.questionNumbered(in.Number)
	return u, cadence.SameAnswer(u.Content, in.Answer) && (in.Number == 0 || question == u.Question)
}

// questionNumbered returns the index of the nth question, or with 0 of the latest.
func (v *visit) questionNumbered(n int) (index int, asked bool) {
	if n == 0 {
		_, n = v.question()
	}
	for _, turn := range v.copy.Turns {
		if turn.Speaker != cadence.Interviewer {
			continue
		}
		n--
		if n == 0 {
			return turn.Index, true
		}
	}
	return -1, false
}

// numberOf returns the number, from 1, of the question that has an index.
func (v *visit) numberOf(index int) (n int) {
	for _, turn := range v.copy.Turns {
		if turn.Speaker == cadence.Interviewer && turn.Index <= index {
			n++
		}
	}
	return n
}

// enqueue puts an answer behind its question's others, unless it is the last of
// them already. If a later question has been asked, it is stranded from the start.
func (v *visit) enqueue(content string, question int) (u store.Unsent, duplicate bool) {
	var last store.Turn
	for _, turn := range v.copy.Turns {
		if turn.Index > question && turn.Speaker == cadence.Interviewer {
			u.Stranded = true
			break
		}
		last = turn
	}
	ahead := 0
	if !u.Stranded {
		ahead = len(v.waiting())
	}
	u.Content, u.Question, u.After = content, question, last.Index+ahead
	u.WrittenAt = v.service.prep.Now().UTC().Truncate(time.Second)
	if ahead == 0 && last.Speaker == cadence.Candidate && cadence.SameAnswer(last.Content, content) {
		u.After--
		return u, true
	}
	v.copy.Unsent = append(slices.DeleteFunc(v.copy.Unsent, func(old store.Unsent) bool {
		return old.Stranded && old.Question == question && cadence.SameAnswer(old.Content, content)
	}), u)
	return u, false
}

func (v *visit) errNotAsked(number int, outage error) error {
	_, asked := v.question()
	switch {
	case isOutage(outage):
		return fault.From(Explain(outage)).Then("Its question is not known here, so the answer was not kept: send it again later.")
	case outage != nil:
		return Explain(outage)
	case asked == 0:
		return fault.New(fault.Conflict, "No question has been asked yet, so there is nothing to answer.").Then("Ask for the first question.")
	}
	return fault.New(fault.Conflict, "Question %d has not been asked; the latest is question %d.", number, asked).Then("Send the answer again with its question's number.")
}

// answered says what became of an answer, given how the attempt to deliver it ended.
func (v *visit) answered(answer store.Unsent, duplicate bool, failure error) (Answered, error) {
	_, asked := v.question()
	out := Answered{SessionID: v.copy.SessionID, Index: answer.After + 1, Duplicate: duplicate, QuestionsLeft: max(0, cadence.Questions-asked)}
	i := slices.IndexFunc(v.copy.Unsent, func(u store.Unsent) bool { return u.After == answer.After && u.Content == answer.Content })
	if i < 0 {
		next := "Ask the next question, or finish to be scored."
		if out.QuestionsLeft == 0 {
			next = "That was the last question: finish the interview to be scored."
		}
		out.Delivered = true
		if duplicate {
			out.Summary = v.summary("That answer to question %d had been given already, and is recorded once. %s", v.numberOf(answer.Question), next)
		} else {
			out.Summary = v.summary("Answer to question %d recorded. %s", v.numberOf(answer.Question), next)
		}
		return out, nil
	}

	stranded := v.copy.Unsent[i].Stranded
	if !stranded && isOutage(failure) && v.saveErr == nil {
		out.Summary = v.summary("The answer is kept on this computer, not delivered yet, and goes first at the next ask, answer or finish. %v", failure)
		return out, nil
	}
	return Answered{}, v.errUndelivered(stranded, failure)
}

// errUndelivered says why cadence does not have an answer, and whether it is kept.
func (v *visit) errUndelivered(stranded bool, failure error) error {
	f := fault.New(fault.Conflict, "The interview has moved on from the question that this answers.")
	if failure != nil && (!stranded || !isOutage(failure)) { // an outage is not why an answer is stranded
		f = fault.From(Explain(failure))
	}
	switch {
	case v.saveErr != nil:
		return f.Then("Nor could the answer be kept here, so send it again later: %v", v.saveErr)
	case stranded:
		return f.Then("The answer was not delivered, and stays readable in the interview's transcript.")
	}
	return f.Then("%s The answer is kept, and goes first at the next ask, answer or finish.", f.Next)
}
