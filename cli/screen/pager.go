package screen

import (
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/text"
)

// A Pager is a position in text that may be taller than its room. The zero Pager is at the top.
type Pager struct {
	top, height int
	from, to    int // the lines to bring into view when next drawn
}

// Press applies a scrolling key, and ignores any other.
func (p *Pager) Press(key Key) {
	switch key.Name {
	case "up", "k":
		p.top--
	case "down", "j":
		p.top++
	case "pgup":
		p.top -= max(1, p.height-1)
	case "pgdown":
		p.top += max(1, p.height-1)
	}
}

// Show scrolls as little as it takes to see the lines from up to to, or the first of them that fit.
func (p *Pager) Show(from, to int) { p.from, p.to = from, to }

// view returns at most height lines. If some do not fit, the last says so.
func (p *Pager) view(page Page, lines []string, height int) []string {
	shown := make([]string, min(height, len(lines)))
	if p.height = height; len(lines) > height {
		p.height = max(1, height-1)
	}
	if p.from < p.to {
		p.top, p.to = min(p.from, max(p.top, p.to-p.height)), 0
	}
	p.top = max(0, min(p.top, len(lines)-p.height))
	copy(shown, lines[p.top:])
	if p.height == height {
		return shown
	}
	more := "↑ " + text.Count(p.top, "line") + " above (PgUp)"
	if below := len(lines) - p.top - p.height; below > 0 {
		more = "↓ " + text.Count(below, "more line") + " (PgDn)"
	}
	shown[p.height] = page.Paint(ui.Yellow, ui.Truncate(more, page.Width))
	return shown
}
