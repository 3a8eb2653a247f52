// Package review holds the rules of a sitting, for any front end: the queue is
// dealt in rounds, a failed card comes round again, and a move can be undone.
//
// Nothing is kept between calls. Start at [Begin]; each call returns a [State],
// whose [Sitting] goes into the next. Calling again with the same sitting and
// arguments stores nothing more, so a call whose reply was lost can be repeated.
package review

import (
	"slices"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/sm2"
)

// A Sitting is one run through the queue. It holds no text, and survives a trip
// through JSON, so a page can keep it between calls.
type Sitting struct {
	Queue   prep.DueInput `json:"queue"` // its limit is the size of a round
	Shuffle bool          `json:"shuffle,omitempty"`

	Cards []int64 `json:"cards,omitempty"` // the items to come in this round; the first is showing
	Moves []Move  `json:"moves,omitempty"` // oldest first
	Round int     `json:"round,omitempty"` // the index in Moves at which this round began
	Dealt int64   `json:"dealt,omitempty"` // the newest attempt when it began

	// LastAttempt is the newest attempt that the sitting knows of. One that is
	// newer, and is exactly the score being given, comes from an earlier try of that call.
	LastAttempt int64 `json:"last_attempt,omitempty"`
}

// A Move is what the person did with a card: scored it, paused it, marked it
// known, or else skipped it.
type Move struct {
	SubtopicID int64   `json:"id"`
	Score      int     `json:"score,omitempty"`
	AttemptID  int64   `json:"attempt,omitempty"`
	Minutes    float64 `json:"minutes,omitempty"` // that the score took, or else the item's estimate
	Paused     bool    `json:"paused,omitempty"`
	KnownID    int64   `json:"known,omitempty"` // the adjustment that marked it known
}

// Scored reports whether the move logged an attempt.
func (m Move) Scored() bool { return m.Score != 0 }

func (m Move) skipped() bool { return !m.Scored() && !m.Paused && m.KnownID == 0 }

func (m Move) failed() bool { return m.Scored() && m.Score < sm2.PassScore }

// check refuses what no call here can have returned, since a sitting may come from a client.
func (s Sitting) check() error {
	badScore := func(m Move) bool { return m.Score < 0 || m.Score > sm2.MaxScore || m.Scored() != (m.AttemptID > 0) }
	if s.Round < 0 || s.Round > len(s.Moves) || slices.ContainsFunc(s.Moves, badScore) {
		return fault.New(fault.Invalid, "The record of this sitting is damaged.").Then("Begin a new one; the scores so far are saved.")
	}
	return nil
}

// showing returns the item whose card is up.
func (s Sitting) showing() (int64, error) {
	if len(s.Cards) == 0 {
		return 0, fault.New(fault.Invalid, "The round is over, so there is no card.").Then("Go on to the next round.")
	}
	return s.Cards[0], s.check()
}

// met reports whether an item has had a move.
func (s Sitting) met(subtopicID int64) bool {
	return slices.ContainsFunc(s.Moves, func(m Move) bool { return m.SubtopicID == subtopicID })
}

// minutes returns the time that the scores so far took.
func (s Sitting) minutes() (total float64) {
	for _, m := range s.Moves {
		total += m.Minutes
	}
	return total
}

// after returns the sitting once the card that is showing has had its move.
func (s Sitting) after(m Move) Sitting {
	s.Moves = append(slices.Clone(s.Moves), m)
	s.Cards = slices.Clone(s.Cards[1:])
	if m.failed() {
		s.Cards = append(s.Cards, m.SubtopicID)
	}
	s.LastAttempt = max(s.LastAttempt, m.AttemptID)
	return s
}

// before returns the sitting without its latest move, whose card is showing again.
func (s Sitting) before() Sitting {
	last := len(s.Moves) - 1
	id := s.Moves[last].SubtopicID
	others := slices.DeleteFunc(slices.Clone(s.Cards), func(card int64) bool { return card == id })
	s.Cards = append([]int64{id}, others...)
	s.Moves = s.Moves[:last]
	s.Round = min(s.Round, last)
	s.Dealt = max(s.Dealt, s.LastAttempt) // the person wants this card, whoever else has answered it
	return s
}
