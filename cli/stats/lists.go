package stats

import (
	"fmt"
	"slices"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/mcpserver/view/report"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
)

// everyColumn is the width from which the table of topics has a column for each
// band. Below it there is room only for the solid items and the total.
const everyColumn = 64

func (c canvas) topics(p prep.Progress) []string {
	if len(p.Topics) == 0 {
		return nil
	}
	header := c.Paint(ui.Green, "  solid") + c.Paint(ui.Blue, " learning") + c.Paint(ui.Yellow, "   weak") + c.Paint(ui.Dim, "    new")
	figures := func(s prep.Standing) string {
		return fmt.Sprintf("%7s%9s%7s%7s", text.Number(s.Solid), text.Number(s.Learning), text.Number(s.Weak), text.Number(s.New))
	}
	if c.width < everyColumn {
		header = c.Paint(ui.Green, "  solid") + c.Paint(ui.Dim, "     of")
		figures = func(s prep.Standing) string {
			return fmt.Sprintf("%7s%7s", text.Number(s.Solid), text.Number(s.Total()))
		}
	}
	room := c.width - cells(header)
	nameWidth := len("Topics")
	for _, t := range p.Topics {
		nameWidth = max(nameWidth, min(ui.Cells(text.Line(t.TopicName)), room/2))
	}
	row := func(name string, s prep.Standing) string {
		return indent + ui.Pad(fit(name, nameWidth), nameWidth) + indent + c.standingBar(s, room-2*len(indent)-nameWidth) + figures(s)
	}

	lines := []string{c.Paint(ui.Bold, ui.Pad("Topics", room)) + header}
	grouped := slices.ContainsFunc(p.Topics, func(t prep.TopicStanding) bool { return t.StudyID != p.Topics[0].StudyID })
	for i, t := range p.Topics {
		if grouped && (i == 0 || t.StudyID != p.Topics[i-1].StudyID) {
			lines = append(lines, " "+c.Paint(ui.Cyan, fit(t.StudyName, c.width-1)))
		}
		lines = append(lines, row(t.TopicName, t.Standing))
	}
	if more := p.TopicsTotal - len(p.Topics); more > 0 {
		lines = append(lines, c.wrap(ui.Dim, indent, fmt.Sprintf("and %s with less work left; --all shows them", text.Number(more)))...)
	}
	if p.TopicsTotal > 1 {
		lines = append(lines, c.Paint(ui.Bold, ui.Pad(indent+"In all", room)+figures(p.Standing)))
	}
	if p.Paused > 0 {
		lines = append(lines, c.wrap(ui.Dim, indent, "Not counted: "+text.Count(p.Paused, "paused item")+".")...)
	}
	return lines
}

// An entry is a row of a list: a figure, a name, a detail beside it and notes under it.
type entry struct{ figure, name, detail, notes string }

func (c canvas) list(name, caption string, entries []entry) []string {
	if len(entries) == 0 {
		return nil
	}
	const figureWidth, leastDetail = len("failed"), 12
	room := c.width - 2*len(indent) - figureWidth
	nameWidth := 0
	for _, e := range entries {
		nameWidth = max(nameWidth, min(ui.Cells(text.Line(e.name)), max(32, room/2), room))
	}
	lines := c.heading(name, caption)
	for _, e := range entries {
		line := indent + c.Paint(ui.Red, fmt.Sprintf("%*s", figureWidth, e.figure)) + indent
		if rest := room - nameWidth - len(indent); rest >= leastDetail {
			line += ui.Pad(fit(e.name, nameWidth), nameWidth) + indent + c.Paint(ui.Dim, fit(e.detail, rest))
		} else {
			line += fit(e.name, room)
		}
		lines = append(lines, line)
		if e.notes != "" {
			lines = append(lines, ui.Pad("", c.width-room)+c.Paint(ui.Dim, fit(e.notes, room)))
		}
	}
	return lines
}

func (c canvas) weakest(p prep.Progress) []string {
	var entries []entry
	for _, item := range p.Weakest {
		entries = append(entries, entry{
			figure: report.Weakness(item), name: item.SubtopicName, detail: report.Place(p, item.NamedItem), notes: item.LastNotes,
		})
	}
	return c.list("Weakest", "chance of recall today", entries)
}

func (c canvas) keepsFailing(p prep.Progress) []string {
	var entries []entry
	for _, item := range p.KeepsFailing {
		entries = append(entries, entry{
			figure: text.Number(item.Fails) + "×", name: item.SubtopicName, detail: report.Place(p, item.NamedItem), notes: report.NotesOnce(p, item),
		})
	}
	return c.list("Keeps failing", "times failed", entries)
}

func (c canvas) withoutStory(p prep.Progress) []string {
	var entries []entry
	for _, question := range p.WithoutStory {
		entries = append(entries, entry{name: question.SubtopicName, detail: report.Place(p, question)})
	}
	caption := text.Count(p.WithoutStoryTotal, "question")
	if len(entries) < p.WithoutStoryTotal {
		caption = fmt.Sprintf("%d of %s", len(entries), caption)
	}
	return c.list("No story yet", caption, entries)
}

func (c canvas) habits(p prep.Progress) []string {
	var entries []entry
	for _, h := range p.Habits {
		entries = append(entries, entry{figure: text.Number(h.Count) + "×", name: h.Name, detail: "last on " + h.LastDate.Time().Format("2 Jan")})
	}
	return c.list("Habits", "interviews that showed each, in all studies", entries)
}

// words is the key to the bars.
func (c canvas) words(p prep.Progress) (lines []string) {
	if p.Total() == 0 {
		return nil
	}
	for i, word := range prep.StandingWords {
		definition := c.wrap(ui.Dim, indent, word.Word+": "+word.Meaning)
		definition[0] = c.band(bands[i], 1) + definition[0][1:]
		lines = append(lines, definition...)
	}
	return lines
}
