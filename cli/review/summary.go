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
	state   review.State
	unsaved []*draft // that no score carried
}

func (m *model) outcome() Outcome {
	m.keepField()
	out := Outcome{Begun: m.begun, added: m.added, state: m.state}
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
	fmt.Fprintf(streams.Out, "%s\n\n", strings.Join(drawSummary(streams, streams.Width(), o.state), "\n"))
	for _, d := range o.unsaved {
		streams.GiveBack("Your answer to “"+d.name+"” was not saved, since it has no score:", d.answer)
		streams.GiveBack("Your note on “"+d.name+"” was not saved, since it has no score:", d.note)
		streams.GiveBack("Your edit of “"+d.name+"” was not saved:", d.refusedEdit)
	}
}

func drawSummary(streams *ui.Streams, width int, state review.State) []string {
	summary := state.Summary
	lines := ui.Wrap(summary.Headline(), width)
	if spent := state.TimeSpent(); spent != "" {
		lines = append(lines, ui.Wrap(spent, width)...)
	}
	most := slices.Max(summary.Scores[:])
	if room := min(width-20, 30, most); room > 0 {
		lines = append(lines, "")
		for i, n := range summary.Scores {
			bar := strings.Repeat("■", (n*room+most-1)/most)
			lines = append(lines, fmt.Sprintf("%d %-11s %3d  %s", i+1, review.ScoreWords[i], n, streams.Paint(ui.ScoreStyle(i+1), bar)))
		}
	}
	if len(summary.Missed) > 0 {
		lines = append(lines, "", streams.Paint(ui.Dim, "Missed"))
		for _, name := range summary.Missed {
			lines = append(lines, ui.Truncate("• "+text.Line(name), width))
		}
		if summary.MoreMissed > 0 {
			lines = append(lines, fmt.Sprintf("  and %d more", summary.MoreMissed))
		}
	}
	return lines
}
