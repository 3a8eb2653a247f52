package review

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

// A Card is one showing of an item.
type Card struct {
	prep.DueItem
	Again    bool           // it was failed earlier in this sitting
	Outlooks []prep.Outlook // what each score would earn
}

// liveCards leaves out the items that are deleted or paused, or that were answered
// elsewhere since the deal, as a sync may show. It also returns how long the others should take.
func (s Sitting) liveCards(tx *prep.Tx) (live []int64, minutes float64, err error) {
	estimates, err := tx.Estimates()
	if err != nil {
		return nil, 0, err
	}
	attempted, err := tx.Store.AttemptedSinceID(s.Dealt)
	if err != nil {
		return nil, 0, err
	}
	for _, id := range s.Cards {
		row, err := tx.LiveSubtopic(id)
		switch {
		case fault.Is(err, fault.NotFound), row.Paused:
		case err != nil:
			return nil, 0, err
		case slices.Contains(attempted, id) && !s.met(id) && row.Due > tx.Today:
		default:
			live = append(live, id)
			minutes += estimates.Minutes(id, row.Type, row.Minutes)
		}
	}
	return live, minutes, nil
}

func dueItem(tx *prep.Tx, subtopicID int64) (prep.DueItem, error) {
	items, err := tx.DueItems([]int64{subtopicID})
	if err != nil {
		return prep.DueItem{}, err
	}
	return items[0], nil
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
		why = "Ahead of schedule"
	default:
		why = "Due " + text.InDays(-c.OverdueDays)
	}
	if c.LastScore != nil {
		why += fmt.Sprintf(" · last score %d", *c.LastScore)
	}
	return why
}

// Clocked reports whether the card is one that an interview would time.
func (c Card) Clocked() bool { return clocked(c.Type) }

func clocked(t item.Type) bool { return t == item.Problem || t == item.Design }

// TimeTaken returns the minutes to log for an item that was up for the given
// time, or 0 if that says nothing of how long it takes. silence is the longest
// stretch of the time with no key or touch.
func TimeTaken(due prep.DueItem, up, silence time.Duration) float64 {
	const slack = 5 // minutes, so that a hard fact can be thought about
	away := silence.Minutes() > 2*due.Minutes+slack || up.Minutes() > item.MaxMinutes
	onlyScored := clocked(due.Type) && up.Minutes() < due.Minutes/10 // the work was done elsewhere, or not at all
	if away || onlyScored || up < 0 {
		return 0
	}
	return math.Round(up.Minutes()*100) / 100
}
