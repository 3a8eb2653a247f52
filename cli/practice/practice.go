// Package practice is the screen of `coach cadence practice`. Start at [Run].
package practice

import (
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/audit"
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

// Run sits an interview until it is scored or the person leaves, which is
// [screen.ErrLeft].
func Run(ctx context.Context, streams *ui.Streams, service *relay.Service, setup Setup) (Outcome, error) {
	calls, cancel := context.WithCancel(ctx)
	defer cancel()
	r := &room{ctx: calls, cancel: cancel, service: service, setup: setup, draft: screen.NewField("│ ", "")}

	var first tea.Model = r
	if !setup.complete() {
		if _, err := (cadence.NewSession{RoleTitle: title, Seniority: setup.Start.Seniority}).Clean(); err != nil {
			return Outcome{}, relay.Explain(err) // before anything is typed in vain
		}
		first = r.offerUnfinished()
	}
	err := screen.Show(ctx, streams, first)
	return Outcome{
		Ref: r.ref, Finished: r.finished,
		Draft: strings.TrimSpace(r.draft.Text()), Undelivered: r.undelivered(),
	}, err
}

// A room is the model of an interview being sat. It goes on after any failure
// of cadence's, which is shown for the person to try again.
type room struct {
	ctx     context.Context // of every call; it ends when the person leaves
	cancel  context.CancelFunc
	service *relay.Service
	setup   Setup

	ref interview.Ref // empty until the interview is open
	conversation
	budget   *relay.Budget
	finished *relay.Finished

	draft        *screen.Field
	doing        string      // the call that is being waited for, if any
	tokens       chan string // non-nil while that call is a question
	arriving     string      // the part of the question streamed so far
	consequences string      // of finishing, while the person is asked to agree to them
	trouble      error
	leaving      bool // as soon as the call has returned
	browsing     bool // the person has scrolled, so the window does not follow the question

	page   screen.Page
	window screen.Window
}

func (r *room) Init() tea.Cmd { return r.open() }

func (r *room) View() tea.View { return r.window.View() }

func (r *room) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case screen.Page:
		r.page = msg
		r.draft.Update(msg)
	case tea.KeyPressMsg, tea.PasteMsg:
		cmd = r.press(msg)
	case screen.Edited:
		r.trouble = msg.Err
		if msg.Err == nil {
			r.draft.Set(msg.Text)
		}
	case openedMsg:
		cmd = r.opened(msg)
	case tokenMsg:
		cmd = r.heard(msg)
	case askedMsg:
		cmd = r.asked(msg)
	case sentMsg:
		cmd = r.sent(msg)
	case consequencesMsg:
		cmd = r.checked(msg)
	case scoredMsg:
		r.scored(msg)
	case relay.Budget:
		if r.budget == nil || msg.SpentUSD >= r.budget.SpentUSD { // replies may cross
			r.budget = &msg
		}
	}

	switch {
	case r.doing != "":
	case r.leaving:
		return screen.Close(screen.ErrLeft)
	case r.finished != nil:
		return screen.Close(nil)
	case r.ref.SessionID == "": // it could not be opened
		return screen.Close(r.trouble)
	}
	r.layout()
	return r, cmd
}

// press handles a key or a paste.
func (r *room) press(msg tea.Msg) tea.Cmd {
	switch key := screen.KeyName(msg); {
	case key == "ctrl+c":
		r.leaving = true
		r.cancel()
	case key == "pgup", key == "pgdown":
		r.window.Scroll(key)
		r.browsing = true
	case r.consequences != "":
		return r.decide(key)
	case r.tokens != nil: // an answer may be begun before the question ends
		r.draft.Update(msg)
	case r.doing != "":
	case key == "ctrl+x":
		return r.offerToFinish()
	case !r.answering():
		if key == "enter" {
			return r.proceed()
		}
	case key == "ctrl+d":
		return r.send()
	case key == "ctrl+o":
		return screen.Edit("answer.md", r.draft.Text())
	default:
		r.trouble = nil
		r.draft.Update(msg)
	}
	return nil
}

// decide takes the person's answer to whether to finish. The default is no.
func (r *room) decide(key string) tea.Cmd {
	switch strings.ToLower(key) {
	case "y":
		r.consequences = ""
		audit.From(r.ctx).Confirmed = audit.ByPrompt
		return r.finish()
	case "n", "enter", "esc":
		r.consequences = ""
	default:
		r.window.Scroll(key)
	}
	return nil
}

// proceed gets the next question if one is needed, and offers to finish after the last.
func (r *room) proceed() tea.Cmd {
	switch {
	case r.leaving, r.answering():
		return nil
	case r.over():
		return r.offerToFinish()
	}
	return r.ask()
}
