package mock

import (
	"fmt"
	"strings"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/text"
)

// An Outcome is how far an interview got.
type Outcome struct {
	interview.Ref     // empty if nothing was recorded
	Unscored      int // of the questions in the record

	recorded []*question
	unsaved  []*question // whose answers the record lacks
}

func (p *paper) outcome() Outcome {
	p.mu.Lock()
	defer p.mu.Unlock()
	out := Outcome{SessionID: p.heading.SessionID}
	for _, q := range p.questions {
		stored, isRecorded := p.recorded[q.item.SubtopicID]
		if stored.Answer != q.exchange.Answer {
			out.unsaved = append(out.unsaved, q)
		}
		if isRecorded {
			out.recorded = append(out.recorded, &question{item: q.item, exchange: stored})
		}
		if isRecorded && stored.Score == 0 {
			out.Unscored++
		}
	}
	return out
}

// Print leaves the outcome in the terminal, once the screen has closed.
func (o Outcome) Print(streams *ui.Streams) {
	if o.recorded != nil {
		fmt.Fprintf(streams.Out, "%s\n\n", strings.Join(drawResults(streams, streams.Width(), o.recorded), "\n"))
	}
	for _, q := range o.unsaved {
		streams.GiveBack("Your answer to “"+q.item.Name+"” was not saved:", q.exchange.Answer)
	}
}

// drawResults gives each question a line, with its score.
func drawResults(streams *ui.Streams, width int, questions []*question) (lines []string) {
	for _, q := range questions {
		score := streams.Paint(ui.Dim, "–/5")
		if n := q.exchange.Score; n != 0 {
			score = streams.Paint(ui.ScoreStyle(n), fmt.Sprintf("%d/5", n))
		}
		lines = append(lines, score+"  "+ui.Truncate(text.Line(q.item.Name), width-len("5/5  ")))
	}
	return lines
}
