package stats

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
)

// eighths fills a cell from the bottom.
var eighths = [...]string{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"}

// standingBar divides width cells among solid, weak and unseen. A share that is
// not empty gets a cell, so that one weak item is never rounded away.
func (c canvas) standingBar(s prep.Standing, width int) string {
	shares, used := []int{s.Solid, s.Weak, s.Unseen}, 0
	for i, n := range shares {
		if n > 0 {
			shares[i] = max(1, (n*width+s.Total()/2)/s.Total())
		}
		used += shares[i]
	}
	shares[slices.Index(shares, slices.Max(shares))] += width - used
	glyphs := [...]string{"█", "▒", "·"}
	if c.Color {
		glyphs = [...]string{"▆", "▆", "▆"}
	}
	return c.Paint(ui.Green, strings.Repeat(glyphs[0], shares[0])) + c.Paint(ui.Yellow, strings.Repeat(glyphs[1], shares[1])) +
		c.Paint(grey, strings.Repeat(glyphs[2], shares[2]))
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
	weeks := calendar(p, (c.width-margin)/2)
	months := ""
	for i, w := range weeks {
		if at := margin + 1 + 2*i; w.Month != "" && at+len(w.Month) <= c.width {
			months = ui.Pad(months, at) + w.Month
		}
	}
	lines := append(c.heading("Activity", activityCaption(p)), c.Paint(ui.Dim, months))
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
	most := peak(days)
	rows := slices.Repeat([]string{" "}, height+2)
	total, key, lastTop := 0, "", -1
	for _, w := range days {
		total += w.Total()
		weekday := c.Paint(ui.Dim, w.Date.Time().Weekday().String()[:2])
		if w.Interview {
			weekday, key = c.Paint(ui.Magenta, "◆ "), ", ◆ interview"
		}
		filled := (8*height*w.Total() + most - 1) / most
		top := height - (filled+7)/8 // the row for the figure, just above the bar
		figure := compact(w.Total())
		if len(figure) == 3 && top == lastTop { // it would run into its neighbour's
			top = -1
		}
		lastTop = top
		for row := range height + 1 {
			switch {
			case row == top && w.Total() == 0:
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
		return c.heading(name, "no reviews scheduled")
	}
	return append(c.heading(name, text.Count(total, "review")+key), rows...)
}

// compact writes a count in at most three cells.
func compact(n int) string {
	switch {
	case n < 1000:
		return strconv.Itoa(n)
	case n < 99_500:
		return strconv.Itoa((n+500)/1000) + "k"
	}
	return "+++"
}
