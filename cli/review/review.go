// Package review is the screen of `coach prep review`. Start at [Run]. The
// rules of a sitting are in prep/review.
package review

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/review"
)

// Options say what to review.
type Options struct {
	Queue        prep.DueInput
	OfferStarter bool // begin by importing a built-in plan; picking none is [screen.ErrLeft]
}

// Run reviews the queue until the person quits. Each score is saved as it is
// given, so the outcome holds even when there is an error.
func Run(ctx context.Context, streams *ui.Streams, service *prep.Service, options Options) (Outcome, error) {
	m := &model{ctx: ctx, service: service, options: options, drafts: map[int64]draft{}, saved: map[int64]draft{}}
	var first tea.Model = m
	if options.OfferStarter {
		offer, err := m.offerStarter()
		if err != nil {
			return Outcome{}, err
		}
		first = offer
	}
	err := screen.Show(ctx, streams, first)
	return m.outcome(), err
}

// A draft is what the person has written about a card, to be saved with its score.
type draft struct {
	name string // of the item
	note string
}

type model struct {
	ctx     context.Context
	service *prep.Service
	options Options

	starter string // the plan to import first, if any
	added   string // what importing it did
	begun   bool
	busy    bool // a call to the store is under way

	state    review.State
	revealed bool
	drafts   map[int64]draft // by item
	saved    map[int64]draft // by attempt, for undo to bring back
	field    *screen.Field   // non-nil while a note is being written
	status   string
	trouble  error

	page   screen.Page
	window screen.Window
	seek   bool // scroll to the answer at the next layout
}

func (m *model) Init() tea.Cmd { return m.begin() }

func (m *model) View() tea.View { return m.window.View() }

// Busy implements [screen.Saver].
func (m *model) Busy() bool { return m.busy }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case screen.Page:
		m.page = msg
		if m.field != nil {
			m.field.Update(msg)
		}
	case tea.KeyPressMsg, tea.PasteMsg:
		if m.quits(screen.KeyName(msg)) {
			return screen.Close(nil)
		}
		m.status, m.trouble = "", nil
		cmd = m.press(msg)
	case begunMsg:
		if msg.err != nil {
			return screen.Close(msg.err)
		}
		m.begun, m.added = true, msg.added
		m.moved(movedMsg{state: msg.state})
		m.status = "Answer aloud, then reveal."
	case movedMsg:
		m.moved(msg)
	case revealedMsg:
		m.reveal(msg)
	}
	m.layout()
	return m, cmd
}
