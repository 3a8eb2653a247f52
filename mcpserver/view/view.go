// Package view is the page that a host shows inside the chat (MCP Apps).
//
// The host loads [Page] once. Its script is only a bridge: it calls tools, and
// shows the [Frame] that each returns. Start at [Render]; [Score] and [Undo] are
// the two moves that write. The server keeps nothing between calls.
package view

import (
	"context"
	_ "embed"
	"strings"

	"github.com/coach/coach/mcpserver/view/report"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// The pages.
const (
	PageProgress = "progress"
	PageCards    = "cards"
)

// Input says what to show. A model gives the page and the filters; the view
// adds the last two fields to its own calls.
type Input struct {
	Page string `json:"page" enum:"progress,cards"`
	prep.Filter
	Limit   *int   `json:"limit,omitempty"`
	Step    string `json:"step,omitempty" doc:"View only"`
	Sitting string `json:"sitting,omitempty" doc:"View only"` // a review.Sitting, as JSON
}

// stepOpen is the step that the script begins with. A page's name is a step
// too, which opens that page. The other steps are moves in a sitting.
const stepOpen = "open"

// Check refuses a page that does not exist.
func (in Input) Check() error {
	if in.Page == PageProgress || in.Page == PageCards {
		return nil
	}
	return fault.New(fault.Invalid, "There is no page %q.", text.Cut(in.Page, 40)).Then("Use progress or cards.")
}

// Queue is the queue that the input's filters ask for.
func (in Input) Queue() prep.DueInput {
	const largestRound = 200 // each call carries the round's ids
	queue := prep.DueInput{Filter: in.Filter, Limit: in.Limit}
	queue.Bound(prep.QueueLimit, largestRound)
	return queue
}

// A Frame is what the view shows after a step.
type Frame struct {
	HTML    string `json:"html"`
	Next    Input  `json:"next"`              // the arguments of the view's next call, but for its step
	Context string `json:"context,omitempty"` // what the model should know of it; never an answer
}

// Render takes the input's step, which stores nothing. With readOnly it offers no scoring.
func Render(ctx context.Context, s *prep.Service, in Input, readOnly bool) (Frame, error) {
	if in.Step == PageProgress || in.Step == PageCards {
		in.Page, in.Step = in.Step, stepOpen
	}
	if in.Page == PageCards {
		state, err := move(ctx, s, in)
		if err != nil {
			return Frame{}, err
		}
		return renderCards(ctx, s, state, readOnly)
	}

	progress, err := report.Read(ctx, s, in.Filter)
	if err != nil {
		return Frame{}, err
	}
	var html strings.Builder
	err = progress.WriteForChat(&html)
	in.Step, in.Sitting = "", ""
	return Frame{HTML: html.String(), Next: in}, err
}

var (
	//go:embed view.html
	viewHTML string
	//go:embed view.css
	viewCSS string
	//go:embed view.js
	viewJS string
)

// Page returns the whole of what the host loads. It holds nobody's data.
func Page() string {
	return strings.NewReplacer("/* style */", report.CSS+viewCSS, "/* script */", viewJS).Replace(viewHTML)
}
