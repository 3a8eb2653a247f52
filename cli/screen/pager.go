package screen

import (
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/text"
)

// A Pager is a position in text that may be taller than its room. The zero Pager is at the top.
type Pager struct {
	top, height int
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

// Show scrolls as far as it takes to bring line to the top, or the end into view.
func (p *Pager) Show(line int) { p.top = line }

// view returns exactly height lines. If some do not fit, the last says so.
func (p *Pager) view(page Page, lines []string, height int) []string {
	shown := make([]string, height)
	if p.height = height; len(lines) > height {
		p.height = max(1, height-1)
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
