package review

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/review"
	"github.com/coach/coach/prep/text"
)

// An Outcome is what a sitting came to.
type Outcome struct {
	Begun bool // or else there is nothing to print

	added   string
	summary review.Summary
	unsaved []draft // that no score carried
}

func (m *model) outcome() Outcome {
	if m.field != nil {
		m.drafts[m.state.Card.SubtopicID] = draft{name: m.state.Card.Name, note: m.field.Text()}
	}
	out := Outcome{Begun: m.begun, added: m.added, summary: m.state.Summary}
	for _, id := range slices.Sorted(maps.Keys(m.drafts)) {
		out.unsaved = append(out.unsaved, m.drafts[id])
	}
	return out
}

// Print leaves the outcome in the terminal, once the screen has closed.
func (o Outcome) Print(streams *ui.Streams) {
	if o.added != "" {
		streams.Say(o.added)
	}
	fmt.Fprintf(streams.Out, "%s\n\n", strings.Join(drawSummary(streams, streams.Width(), o.summary), "\n"))
	for _, d := range o.unsaved {
		if d.note != "" {
			streams.Note("Your note on “" + d.name + "” was not saved, since it has no score:")
			fmt.Fprintf(streams.Out, "%s\n\n", text.Safe(d.note)) // unwrapped, for copying
		}
	}
}

func drawSummary(streams *ui.Streams, width int, summary review.Summary) []string {
	lines := ui.Wrap(summary.Headline(), width)
	most := slices.Max(summary.Scores[:])
	if room := min(width-20, 30, most); room > 0 {
		lines = append(lines, "")
		for i, n := range summary.Scores {
			bar := strings.Repeat("■", (n*room+most-1)/most)
			lines = append(lines, fmt.Sprintf("%d %-11s %3d  %s", i+1, review.ScoreWords[i], n, streams.Paint(scoreStyles[i], bar)))
		}
	}
	if len(summary.Missed) > 0 {
		lines = append(lines, "", streams.Paint(ui.Dim, "Back tomorrow"))
		for _, name := range summary.Missed {
			lines = append(lines, ui.Truncate("• "+text.Line(name), width))
		}
		if summary.MoreMissed > 0 {
			lines = append(lines, fmt.Sprintf("  and %d more", summary.MoreMissed))
		}
	}
	return lines
}
