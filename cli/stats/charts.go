package stats

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/mcpserver/view/report"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
)

// eighths fills a cell from the bottom.
var eighths = [...]string{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"}

// A band is one of the parts of a standing, in the order of [prep.StandingWords].
type band struct {
	style ui.Style
	glyph string // without colour
}

var bands = [...]band{{ui.Green, "█"}, {ui.Blue, "▓"}, {ui.Yellow, "▒"}, {grey, "·"}}

func counts(s prep.Standing) []int { return []int{s.Solid, s.Learning, s.Weak, s.New} }

func (c canvas) band(b band, width int) string {
	if c.Color {
		return c.Paint(b.style, strings.Repeat("▆", width))
	}
	return strings.Repeat(b.glyph, width)
}

// standingBar divides width cells among the bands. One that is not empty gets a
// cell, so that one weak item is never rounded away.
func (c canvas) standingBar(s prep.Standing, width int) (bar string) {
	if s.Total() == 0 {
		return strings.Repeat(" ", width)
	}
	shares, used := counts(s), 0
	for i, n := range shares {
		if n > 0 {
			shares[i] = max(1, (n*width+s.Total()/2)/s.Total())
		}
		used += shares[i]
	}
	for ; used > width; used-- {
		shares[slices.Index(shares, slices.Max(shares))]--
	}
	shares[slices.Index(shares, slices.Max(shares))] += width - used
	for i, b := range bands {
		bar += c.band(b, shares[i])
	}
	return bar
}

const grey ui.Style = "90"

func (c canvas) shade(level int) string {
	if !c.Color {
		return [...]string{"·", "░", "▒", "▓", "█"}[level]
	}
	return c.Paint([...]ui.Style{grey, "38;5;29", "38;5;29", "38;5;35", "38;5;42"}[level], [...]string{"·", "▪", "■", "■", "■"}[level])
}

func (c canvas) heatMap(p prep.Progress) []string {
	if p.Attempts == 0 {
		return nil
	}
	const margin = len("  Mon")
	weeks := report.Calendar(p, (c.width-margin)/2)
	months := ""
	for i, w := range weeks {
		if at := margin + 1 + 2*i; w.Month != "" && at+len(w.Month) <= c.width {
			months = ui.Pad(months, at) + w.Month
		}
	}
	lines := append(c.heading("Activity", report.ActivityCaption(p)), c.Paint(ui.Dim, months))
	for weekday, label := range [...]string{"Mon", "", "Wed", "", "Fri", "", "Sun"} {
		line := indent + c.Paint(ui.Dim, ui.Pad(label, 3))
		for _, w := range weeks {
			if weekday < len(w.Days) {
				line += " " + c.shade(w.Days[weekday].Level)
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// forecastWidth holds two weeks of bars.
const forecastWidth = 14*3 + 1

func (c canvas) forecast(p prep.Progress) []string {
	if p.Total() == 0 {
		return nil
	}
	const height = 6
	days := p.Forecast[:min(len(p.Forecast), (c.width-1)/3)]
	most := report.Peak(days)
	rows := slices.Repeat([]string{" "}, height+2)
	total, key, lastTop := 0, "", -1
	for _, w := range days {
		minutes := report.Minutes(w)
		total += minutes
		weekday := c.Paint(ui.Dim, w.Date.Time().Weekday().String()[:2])
		if w.Interview {
			weekday, key = c.Paint(ui.Magenta, "◆ "), ", ◆ interview"
		}
		filled := (8*height*minutes + most - 1) / most
		top := height - (filled+7)/8 // the row for the figure, just above the bar
		figure := report.Compact(minutes)
		if len(figure) == 3 && top == lastTop { // it would run into its neighbour's
			top = -1
		}
		lastTop = top
		for row := range height + 1 {
			switch {
			case row == top && minutes == 0:
				rows[row] += c.Paint(grey, "  ·")
			case row == top:
				rows[row] += fmt.Sprintf("%3s", figure)
			default:
				rows[row] += " " + c.Paint(ui.Blue, strings.Repeat(eighths[min(max(filled-8*(height-row), 0), 8)], 2))
			}
		}
		rows[height+1] += " " + weekday
	}
	name := fmt.Sprintf("Next %d days", len(days))
	if total == 0 {
		return c.heading(name, "nothing planned")
	}
	return append(c.heading(name, "minutes a day"+key), rows...)
}

func (c canvas) dimensions(p prep.Progress) []string {
	if len(p.Dimensions) == 0 {
		return nil
	}
	const nameWidth, figures = 19, len("  5 +4")
	room := c.width - 2*len(indent) - nameWidth - figures
	lines := c.heading("Interviews", "scores out of 5, oldest first")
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
		lines = append(lines, fmt.Sprintf("%s%s %4s  %s%s", indent, c.Paint(ui.Dim, fmt.Sprintf("%4s", report.Percent(bin.Predicted))),
			report.Percent(bin.Observed), c.Paint(ui.Cyan, strings.Repeat("━", filled)), c.Paint(ui.Dim, strings.Repeat("─", barWidth-filled))))
	}
	return append(lines, indent+c.Paint(ui.Dim, fmt.Sprintf("%4s %4s  %s, all studies", report.Percent(a.Predicted), report.Percent(a.Observed), text.Count(a.Reviews, "review"))))
}
