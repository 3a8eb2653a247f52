package screen

import (
	"fmt"
	"strings"

	"github.com/coach/coach/cli/nextstep"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/text"
)

// A Page lays text out in a column that is comfortable to read. Its methods
// take text from anywhere and make it safe. It is also the message that tells a
// model the size of the window.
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

// Line shortens s to one line.
func (p Page) Line(style ui.Style, s string) string {
	return p.Paint(style, ui.Truncate(text.Line(s), p.Width))
}

// Error wraps an error, if there is one.
func (p Page) Error(err error) []string {
	if err == nil {
		return nil
	}
	return p.Text(ui.Red, nextstep.Fault(err).Error())
}

// Link wraps an address, if there is one. Each line of a web address opens all
// of it, in terminals that have hyperlinks.
func (p Page) Link(address string) []string {
	address = text.Line(address)
	if address == "" {
		return nil
	}
	lines := p.Text(ui.Blue, address)
	if p.Color && ui.IsWebAddress(address) {
		for i, line := range lines {
			lines[i] = "\x1b]8;;" + ascii(address) + "\x1b\\" + line + "\x1b]8;;\x1b\\"
		}
	}
	return lines
}

// ascii escapes the rest of an address, as a hyperlink's control sequence requires.
func ascii(address string) string {
	var escaped strings.Builder
	for _, c := range []byte(address) {
		if c > ' ' && c <= '~' {
			escaped.WriteByte(c)
		} else {
			fmt.Fprintf(&escaped, "%%%02X", c)
		}
	}
	return escaped.String()
}

// Header is a name and a status, over a rule that is filled to done out of total.
func (p Page) Header(name, status string, done, total int) []string {
	filled := p.Width * min(done, total) / max(total, 1)
	rule := p.Paint(ui.Cyan, strings.Repeat("━", filled)) + p.Paint(ui.Dim, strings.Repeat("─", p.Width-filled))
	return []string{p.title(name, status), rule, ""}
}

// title shortens the name to leave room for the status on the right.
func (p Page) title(name, status string) string {
	room := p.Width - ui.Cells(status) - 2
	if room < 2 {
		return p.Line(ui.Dim, status)
	}
	return p.Paint(ui.Cyan, ui.Pad(ui.Truncate(text.Line(name), room), room)) + "  " + p.Paint(ui.Dim, status)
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
		cells += len(gap) + ui.Cells(hint)
		if lines == nil || cells > p.Width {
			lines = append(lines, painted)
			cells = ui.Cells(hint)
		} else {
			lines[len(lines)-1] += gap + painted
		}
	}
	return lines
}
