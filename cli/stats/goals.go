package stats

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/coach/coach/cli/nextstep"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/mcpserver/view/report"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
)

// reminders is what waits on the person.
func (c canvas) reminders(p prep.Progress) (lines []string) {
	for _, g := range p.Awaiting {
		lines = append(lines, c.heading("How did "+fit(g.Name, c.width-len("How did  go?"))+" go?", g.Date.Time().Format("Mon 2 Jan"))...)
	}
	if len(p.Awaiting) > 0 {
		lines = append(lines, c.wrap(ui.Plain, indent, nextstep.Summary(string(prep.RecordOutcome)))...)
	}
	for _, g := range p.Undated {
		lines = append(lines, c.heading(g.Name, "no date yet, so nothing is planned for it")...)
	}
	for _, u := range p.Unfinished {
		lines = slices.Concat(lines, c.heading("Unfinished interview", fit(u.RoleTitle, c.width)),
			c.wrap(ui.Plain, indent, "coach cadence show "+u.SessionID))
	}
	if p.IsEmpty() {
		lines = append(lines, c.wrap(ui.Plain, "", nextstep.Summary("There is nothing to study yet. "+string(prep.AddMaterial)))...)
	}
	return lines
}

func (c canvas) goals(p prep.Progress) (lines []string) {
	// The rounds of all goals share their columns.
	var nameWidth, coverageWidth int
	for _, g := range p.Goals {
		for _, r := range g.Rounds {
			nameWidth = max(nameWidth, min(ui.Cells(text.Line(r.Name)), c.width/3))
			coverageWidth = max(coverageWidth, len(report.Coverage(r)))
		}
	}
	barWidth := c.width - 3*len(indent) - nameWidth - coverageWidth

	for i, g := range p.Goals {
		if i > 0 {
			lines = append(lines, "")
		}
		caption := text.InDays(g.DaysLeft) + " · " + g.InterviewDate.Time().Format("Mon 2 Jan")
		if g.Role != "" {
			caption += " · " + fit(g.Role, c.width)
		}
		lines = append(lines, c.heading(g.Name, caption)...)
		for _, r := range g.Rounds {
			line := indent + ui.Pad(fit(r.Name, nameWidth), nameWidth) + indent
			if barWidth >= len(bands) {
				line += c.standingBar(r.Standing, barWidth) + indent
			}
			lines = append(lines, line+c.Paint(warning(!r.Fits), fit(report.Coverage(r), c.width-cells(line))))
		}
		lines = append(lines, c.wrap(warning(report.AtRisk(g)), indent, g.Outlook)...)
	}
	return lines
}

func warning(atRisk bool) ui.Style {
	if atRisk {
		return ui.Yellow
	}
	return ui.Plain
}

func (c canvas) today(p prep.Progress) []string {
	if p.IsEmpty() {
		return nil
	}
	lines := c.heading("Today", fmt.Sprintf("%s due · %s-day streak", text.Count(p.Due, "review"), text.Number(p.Streak)))
	if p.Day.DoneItems+p.Day.LeftItems > 0 {
		width := c.width - len(indent)
		done := int(math.Floor(report.DayShare(p.Day) * float64(width)))
		lines = append(lines, indent+c.Paint(ui.Magenta, strings.Repeat("━", done))+c.Paint(grey, strings.Repeat("─", width-done)))
	}
	return append(lines, c.wrap(ui.Plain, indent, p.DescribeDay())...)
}
