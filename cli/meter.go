package cli

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/prep/transfer"
)

// A meter keeps one line of a terminal up to date.
type meter struct {
	out   io.Writer
	next  time.Time // a short import shows nothing
	step  string
	shown bool
}

func (m *meter) show(p transfer.Progress) {
	now := time.Now()
	if now.Before(m.next) && (!m.shown || p.Step == m.step) {
		return
	}
	m.next, m.step, m.shown = now.Add(100*time.Millisecond), p.Step, true
	line := p.Step + "…"
	if p.Total > 0 {
		const width = 24
		share := min(1, float64(p.Done)/float64(p.Total))
		filled := int(share * width)
		line = fmt.Sprintf("%-16s %s%s %3.0f%%", p.Step, strings.Repeat("█", filled), strings.Repeat("░", width-filled), 100*share)
	} else if p.Done > 0 {
		line += " " + text.Number(p.Done)
	}
	fmt.Fprint(m.out, "\r", line, "\x1b[K")
}

func (m *meter) clear() {
	if m.shown {
		fmt.Fprint(m.out, "\r\x1b[K")
	}
}
