package mock

import (
	tea "charm.land/bubbletea/v2"

	"github.com/coach/coach/cli/screen"
)

// A desk is what asking and scoring have in common: the paper, its saving, and the window on it.
type desk struct {
	paper   *paper
	busy    bool // a save is under way
	trouble error

	page   screen.Page
	window screen.Window
}

func (d *desk) View() tea.View { return d.window.View() }

// Busy implements [screen.Saver].
func (d *desk) Busy() bool { return d.busy }

func (d *desk) save() tea.Cmd {
	cmd := d.paper.save()
	d.busy = cmd != nil
	return cmd
}

func (d *desk) saved(msg savedMsg) { d.busy, d.trouble = false, msg.err }
