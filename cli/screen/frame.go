package screen

import (
	"net/url"
	"strings"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/text"
)

// A Point is a cell, counted from 0 at the top left.
type Point struct{ X, Y int }

// A Frame is what a screen, or a part of one, shows.
type Frame struct {
	Lines  []string // safe, and no wider than the window
	Cursor *Point   // nil hides it
}

// Add appends lines.
func (f *Frame) Add(lines ...string) { f.Lines = append(f.Lines, lines...) }

// Join appends another frame, and takes its cursor if it has one.
func (f *Frame) Join(below Frame) {
	if at := below.Cursor; at != nil {
		f.Cursor = &Point{X: at.X, Y: len(f.Lines) + at.Y}
	}
	f.Add(below.Lines...)
}

// tight returns the frame without its empty lines.
func (f Frame) tight() (tight Frame) {
	for y, line := range f.Lines {
		if f.Cursor != nil && f.Cursor.Y == y {
			tight.Cursor = &Point{X: f.Cursor.X, Y: len(tight.Lines)}
		}
		if line != "" {
			tight.Add(line)
		}
	}
	return tight
}

// A Page lays text out in a column that is comfortable to read. Its methods
// take text from anywhere and make it safe.
type Page struct {
	*ui.Streams
	Width, Height int
	margin        int
}

func newPage(streams *ui.Streams, width, height int) Page {
	const widest, roomy = 96, 50
	margin := 0
	if width >= roomy {
		margin = 2
	}
	return Page{Streams: streams, Width: min(width-2*margin, widest), Height: height, margin: margin}
}

// Text wraps s.
func (p Page) Text(style ui.Style, s string) []string {
	lines := ui.Wrap(text.Safe(s), p.Width)
	for i, line := range lines {
		lines[i] = p.Paint(style, line)
	}
	return lines
}

// Link wraps an address, if there is one. Each line of a web address opens all
// of it, in terminals that have hyperlinks.
func (p Page) Link(address string) []string {
	if address = text.Line(address); address == "" {
		return nil
	}
	lines := p.Text(ui.Blue, address)
	if u, err := url.Parse(address); p.Color && err == nil && (u.Scheme == "https" || u.Scheme == "http") {
		for i, line := range lines {
			lines[i] = "\x1b]8;;" + u.String() + "\x1b\\" + line + "\x1b]8;;\x1b\\"
		}
	}
	return lines
}

// Title is a line with a name on the left, shortened to leave room for a status on the right.
func (p Page) Title(name, status string) string {
	room := p.Width - ui.Cells(status) - 2
	if room < 2 {
		return p.Paint(ui.Dim, ui.Truncate(status, p.Width))
	}
	return p.Paint(ui.Cyan, ui.Pad(ui.Truncate(text.Line(name), room), room)) + "  " + p.Paint(ui.Dim, status)
}

// Progress is a rule across the page, filled to done out of total.
func (p Page) Progress(done, total int) string {
	filled := p.Width * min(done, total) / max(total, 1)
	return p.Paint(ui.Cyan, strings.Repeat("━", filled)) + p.Paint(ui.Dim, strings.Repeat("─", p.Width-filled))
}

// Keys lists keys, each given as "key what it does", on as many lines as they need.
func (p Page) Keys(hints ...string) []string {
	const gap = "   "
	var lines []string
	cells := 0
	for _, hint := range hints {
		hint = ui.Truncate(hint, p.Width)
		key, action, _ := strings.Cut(hint, " ")
		painted := p.Paint(ui.Bold, key) + " " + p.Paint(ui.Dim, action)
		if cells += len(gap) + ui.Cells(hint); lines == nil || cells > p.Width {
			lines, cells = append(lines, painted), ui.Cells(hint)
		} else {
			lines[len(lines)-1] += gap + painted
		}
	}
	return lines
}

// Compose puts the header at the top and the footer right under the body,
// which scrolls if it does not fit. In a low window the spacing gives way, and
// then the header.
func (p Page) Compose(header, body []string, pager *Pager, footer Frame) Frame {
	const low, leastBody = 18, 3
	if p.Height < low && len(header)+len(body)+len(footer.Lines) > p.Height {
		header, footer = Frame{Lines: header}.tight().Lines, footer.tight()
	}
	room := p.Height - len(footer.Lines)
	header = header[:max(0, min(len(header), room-leastBody))]

	var frame Frame
	frame.Add(header...)
	frame.Add(pager.view(p, body, max(1, room-len(header)))...)
	frame.Join(footer)
	for i, line := range frame.Lines {
		frame.Lines[i] = strings.Repeat(" ", p.margin) + line
	}
	if frame.Cursor != nil {
		frame.Cursor.X += p.margin
	}
	return frame
}
