package practice

import (
	"context"
	"errors"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/interview/relay"
)

// Each call to cadence is a method that returns the command, the message that
// the command ends in, and a method that takes that message. A command runs
// beside the model, so it reads only what no longer changes: the service, its
// context and the interview's id.

// await notes what the room is waiting for.
func (r *room) await(doing string, call tea.Cmd) tea.Cmd {
	r.doing, r.trouble = doing, nil
	return call
}

// settle notes that the call has returned, with a fresh copy of the conversation if it read one.
func (r *room) settle(fresh *conversation, err error) {
	r.doing, r.trouble = "", err
	if fresh != nil {
		r.conversation = *fresh
	}
}

func (r *room) read(ref interview.Ref) (*conversation, error) {
	transcript, err := r.service.Get(r.ctx, interview.GetInput{Ref: ref})
	if err != nil {
		return nil, err
	}
	return &conversation{
		role: transcript.RoleTitle, turns: transcript.Turns,
		closed: transcript.Status != cadence.Active, scripted: transcript.Scripted,
	}, nil
}

// refreshBudget does not hold the person up, and keeps the last figure if it fails.
func (r *room) refreshBudget() tea.Msg {
	if budget, err := r.service.Budget(r.ctx, r.ref); err == nil {
		return budget
	}
	return nil
}

type openedMsg struct {
	ref   interview.Ref
	fresh *conversation
	err   error
}

func (r *room) open() tea.Cmd {
	resume, start := r.setup.Resume, r.setup.Start
	if resume.SessionID != "" {
		return r.await("Reading the interview…", func() tea.Msg {
			fresh, err := r.read(resume)
			return openedMsg{resume, fresh, err}
		})
	}
	r.role = start.RoleTitle
	return r.await("Starting the interview…", func() tea.Msg {
		started, err := r.service.Start(r.ctx, start)
		return openedMsg{interview.Ref{SessionID: started.SessionID}, &conversation{role: start.RoleTitle, scripted: started.Scripted}, err}
	})
}

func (r *room) opened(msg openedMsg) tea.Cmd {
	r.settle(msg.fresh, msg.err)
	if msg.err != nil {
		return nil
	}
	r.ref = msg.ref
	return tea.Batch(r.refreshBudget, r.proceed())
}

type tokenMsg struct {
	text string
	from chan string
}

type askedMsg struct {
	question string
	fresh    *conversation
	err      error
}

func (r *room) ask() tea.Cmd {
	tokens := make(chan string)
	r.tokens, r.browsing = tokens, false
	expected, hadUndelivered := r.questions()+1, r.undelivered()
	call := func() tea.Msg {
		defer close(tokens)
		question, err := r.service.Ask(r.ctx, r.ref, func(token string) {
			select {
			case tokens <- token:
			case <-r.ctx.Done():
			}
		})
		// A kept answer may have gone, or the interview moved on elsewhere.
		if hadUndelivered || question.Repeated || question.Number > expected || fault.Is(err, fault.Conflict) {
			fresh, readErr := r.read(r.ref)
			return askedMsg{fresh: fresh, err: errors.Join(err, readErr)}
		}
		return askedMsg{question: question.Question, err: err}
	}
	return r.await("The interviewer is speaking…", tea.Batch(call, listen(tokens)))
}

func listen(tokens chan string) tea.Cmd {
	return func() tea.Msg { return tokenMsg{<-tokens, tokens} }
}

func (r *room) heard(msg tokenMsg) tea.Cmd {
	if msg.from != r.tokens { // the whole question has overtaken it
		return nil
	}
	r.arriving += msg.text
	return listen(msg.from)
}

func (r *room) asked(msg askedMsg) tea.Cmd {
	r.tokens, r.arriving = nil, ""
	r.settle(msg.fresh, msg.err)
	if msg.fresh == nil && msg.err == nil {
		r.turns = append(r.turns, said(cadence.Interviewer, msg.question))
	}
	return r.refreshBudget
}

type sentMsg struct {
	in       relay.AnswerInput
	answered relay.Answered // empty if the answer was refused
	fresh    *conversation
	err      error
}

func (r *room) send() tea.Cmd {
	in := relay.AnswerInput{Ref: r.ref, Answer: strings.TrimSpace(r.draft.Text()), Number: r.questions()}
	if err := cadence.CheckAnswer(in.Answer); err != nil {
		r.trouble = err
		return nil
	}
	return r.await("Sending your answer…", func() tea.Msg {
		// Someone who sends and leaves at once means the answer to go first.
		ctx, cancel := withGrace(r.ctx)
		defer cancel()
		answered, err := r.service.Answer(ctx, in)
		if err == nil {
			return sentMsg{in: in, answered: answered}
		}
		fresh, readErr := r.read(r.ref) // the interview may have moved on elsewhere
		return sentMsg{in: in, fresh: fresh, err: errors.Join(err, readErr)}
	})
}

// sent leaves the draft in the field unless it is with cadence or safely kept.
func (r *room) sent(msg sentMsg) tea.Cmd {
	r.settle(msg.fresh, msg.err)
	if msg.err != nil {
		stillOpen := r.answering() && r.questions() == msg.in.Number
		if r.keeps(msg.in.Answer) && !stillOpen { // or it would go to the next question
			r.draft.Set("")
		}
		return nil
	}

	turn := said(cadence.Candidate, msg.in.Answer)
	if !msg.answered.Delivered {
		turn.Delivery = interview.Waiting
		r.trouble = fault.New(fault.Unavailable, "cadence cannot take your answer just now, so it is kept on this computer.")
	}
	r.turns = append(r.turns, turn)
	r.draft.Set("")
	r.browsing = false
	if r.trouble != nil {
		return nil
	}
	return r.proceed()
}

type consequencesMsg struct {
	text string // empty if it is scored already
	err  error
}

func (r *room) offerToFinish() tea.Cmd {
	return r.await("Checking the budget…", func() tea.Msg {
		consequences, err := r.service.FinishConsequences(r.ctx, r.ref)
		return consequencesMsg{consequences, err}
	})
}

func (r *room) checked(msg consequencesMsg) tea.Cmd {
	r.settle(nil, msg.err)
	switch {
	case msg.err != nil, r.leaving:
		return nil
	case msg.text == "":
		return r.finish()
	}
	r.consequences = msg.text
	if strings.TrimSpace(r.draft.Text()) != "" {
		r.consequences += " The answer that you have not sent will not be scored."
	}
	r.window.ScrollToTop()
	return nil
}

type scoredMsg struct {
	finished relay.Finished
	err      error
}

func (r *room) finish() tea.Cmd {
	return r.await("Scoring the interview…", func() tea.Msg {
		finished, err := r.service.Finish(r.ctx, r.ref)
		return scoredMsg{finished, err}
	})
}

func (r *room) scored(msg scoredMsg) {
	r.settle(nil, msg.err)
	if msg.finished.Scorecard != nil {
		r.finished = &msg.finished
	}
}

// withGrace returns a context that ends a little later than ctx.
func withGrace(ctx context.Context) (context.Context, context.CancelFunc) {
	const grace = 2 * time.Second
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return later, func() {
		stop()
		cancel()
	}
}
