package review

import (
	"context"
	"fmt"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// State is all that a front end shows of a sitting.
type State struct {
	Sitting Sitting
	Card    *Card // nil when the round is over
	Done    int   // of this round's cards
	Total   int   // which grows when one is failed
	Waiting int   // for later rounds, counted when this one is over
	Summary Summary
	Remark  string // what the last call did
}

// A Card is one showing of an item.
type Card struct {
	prep.DueItem
	Again    bool           // it was failed earlier in this sitting
	Outlooks []prep.Outlook // what each score would earn
}

// Standing says why the card is here.
func (c Card) Standing() string {
	var why string
	switch {
	case c.Again:
		why = "Again, as practice"
	case c.Reason == prep.ReasonNew:
		why = "New"
	case c.Reason == prep.ReasonAhead:
		why = "Early, for your interview"
	default:
		why = "Due " + text.InDays(-c.OverdueDays)
	}
	if c.LastScore != nil {
		why += fmt.Sprintf(" · last score %d", *c.LastScore)
	}
	return why
}

// Show reads a sitting's state afresh. It passes over cards whose items have
// been deleted since they were dealt.
func Show(ctx context.Context, service *prep.Service, s Sitting) (State, error) {
	if err := s.check(); err != nil {
		return State{}, err
	}
	var card *Card
	for len(s.Cards) > 0 {
		first, err := s.card(ctx, service)
		if err == nil {
			card = &first
			break
		}
		if !fault.Is(err, fault.NotFound) {
			return State{}, err
		}
		s.Cards = s.Cards[1:]
	}

	done := len(s.Moves) - s.Round
	state := State{Sitting: s, Card: card, Done: done, Total: done + len(s.Cards)}
	var err error
	state.Summary, err = prep.Read(ctx, service, s.summary)
	if err == nil && card == nil {
		_, state.Waiting, err = s.waiting(ctx, service)
	}
	return state, err
}

func (s Sitting) card(ctx context.Context, service *prep.Service) (Card, error) {
	id := s.Cards[0]
	outlooks, err := service.Preview(ctx, id)
	if err != nil {
		return Card{}, err
	}
	return prep.Read(ctx, service, func(tx *prep.Tx) (Card, error) {
		row, err := tx.LiveSubtopic(id)
		if err != nil {
			return Card{}, err
		}
		items, err := tx.DueItems([]int64{row.ID})
		if err != nil {
			return Card{}, err
		}
		return Card{DueItem: items[0], Again: s.met(id), Outlooks: outlooks}, nil
	})
}
