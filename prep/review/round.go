package review

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/coach/coach/prep"
)

// Begin deals the first round of a queue.
func Begin(ctx context.Context, service *prep.Service, queue prep.DueInput, shuffle bool) (State, error) {
	lastAttempt, err := prep.Read(ctx, service, func(tx *prep.Tx) (int64, error) { return tx.Store.NewestAttemptID() })
	if err != nil {
		return State{}, err
	}
	return NextRound(ctx, service, Sitting{Queue: queue, Shuffle: shuffle, LastAttempt: lastAttempt})
}

// NextRound deals the next of the items that the sitting has not met. If there
// are none, the state has no card.
func NextRound(ctx context.Context, service *prep.Service, s Sitting) (State, error) {
	waiting, _, err := s.waiting(ctx, service)
	if err != nil {
		return State{}, err
	}
	if s.Shuffle {
		// Which items get into the round is chance too, except that new ones never push out a review.
		shuffle(waiting)
		slices.SortStableFunc(waiting, func(a, b prep.DueItem) int { return cmp.Compare(rank(a), rank(b)) })
	}
	round := waiting[:min(len(waiting), s.roundSize())]
	if s.Shuffle {
		shuffle(round)
	}

	s.Cards, s.Round = nil, len(s.Moves)
	for _, item := range round {
		s.Cards = append(s.Cards, item.SubtopicID)
	}
	return Show(ctx, service, s)
}

func shuffle(items []prep.DueItem) {
	rand.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

func rank(item prep.DueItem) int {
	if item.Reason == prep.ReasonNew {
		return 1
	}
	return 0
}

func (s Sitting) roundSize() int { return *cmp.Or(s.Queue.Limit, new(prep.QueueLimit)) }

// waiting returns enough of the queue to deal a round from, without the items
// that the sitting has met, and how many such items there are in all.
func (s Sitting) waiting(ctx context.Context, service *prep.Service) (items []prep.DueItem, total int, err error) {
	in, limit := s.Queue, s.roundSize()
	switch {
	case limit < 1: // for the queue to refuse
	case s.Shuffle:
		limit = prep.Everything
	default: // a skipped item is still in the queue
		limit = min(limit, prep.Everything-len(s.Moves)) + len(s.Moves)
	}
	in.Page = prep.Page{Limit: &limit}
	queue, err := service.Due(ctx, in)

	met := len(queue.Items)
	items = slices.DeleteFunc(queue.Items, func(item prep.DueItem) bool { return s.met(item.SubtopicID) })
	met -= len(items)
	return items, queue.Total - met, err
}
