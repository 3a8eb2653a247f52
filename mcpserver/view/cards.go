package view

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"html/template"
	"strings"
	"sync"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/review"
	"github.com/coach/coach/prep/text"
)

//go:embed cards.html
var cardsHTML string

var cardsTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("cards").Funcs(template.FuncMap{
		"line":     text.Line,
		"number":   text.Number,
		"markdown": markdown,
		"isWeb":    isWebLink,
		"interval": interval,
		"word":     func(score int) string { return review.ScoreWords[score-1] },
		"plusOne":  func(n int) int { return n + 1 },
	}).Parse(cardsHTML))
})

// cards is what cards.html shows.
type cards struct {
	review.State
	ReadOnly bool
	Nothing  string // why the sitting has no cards at all
	More     int    // the minutes that can be offered then, or 0
}

// LastAttempt is the attempt that an undo would take back, or 0 if it would be a skip.
func (c cards) LastAttempt() int64 { return lastAttempt(c.Sitting) }

func renderCards(ctx context.Context, s *prep.Service, state review.State, readOnly bool) (Frame, error) {
	page := cards{State: state, ReadOnly: readOnly}
	if state.Card == nil && len(state.Sitting.Moves) == 0 {
		queue, err := s.Due(ctx, state.Sitting.Queue)
		if err != nil {
			return Frame{}, err
		}
		page.Nothing = strings.TrimSuffix(queue.Summary, string(prep.AskForMore))
		if queue.Subtopics > 0 && state.Sitting.Queue.Minutes == 0 {
			page.More = moreMinutes
		}
	}

	var html strings.Builder
	if err := cardsTemplate().Execute(&html, page); err != nil {
		return Frame{}, err
	}
	sitting, err := json.Marshal(state.Sitting)
	queue := state.Sitting.Queue
	next := Input{Page: PageCards, Filter: queue.Filter, Limit: queue.Limit, Sitting: string(sitting)}
	return Frame{HTML: html.String(), Next: next, Context: describe(state)}, err
}

// describe tells the model how the sitting stands.
func describe(state review.State) string {
	said := "In the cards view, where the person scores themselves and each score is saved: " + state.Summary.Headline()
	if len(state.Summary.Missed) > 0 {
		said += fmt.Sprintf(" Missed: %q.", state.Summary.Missed)
	}
	return said
}

// interval is short enough to stand under a score on a phone.
func interval(o prep.Outlook) string {
	switch {
	case o.Days <= 0:
		return "today"
	case o.Days < 1000:
		return text.Count(o.Days, "day")
	}
	return text.Count(o.Days/365, "year")
}
