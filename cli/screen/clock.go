package screen

import (
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
)

// A Tick is sent to a model that shows a clock.
type Tick struct{}

// NextTick is the command that ends in a [Tick], as the next second begins.
func NextTick() tea.Cmd {
	return tea.Every(time.Second, func(time.Time) tea.Msg { return Tick{} })
}

// Clock is a line with the time spent on a question, out of the minutes that it should take.
func (p Page) Clock(spent time.Duration, minutes float64) string {
	style := ui.Dim
	if spent.Minutes() > minutes {
		style = ui.Yellow
	}
	return p.Line(style, "Time "+Digits(spent)+" of "+prep.Duration(minutes))
}

// Digits writes a time as minutes and seconds: "4:07".
func Digits(d time.Duration) string {
	seconds := int(max(d, 0) / time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// A Stopwatch times work on a question. The zero value is stopped, at nothing.
type Stopwatch struct {
	Elapsed time.Duration // up to the latest call of Touch
	Silence time.Duration // the longest time between two calls

	touched time.Time // zero while it is stopped
}

// Touch notes a sign that the person is there, and starts the watch if it is stopped.
func (w *Stopwatch) Touch(now time.Time) {
	since := w.Read(now) - w.Elapsed
	w.Elapsed += since
	w.Silence = max(w.Silence, since)
	w.touched = now
}

// Stop leaves out the time until the next Touch.
func (w *Stopwatch) Stop(now time.Time) {
	w.Touch(now)
	w.touched = time.Time{}
}

// Read returns the time so far.
func (w Stopwatch) Read(now time.Time) time.Duration {
	if w.touched.IsZero() {
		return w.Elapsed
	}
	return w.Elapsed + now.Sub(w.touched)
}
