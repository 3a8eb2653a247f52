package stats

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/coach/coach/cli/ui"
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
	if p.Total() == 0 && len(p.Dimensions)+len(p.Unfinished)+len(p.Goals) == 0 {
		_, err := fmt.Fprintln(c.Out, strings.Join(c.wrap(ui.Plain, "", p.Summary), "\n"))
		return err
	}
	var page []string
	for _, panel := range [][]string{
		c.header(p),
		c.goals(p),
		c.topics(p),
		c.pair(p, canvas.heatMap, canvas.forecast),
		c.items("Weakest", "by recall a week from now", p.Weakest, recallLabel),
		c.items("Keeps failing", "times failed", p.KeepsFailing, func(i prep.WeakItem) string { return text.Number(i.Fails) + "×" }),
		c.pair(p, canvas.dimensions, canvas.accuracy),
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

func (c canvas) header(p prep.Progress) []string {
	figures := []string{
		c.Paint(ui.Yellow, text.Number(p.Due)) + " due",
		c.Paint(ui.Blue, text.Number(p.New)) + " new",
		c.Paint(ui.Green, text.Number(p.Solid)) + " of " + text.Number(p.Total()) + " solid",
		c.Paint(ui.Magenta, text.Number(p.Streak)) + "-day streak",
	}
	lines, dot := c.heading(title(p), p.Today.Time().Format("Monday 2 January 2006")), c.Paint(ui.Dim, " · ")
	line := indent + figures[0]
	for _, figure := range figures[1:] {
		if cells(line+dot+figure) <= c.width {
			line += dot + figure
		} else {
			lines, line = append(lines, line), indent+figure
		}
	}
	return append(lines, line)
}

func (c canvas) goals(p prep.Progress) (lines []string) {
	for _, g := range p.Goals {
		caption, style := g.InterviewDate.Time().Format("Mon 2 Jan"), ui.Plain
		if spansStudies(p) || len(p.Goals) > 1 {
			caption += " · " + fit(g.StudyName, c.width)
		}
		if !g.Fits {
			style = ui.Yellow
		}
		caption += fmt.Sprintf(" · %s of %s done today", text.Number(g.DoneToday), text.Number(g.DailyReviews))
		lines = slices.Concat(lines, c.heading("Interview "+text.InDays(g.DaysLeft), caption), c.wrap(style, indent, g.Outlook))
	}
	for _, u := range p.Unfinished {
		lines = slices.Concat(lines, c.heading("Unfinished interview", fit(u.RoleTitle, c.width)),
			c.wrap(ui.Plain, indent, "coach cadence show "+u.SessionID))
	}
	return lines
}

func (c canvas) topics(p prep.Progress) []string {
	if len(p.Topics) == 0 {
		return nil
	}
	const figures = 3 * 7
	nameWidth := len("Topics")
	for _, t := range p.Topics {
		nameWidth = max(nameWidth, ui.Cells(text.Line(t.TopicName)))
	}
	nameWidth = min(nameWidth, (c.width-figures)/2)
	barWidth := c.width - 2*len(indent) - nameWidth - figures

	lines := []string{c.Paint(ui.Bold, ui.Pad("Topics", c.width-figures)) +
		c.Paint(ui.Green, "  solid") + c.Paint(ui.Yellow, "   weak") + c.Paint(ui.Dim, " unseen")}
	grouped := spansStudies(p)
	for i, t := range p.Topics {
		if grouped && (i == 0 || t.StudyID != p.Topics[i-1].StudyID) {
			lines = append(lines, " "+c.Paint(ui.Cyan, fit(t.StudyName, c.width-1)))
		}
		lines = append(lines, fmt.Sprintf("%s%s  %s%7s%7s%7s", indent, ui.Pad(fit(t.TopicName, nameWidth), nameWidth),
			c.standingBar(t.Standing, barWidth), text.Number(t.Solid), text.Number(t.Weak), text.Number(t.Unseen)))
	}
	if more := p.TopicsTotal - len(p.Topics); more > 0 {
		lines = append(lines, c.wrap(ui.Dim, indent, fmt.Sprintf("and %s in better shape; --all shows them", text.Number(more)))...)
	}
	return lines
}

func (c canvas) items(name, caption string, items []prep.WeakItem, figure func(prep.WeakItem) string) []string {
	if len(items) == 0 {
		return nil
	}
	nameWidth, room := 0, c.width-2*len(indent)-len("failed")
	for _, item := range items {
		nameWidth = max(nameWidth, min(ui.Cells(text.Line(item.SubtopicName)), max(32, room/2), room))
	}
	lines := c.heading(name, caption)
	for _, item := range items {
		line := indent + c.Paint(ui.Red, fmt.Sprintf("%6s", figure(item))) + indent
		if rest := room - nameWidth - len(indent); rest >= 12 {
			line += ui.Pad(fit(item.SubtopicName, nameWidth), nameWidth) + indent + c.Paint(ui.Dim, fit(cmp.Or(item.LastNotes, item.TopicName), rest))
		} else {
			line += fit(item.SubtopicName, room)
		}
		lines = append(lines, line)
	}
	return lines
}

func (c canvas) dimensions(p prep.Progress) []string {
	if len(p.Dimensions) == 0 {
		return nil
	}
	const nameWidth, figures = 19, len("  5 +4")
	room := c.width - 2*len(indent) - nameWidth - figures
	lines := c.heading("Practice interviews", "scores out of 5, oldest first")
	shown := 0
	for _, d := range p.Dimensions {
		shown = max(shown, min(len(d.Scores), room))
	}
	thickness := min(2, room/max(1, shown))
	for _, d := range p.Dimensions {
		spark := strings.Repeat(" ", thickness*max(0, shown-len(d.Scores)))
		for _, score := range d.Scores[max(0, len(d.Scores)-shown):] {
			spark += strings.Repeat(eighths[min(max(int(math.Round(1.5*float64(score)-0.6)), 1), 7)], thickness)
		}
		line := fmt.Sprintf("%s%s  %s  %d", indent, ui.Pad(fit(d.Name, nameWidth), nameWidth), c.Paint(ui.Magenta, spark), d.Latest)
		if d.Change > 0 {
			line += c.Paint(ui.Green, fmt.Sprintf(" %+d", d.Change))
		} else if d.Change < 0 {
			line += c.Paint(ui.Red, fmt.Sprintf(" %+d", d.Change))
		}
		lines = append(lines, line)
	}
	return lines
}

func (c canvas) accuracy(p prep.Progress) []string {
	a := p.Accuracy
	if a == nil {
		return nil
	}
	lines := c.heading("Recall", "predicted, then observed")
	barWidth := min(c.width, forecastWidth) - len("  100% 100%  ")
	for _, bin := range a.Bins {
		filled := int(math.Round(bin.Observed * float64(barWidth)))
		lines = append(lines, fmt.Sprintf("%s%s %4s  %s%s", indent, c.Paint(ui.Dim, fmt.Sprintf("%4s", percent(bin.Predicted))),
			percent(bin.Observed), c.Paint(ui.Cyan, strings.Repeat("━", filled)), c.Paint(ui.Dim, strings.Repeat("─", barWidth-filled))))
	}
	return append(lines, indent+c.Paint(ui.Dim, fmt.Sprintf("%4s %4s  over %s", percent(a.Predicted), percent(a.Observed), text.Count(a.Reviews, "review"))))
}
