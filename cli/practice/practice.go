// Package practice is the screen of `coach cadence practice`. Start at [Run].
package practice

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/prep/audit"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/interview/relay"
)

// An Outcome is how far an interview got. It holds even when Run fails.
type Outcome struct {
	interview.Ref                 // empty if none was opened
	Finished      *relay.Finished // nil until it is scored
	Draft         string          // typed and not sent
	Undelivered   bool            // an answer is kept here until cadence can take it
}

// A room is an interview being sat.
type room struct {
	display *screen.Screen
	service *relay.Service
	ref     interview.Ref

	role     string
	turns    []interview.TranscriptTurn
	closed   bool
	budget   *relay.Budget
	finished *relay.Finished
	draft    screen.Field

	doing    string // what is being waited for, if anything
	asking   bool   // it is a question
	arriving string // the part of it streamed so far
	trouble  error
	pager    screen.Pager
	browsing bool // the person has scrolled, so the view does not follow the question

	background sync.WaitGroup
}

// Run sits an interview until it is scored or the person leaves, which is
// [screen.ErrLeft].
func Run(ctx context.Context, display *screen.Screen, service *relay.Service, plan Plan) (Outcome, error) {
	if err := plan.complete(ctx, display); err != nil {
		return Outcome{}, err
	}
	r := &room{display: display, service: service, ref: plan.Resume, role: plan.Start.RoleTitle}
	defer r.background.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	if err := r.open(ctx, plan.Start); err != nil {
		return Outcome{}, err
	}
	err := r.sit(ctx)
	return Outcome{r.ref, r.finished, strings.TrimSpace(r.draft.Text()), r.undelivered()}, err
}

func (r *room) open(ctx context.Context, start relay.StartInput) error {
	if r.ref.SessionID != "" {
		return r.load(ctx)
	}
	started, err := await(ctx, r, "Starting the interview…", func(ctx context.Context) (relay.Started, error) {
		return r.service.Start(ctx, start)
	})
	r.ref.SessionID = started.SessionID
	return err
}

func (r *room) load(ctx context.Context) error {
	transcript, err := await(ctx, r, "Reading the interview…", func(ctx context.Context) (interview.Transcript, error) {
		return r.service.Get(ctx, interview.GetInput{Ref: r.ref})
	})
	if err == nil {
		r.role, r.turns, r.closed = transcript.RoleTitle, transcript.Turns, transcript.Status != cadence.Active
	}
	return err
}

// sit goes on after any failure of cadence's, which is shown for the person to try again.
func (r *room) sit(ctx context.Context) error {
	r.refreshBudget(ctx)
	err := r.proceed(ctx)
	for r.finished == nil {
		if errors.Is(err, context.Canceled) {
			return err
		}
		r.trouble = err
		key, lost := r.next(ctx)
		if lost != nil {
			return lost
		}
		if key.Name != "" {
			err = r.press(ctx, key)
		}
	}
	return nil
}

// next returns a key that is not about leaving or scrolling.
func (r *room) next(ctx context.Context) (screen.Key, error) {
	key, err := r.display.Next(ctx, r.view)
	switch key.Name {
	case "ctrl+c":
		return screen.Key{}, screen.ErrLeft
	case "pgup", "pgdown":
		r.pager.Press(key)
		r.browsing = true
		return screen.Key{}, nil
	}
	return key, err
}

func (r *room) press(ctx context.Context, key screen.Key) error {
	switch {
	case key.Name == "ctrl+x":
		return r.finish(ctx)
	case !r.answering() && key.Name == "enter":
		return r.proceed(ctx)
	case !r.answering():
		return r.trouble
	case key.Name == "ctrl+d":
		return r.send(ctx)
	case key.Name == "ctrl+o":
		return r.display.Edit(ctx, &r.draft)
	}
	r.draft.Press(key)
	return nil
}

// proceed gets the next question if one is needed, and offers to finish after the last.
func (r *room) proceed(ctx context.Context) error {
	switch {
	case r.answering():
		return nil
	case r.over():
		return r.finish(ctx)
	}
	r.browsing, r.asking = false, true
	question, err := await(ctx, r, "The interviewer is speaking…", func(ctx context.Context) (relay.Question, error) {
		return r.service.Ask(ctx, r.ref, func(token string) {
			r.display.Post(func() { r.arriving += token })
		})
	})
	r.arriving, r.asking = "", false
	if errors.Is(err, context.Canceled) {
		return err
	}
	r.refreshBudget(ctx)
	// A kept answer may have gone, or the interview moved on elsewhere.
	if r.undelivered() || question.Repeated || question.Number > r.asked()+1 || fault.Is(err, fault.Conflict) {
		return errors.Join(err, r.load(ctx))
	}
	if err == nil {
		r.turns = append(r.turns, interview.TranscriptTurn{Turn: interview.Turn{Speaker: cadence.Interviewer, Content: question.Question}})
	}
	return err
}

