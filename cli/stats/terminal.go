// Package stats draws a progress report in a terminal. Start at [Draw].
package stats

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/coach/coach/cli/nextstep"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/mcpserver/view/report"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
)

const (
	narrowest, widest = 40, 100
	// twoColumns is the width from which panels stand side by side.
	twoColumns = 96
	gutter     = 4
	indent     = "  "
)

// A canvas draws panels, each a list of lines no wider than it is.
type canvas struct {
	*ui.Streams
	width int
}

// Draw prints the report to fit the given width.
func Draw(streams *ui.Streams, width int, p prep.Progress) error {
	c := canvas{streams, min(max(width, narrowest), widest)}
	if p.IsEmpty() && len(p.Dimensions)+len(p.Habits)+len(p.Unfinished)+len(p.Goals)+len(p.Awaiting) == 0 {
		_, err := fmt.Fprintln(c.Out, strings.Join(c.wrap(ui.Plain, "", nextstep.Summary(p.Summary)), "\n"))
		return err
	}
	var page []string
	for _, panel := range [][]string{
		c.heading(report.Title(p), p.Today.Time().Format("Monday 2 January 2006")),
		c.reminders(p),
		c.goals(p),
		c.today(p),
		c.topics(p),
		c.pair(p, canvas.heatMap, canvas.forecast),
		c.weakest(p),
		c.keepsFailing(p),
		c.withoutStory(p),
		c.habits(p),
		c.pair(p, canvas.dimensions, canvas.accuracy),
		c.words(p),
	} {
		for i, line := range panel {
			panel[i] = strings.TrimRight(line, " ")
		}
		if len(panel) > 0 {
			page = append(page, strings.Join(panel, "\n")+"\n")
		}
	}
	_, err := io.WriteString(c.Out, strings.Join(page, "\n"))
	return err
}

// pair sets two panels side by side if there is room, and else one under the other.
func (c canvas) pair(p prep.Progress, first, second func(canvas, prep.Progress) []string) []string {
	a, b := c, c
	if c.width >= twoColumns {
		b.width = forecastWidth
		a.width = c.width - gutter - b.width
	}
	left, right := first(a, p), second(b, p)
	switch {
	case len(left) == 0 || len(right) == 0:
		return append(left, right...)
	case c.width < twoColumns:
		return slices.Concat(left, []string{""}, right)
	}
	for i, line := range right {
		if i == len(left) {
			left = append(left, "")
		}
		left[i] += strings.Repeat(" ", a.width+gutter-cells(left[i])) + line
	}
	return left
}

// cells measures a line that may be painted.
func cells(painted string) (n int) {
	for painted != "" {
		plain, escape, _ := strings.Cut(painted, "\x1b")
		_, painted, _ = strings.Cut(escape, "m")
		n += ui.Cells(plain)
	}
	return n
}

// fit makes users' text safe and at most width cells wide.
func fit(s string, width int) string { return ui.Truncate(text.Line(s), max(1, width)) }

func (c canvas) wrap(style ui.Style, lead, sentence string) []string {
	lines := ui.Wrap(text.Line(sentence), c.width-len(lead))
	for i, line := range lines {
		lines[i] = lead + c.Paint(style, line)
	}
	return lines
}

func (c canvas) heading(name, caption string) []string {
	name = fit(name, c.width)
	if ui.Cells(name)+len(indent)+ui.Cells(caption) > c.width {
		return append([]string{c.Paint(ui.Bold, name)}, c.wrap(ui.Dim, indent, caption)...)
	}
	return []string{c.Paint(ui.Bold, name) + indent + c.Paint(ui.Dim, caption)}
}
