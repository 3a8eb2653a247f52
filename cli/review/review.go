// Package review is the screen of `coach prep review`. Start at [Run]. The
// rules of a sitting are in prep/review.
package review

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/review"
)

// Options say what to review.
type Options struct {
	Queue        prep.DueInput
	Shuffle      bool
	OfferStarter bool // begin by importing a built-in plan; picking none is [screen.ErrLeft]
}

// Run reviews the queue until the person quits. Each score is saved as it is
// given, so the outcome holds even when there is an error.
func Run(ctx context.Context, streams *ui.Streams, service *prep.Service, options Options) (Outcome, error) {
	silenceBrowser()
	m := newModel(ctx, service, options)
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

type model struct {
	ctx     context.Context
	service *prep.Service
	options Options

	starter string // the plan to import first, if any
	added   string // what importing it did
	begun   bool
	busy    bool // a call to the store is under way

	state      review.State
	revealed   bool
	drafts     map[int64]*draft // by item
	saved      map[int64]*draft // by attempt, for undo to bring back
	writing    writing
	field      *screen.Field
	beforeEdit item.Content // while the item is in the person's editor
	status     string
	trouble    error

	page    screen.Page
	window  screen.Window
	drawn   drawing
	allKeys bool // a small window lists every key
	seek    bool // scroll to the answer at the next layout
}

func newModel(ctx context.Context, service *prep.Service, options Options) *model {
	m := &model{ctx: ctx, service: service, options: options}
	m.drafts, m.saved = map[int64]*draft{}, map[int64]*draft{}
	return m
}

func (m *model) Init() tea.Cmd { return tea.Batch(m.begin(), screen.NextTick()) }

func (m *model) View() tea.View { return m.window.View() }

// Busy implements [screen.Saver].
func (m *model) Busy() bool { return m.busy }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case screen.Page:
		m.page = msg
		if m.writing != nothing {
			m.field.Update(msg)
		}
	case tea.KeyPressMsg, tea.PasteMsg:
		if m.quits(screen.KeyName(msg)) {
			return screen.Close(nil)
		}
		m.status, m.trouble = "", nil
		m.touch()
		cmd = m.press(msg)
	case begunMsg:
		if msg.err != nil {
			return screen.Close(msg.err)
		}
		m.begun, m.added = true, msg.added
		m.moved(movedMsg{state: msg.state})
		m.status = "Answer aloud or type it, then reveal."
	case movedMsg:
		m.moved(msg)
	case revealedMsg:
		m.reveal(msg)
	case loadedMsg:
		cmd = m.openEditor(msg)
	case screen.Edited:
		cmd = m.edited(msg)
	case storedMsg:
		m.stored(msg)
	case linkFailedMsg:
		m.trouble = msg.err
	case screen.Tick:
		cmd = screen.NextTick()
	}
	m.layout()
	return m, cmd
}
