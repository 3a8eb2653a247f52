package review

import (
	"fmt"
	"strings"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/text"
)

// A Summary is what a sitting came to. A subtopic counts once, by its first score.
type Summary struct {
	scores  [len(scores)]int
	missed  []string
	skipped int
	unsaved []string // notes that no score carried
}

func (s *sitting) summary() (sum Summary) {
	keep := func(c card) {
		if c.note != "" {
			sum.unsaved = append(sum.unsaved, fmt.Sprintf("Your note on “%s” was not saved, since it has no score: %s", c.Name, c.note))
		}
	}
	for _, m := range s.moves {
		if m.skipped() {
			keep(m.card)
		}
		switch {
		case m.again:
		case m.skipped():
			sum.skipped++
		case m.failed():
			sum.missed = append(sum.missed, m.Name)
			fallthrough
		default:
			sum.scores[m.logged.Score-1]++
		}
	}
	for i, c := range s.cards {
		if i == 0 && s.note != nil {
			c.note = s.note.Text()
		}
		keep(c)
	}
	return sum
}

// Lines draws the summary in the given width.
func (s Summary) Lines(streams *ui.Streams, width int) []string {
	const mostMissed = 5
	reviewed, most := 0, 0
	for _, n := range s.scores {
		reviewed, most = reviewed+n, max(most, n)
	}
	headline := "Nothing was reviewed."
	if reviewed > 0 {
		headline = fmt.Sprintf("Reviewed %s: %d recalled, %d missed.", text.Count(reviewed, "subtopic"), reviewed-len(s.missed), len(s.missed))
	}
	if s.skipped > 0 {
		headline += fmt.Sprintf(" Skipped %d.", s.skipped)
	}
	lines := ui.Wrap(headline, width)

	if room := min(width-20, 30); reviewed > 0 && room > 0 {
		lines = append(lines, "")
		for i, n := range s.scores {
			bar := strings.Repeat("■", (n*min(room, most)+most-1)/most)
			lines = append(lines, fmt.Sprintf("%d %-11s %3d  %s", i+1, scores[i].word, n, streams.Paint(scores[i].style, bar)))
		}
	}
	if len(s.missed) > 0 {
		lines = append(lines, "", streams.Paint(ui.Dim, "Back tomorrow"))
		for _, name := range s.missed[:min(len(s.missed), mostMissed)] {
			lines = append(lines, ui.Truncate("• "+text.Line(name), width))
		}
		if more := len(s.missed) - mostMissed; more > 0 {
			lines = append(lines, fmt.Sprintf("  and %d more", more))
		}
	}
	for _, note := range s.unsaved {
		lines = append(append(lines, ""), ui.Wrap(text.Safe(note), width)...)
	}
	return lines
}
