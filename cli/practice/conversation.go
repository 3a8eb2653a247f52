package practice

import (
	"slices"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/prep/interview"
)

// A conversation is what has been said in an interview.
type conversation struct {
	role     string
	turns    []interview.TranscriptTurn
	closed   bool
	scripted bool // the interviewer is a fixed script, and no model
}

// questions counts the questions so far, and a sign-off.
func (c conversation) questions() (n int) {
	for _, turn := range c.turns {
		if turn.Speaker == cadence.Interviewer {
			n++
		}
	}
	return n
}

// answering reports whether a question awaits its answer.
func (c conversation) answering() bool {
	for _, turn := range slices.Backward(c.turns) {
		if turn.Delivery != interview.Stranded {
			return !c.closed && turn.Speaker == cadence.Interviewer && c.questions() <= cadence.Questions
		}
	}
	return false
}

// over reports whether only the scoring is left.
func (c conversation) over() bool {
	return c.closed || !c.answering() && c.questions() >= cadence.Questions
}

// undelivered reports whether an answer is waiting for cadence to be reached.
func (c conversation) undelivered() bool {
	return slices.ContainsFunc(c.turns, func(t interview.TranscriptTurn) bool { return t.Delivery == interview.Waiting })
}

// keeps reports whether an answer that did not reach cadence is among the turns.
func (c conversation) keeps(answer string) bool {
	return slices.ContainsFunc(c.turns, func(t interview.TranscriptTurn) bool { return t.Delivery != "" && t.Content == answer })
}

func said(speaker, content string) interview.TranscriptTurn {
	return interview.TranscriptTurn{Speaker: speaker, Content: content}
}
