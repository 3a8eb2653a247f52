package review

import (
	"context"
	"math"
	"strings"

	"github.com/coach/coach/prep"
)

// State is all that a front end shows of a sitting.
type State struct {
	Sitting Sitting
	Card    *Card // nil when the round is over
	Done    int   // of this round's cards
	Total   int   // which grows when one is failed
	Summary Summary
	Remark  string // what the last call did

	// These are counted when the round is over.
	Waiting int  // items for later rounds
	Extra   bool // those are beyond the day's plan

	RoundMinutes float64       // that the rest of the round should take
	Day          *prep.DayPlan // of all studies; nil if the person has no goal and no limit
}

// Show reads a sitting's state afresh. It passes over cards whose items have
// been deleted, paused or answered elsewhere since they were dealt.
func Show(ctx context.Context, service *prep.Service, s Sitting) (State, error) {
	if err := s.check(); err != nil {
		return State{}, err
	}
	state, err := prep.Read(ctx, service, s.state)
	if err != nil {
		return State{}, err
	}
	today, err := service.Due(ctx, prep.DueInput{Limit: new(1)})
	if err != nil {
		return State{}, err
	}
	state.Day = today.Day
	if state.Card != nil {
		state.Card.Outlooks, err = service.Preview(ctx, state.Card.SubtopicID)
		return state, err
	}
	waiting, err := state.Sitting.waiting(ctx, service)
	state.Waiting, state.Extra = waiting.Total, waiting.Extra
	return state, err
}

func (s Sitting) state(tx *prep.Tx) (state State, err error) {
	s.Cards, state.RoundMinutes, err = s.liveCards(tx)
	if err != nil {
		return State{}, err
	}
	state.Sitting = s
	state.Done = len(s.Moves) - s.Round
	state.Total = state.Done + len(s.Cards)
	if len(s.Cards) > 0 {
		due, err := dueItem(tx, s.Cards[0])
		if err != nil {
			return State{}, err
		}
		state.Card = &Card{DueItem: due, Again: s.met(due.SubtopicID)}
	}
	state.Summary, err = s.summary(tx)
	return state, err
}

// TimeLeft says in a few words how long the work to come should take: the day's,
// unless the person has chosen a part of it.
func (s State) TimeLeft() string {
	if s.Day != nil && s.Sitting.Queue.Filter == (prep.Filter{}) {
		return prep.Duration(max(s.Day.LeftMinutes, s.RoundMinutes)) + " left today"
	}
	return prep.Duration(s.RoundMinutes) + " left"
}

// TimeSpent says what the sitting's cards count as, by the clock or else by their
// estimates, and where that leaves the day. It may be empty.
func (s State) TimeSpent() string {
	var said []string
	if took := math.Round(s.Summary.Minutes*10) / 10; took > 0 { // rounded as the day's minutes are
		said = append(said, "That counts as "+prep.Duration(took)+".")
	}
	if day := s.Day; day != nil {
		done := "Today: " + prep.Duration(day.DoneMinutes) + " done"
		if day.Budget != nil && *day.Budget > 0 {
			done += " of " + prep.Duration(*day.Budget)
		}
		if day.LeftItems > 0 {
			said = append(said, done+", and "+prep.Duration(day.LeftMinutes)+" left in the plan.")
		} else {
			said = append(said, done+", and nothing left in the plan.")
		}
	}
	return strings.Join(said, " ")
}
