// Package screen runs coach's full-window commands on Bubble Tea, and holds the
// parts that their models share.
//
// Start at [Show]. A model is sent a [Page] whenever the window changes size,
// and lays itself out in a [Window]. [Field] edits text, and [Choose] and [Ask]
// are models that put one question. Nothing here touches the terminal before
// Show, so a command without a screen sends it no query.
package screen

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/coach/coach/cli/ui"
)

// ErrLeft is the [context.Canceled] of a person who left by a key, which is no failure.
var ErrLeft = fmt.Errorf("left the screen: %w", context.Canceled)

var errNoTerminal = errors.New("the standard input is not a terminal")

// Possible reports whether the streams are a terminal that can show a screen.
func Possible(streams *ui.Streams) bool {
	return streams.InTerminal && streams.OutTerminal && os.Getenv("TERM") != "dumb"
}

// Show gives a model the whole window until it calls [Close], and returns the
// error that it closed with. The model, a pointer, may hand over to another by
// returning that one from Update.
//
// Every model must close on Ctrl-C. A signal, or the end of ctx, reaches it as
// that key, so that it can finish what it is saving; Show then returns
// [context.Canceled].
func Show(ctx context.Context, streams *ui.Streams, model tea.Model) error {
	in, ok := streams.In.(*os.File)
	if !ok {
		return errNoTerminal
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()

	root := &root{model: model, page: newPage(streams, 80, 24)}
	program := tea.NewProgram(root,
		tea.WithInput(&plainPastes{File: in}), tea.WithOutput(streams.Out), tea.WithoutSignalHandler(),
		tea.WithColorProfile(colorprofile.ANSI), // the streams have already decided whether to paint
	)
	defer context.AfterFunc(ctx, func() { program.Send(tea.KeyPressMsg{Code: 'c', Mod: tea.ModCtrl}) })()

	_, err := program.Run()
	if ctx.Err() != nil {
		return context.Canceled
	}
	if end, ok := root.model.(closed); ok && err == nil {
		return end.err
	}
	return err
}

// Close is what a model's Update returns to end the screen.
func Close(err error) (tea.Model, tea.Cmd) { return closed{err}, tea.Quit }

// closed stands in for a model that has ended, so that keys typed after its last do nothing.
type closed struct{ err error }

func (closed) Init() tea.Cmd                         { return nil }
func (c closed) Update(tea.Msg) (tea.Model, tea.Cmd) { return c, nil }
func (closed) View() tea.View                        { return tea.View{AltScreen: true} }

// A Saver is a model whose next key depends on work that is under way. Keys
// typed meanwhile are held back, and delivered in order once it is done.
type Saver interface {
	Busy() bool
}

// root is the model around every screen's own. It does what is the same on all of them.
type root struct {
	model   tea.Model
	page    Page
	held    []tea.Msg // keys and pastes that the model has not had yet
	editing bool      // the person's editor has the terminal
}

func (r *root) Init() tea.Cmd { return r.start() }

func (r *root) View() tea.View { return r.model.View() }

func (r *root) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmds []tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		r.page = newPage(r.page.Streams, msg.Width, msg.Height)
		cmds = append(cmds, r.deliver(r.page))
	case tea.KeyPressMsg:
		switch msg.String() {
		case "ctrl+z":
			return r, suspend()
		case "ctrl+l":
			return r, tea.ClearScreen
		case "ctrl+j": // what Enter becomes if it is typed before the screen opens
			msg = tea.KeyPressMsg{Code: tea.KeyEnter}
		}
		r.held = append(r.held, msg)
	case tea.PasteMsg:
		r.held = append(r.held, msg)
	case editRequest:
		r.editing = true
		return r, msg.run(r.page.Streams)
	case Edited:
		r.editing = false
		cmds = append(cmds, r.deliver(msg))
	default:
		cmds = append(cmds, r.deliver(msg))
	}

	for len(r.held) > 0 && !r.busy() {
		cmds = append(cmds, r.deliver(r.held[0]))
		r.held = r.held[1:]
	}
	return r, tea.Batch(cmds...)
}

func (r *root) busy() bool {
	saver, ok := r.model.(Saver)
	return r.editing || ok && saver.Busy()
}

// deliver updates the model, and starts the one that it hands over to, if any.
func (r *root) deliver(msg tea.Msg) tea.Cmd {
	next, cmd := r.model.Update(msg)
	if _, ended := r.model.(closed); ended || next == r.model {
		return cmd
	}
	r.model = next
	return tea.Batch(cmd, r.start())
}

func (r *root) start() tea.Cmd {
	return tea.Batch(r.model.Init(), r.deliver(r.page))
}

// KeyName names the key that a message is, such as "q" or "ctrl+d", or is empty if it is none.
func KeyName(msg tea.Msg) string {
	if key, ok := msg.(tea.KeyPressMsg); ok {
		return key.String()
	}
	return ""
}