// send leaves the draft in the field unless it is with cadence or safely kept.
func (r *room) send(ctx context.Context) error {
	answer := strings.TrimSpace(r.draft.Text())
	if err := cadence.CheckAnswer(answer); err != nil {
		return err
	}
	in := relay.AnswerInput{Ref: r.ref, Answer: answer, Number: r.asked()}
	answered, err := await(ctx, r, "Sending your answer…", func(left context.Context) (relay.Answered, error) {
		// Someone who sends and leaves at once means the answer to go first.
		const grace = 2 * time.Second
		ctx, cancel := context.WithCancel(context.WithoutCancel(left))
		defer cancel()
		defer context.AfterFunc(left, func() { time.AfterFunc(grace, cancel) })()
		return r.service.Answer(ctx, in)
	})
	if answered.SessionID == "" {
		if errors.Is(err, context.Canceled) {
			return err
		}
		return errors.Join(err, r.loadAfterRefusal(ctx, in))
	}
	turn := interview.TranscriptTurn{Turn: interview.Turn{Speaker: cadence.Candidate, Content: answer}}
	if !answered.Delivered {
		turn.Delivery = interview.Waiting
	}
	r.turns, r.draft, r.browsing = append(r.turns, turn), screen.Field{}, false
	switch {
	case err != nil:
		return err
	case !answered.Delivered:
		return errors.New(answered.Summary)
	}
	return r.proceed(ctx)
}

// loadAfterRefusal catches up with an interview that may have moved on elsewhere. An
// answer that the transcript keeps leaves the field, or it would go to the next question.
func (r *room) loadAfterRefusal(ctx context.Context, in relay.AnswerInput) error {
	err := r.load(ctx)
	kept := slices.ContainsFunc(r.turns, func(t interview.TranscriptTurn) bool { return t.Delivery != "" && t.Content == in.Answer })
	if stillOpen := r.answering() && r.asked() == in.Number; kept && !stillOpen {
		r.draft = screen.Field{}
	}
	return err
}

func (r *room) finish(ctx context.Context) error {
	consequences, err := await(ctx, r, "Checking the budget…", func(ctx context.Context) (string, error) {
		return r.service.FinishConsequences(ctx, r.ref)
	})
	if err != nil {
		return err
	}
	if consequences != "" {
		if strings.TrimSpace(r.draft.Text()) != "" {
			consequences += " The answer that you have not sent will not be scored."
		}
		agreed, err := r.display.Confirm(ctx, screen.Prompt{Title: r.role, Question: "Finish and be scored?", Detail: consequences})
		if !agreed {
			return err
		}
		audit.From(ctx).Confirmed = audit.ByPrompt
	}
	finished, err := await(ctx, r, "Scoring the interview…", func(ctx context.Context) (relay.Finished, error) {
		return r.service.Finish(ctx, r.ref)
	})
	if finished.Scorecard != nil {
		r.finished = &finished
	}
	return err
}

// refreshBudget does not hold the person up, and keeps the last figure if it fails.
func (r *room) refreshBudget(ctx context.Context) {
	r.background.Go(func() {
		if budget, err := r.service.Budget(ctx, r.ref); err == nil {
			r.display.Post(func() {
				if r.budget == nil || budget.SpentUSD >= r.budget.SpentUSD { // replies may cross
					r.budget = &budget
				}
			})
		}
	})
}

// await runs a job while the screen stays alive. If the person leaves, the job
// is cancelled and waited for, and its result comes with the error.
func await[T any](ctx context.Context, r *room, doing string, job func(context.Context) (T, error)) (result T, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var running sync.WaitGroup
	r.doing, r.trouble = doing, nil
	running.Go(func() {
		result, err = job(ctx)
		r.display.Post(func() { r.doing = "" })
	})
	for r.doing != "" {
		key, left := r.next(ctx)
		if left != nil {
			cancel()
			running.Wait()
			return result, left
		}
		if r.asking { // an answer may be begun before the question ends
			r.draft.Press(key)
		}
	}
	return result, err
}

// asked counts the questions so far, and a sign-off.
func (r *room) asked() (n int) {
	for _, turn := range r.turns {
		if turn.Speaker == cadence.Interviewer {
			n++
		}
	}
	return n
}

// answering reports whether a question awaits its answer.
func (r *room) answering() bool {
	for _, turn := range slices.Backward(r.turns) {
		if turn.Delivery != interview.Stranded {
			return !r.closed && turn.Speaker == cadence.Interviewer && r.asked() <= cadence.Questions
		}
	}
	return false
}

// over reports whether only the scoring is left.
func (r *room) over() bool { return r.closed || !r.answering() && r.asked() >= cadence.Questions }

func (r *room) undelivered() bool {
	return slices.ContainsFunc(r.turns, func(t interview.TranscriptTurn) bool { return t.Delivery == interview.Waiting })
}
