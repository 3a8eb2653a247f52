package screen

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/viewport"
	tea "charm.land/bubbletea/v2"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/text"
)

// A Footer is the lines under a window's body, with the cursor if they hold a field.
type Footer struct {
	lines  []string
	cursor *tea.Cursor
}

// Add appends lines, which must be safe and fit the page.
func (f *Footer) Add(lines ...string) { f.lines = append(f.lines, lines...) }

// AddField appends a field, and gives it the cursor.
func (f *Footer) AddField(field *Field) {
	f.cursor = field.area.Cursor()
	f.cursor.Y += len(f.lines)
	f.Add(strings.Split(field.area.View(), "\n")...)
}

// tighten drops the empty lines.
func (f *Footer) tighten() {
	if f.cursor != nil {
		f.cursor.Y = len(withoutBlanks(f.lines[:f.cursor.Y]))
	}
	f.lines = withoutBlanks(f.lines)
}

func withoutBlanks(lines []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line == "" })
}

// A Window is what every screen looks like: a header, a body that scrolls if it
// does not fit, and a footer right under it. A model calls [Window.Layout] at
// the end of its Update, and returns [Window.View] from its own.
type Window struct {
	page   Page
	header []string
	body   viewport.Model
	footer Footer
	marked bool // a line under the body says that there is more of it
}

// Layout replaces what the window shows, and keeps its place in the body. In a
// low window the spacing gives way, and then the header.
func (w *Window) Layout(page Page, header, body []string, footer Footer) {
	const low, leastBody = 18, 3
	if page.Height < low && len(header)+len(body)+len(footer.lines) > page.Height {
		header = withoutBlanks(header)
		footer.tighten()
	}
	room := page.Height - len(footer.lines)
	header = header[:max(0, min(len(header), room-leastBody))]
	room = max(1, room-len(header))

	w.page, w.header, w.footer = page, header, footer
	w.marked = len(body) > room && room > 1
	if w.marked {
		room--
	}
	w.body.SetWidth(page.Width)
	w.body.SetHeight(min(room, len(body)))
	w.body.SetContentLines(body)
}

// Scroll applies a scrolling key, and ignores any other.
func (w *Window) Scroll(key string) {
	page := max(1, w.body.Height()-1) // one line stays, to read on from
	switch key {
	case "up", "k":
		w.body.ScrollUp(1)
	case "down", "j":
		w.body.ScrollDown(1)
	case "pgup":
		w.body.ScrollUp(page)
	case "pgdown":
		w.body.ScrollDown(page)
	}
}

// ScrollToTop shows the start of the body.
func (w *Window) ScrollToTop() { w.body.SetYOffset(0) }

// ScrollTo scrolls as little as it takes to show the body's lines from up to
// to, or the first of them if not all fit.
func (w *Window) ScrollTo(from, to int) {
	w.body.SetYOffset(min(from, max(w.body.YOffset(), to-w.body.Height())))
}

// View draws the window as it was last laid out.
func (w *Window) View() tea.View {
	lines := append(slices.Clone(w.header), strings.Split(w.body.View(), "\n")...)
	if w.marked {
		lines = append(lines, w.page.Line(ui.Yellow, w.more()))
	}
	view := tea.View{AltScreen: true}
	if at := w.footer.cursor; at != nil {
		view.Cursor = tea.NewCursor(w.page.margin+at.X, len(lines)+at.Y)
	}
	lines = append(lines, w.footer.lines...)

	margin := strings.Repeat(" ", w.page.margin)
	view.SetContent(margin + strings.Join(lines[:min(len(lines), w.page.Height)], "\n"+margin))
	return view
}

func (w *Window) more() string {
	above := w.body.YOffset()
	if below := w.body.TotalLineCount() - above - w.body.Height(); below > 0 {
		return "↓ " + text.Count(below, "more line") + " (PgDn)"
	}
	return "↑ " + text.Count(above, "line") + " above (PgUp)"
}
