package review

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/planner"
)

// Begin deals the first round of a queue.
func Begin(ctx context.Context, service *prep.Service, queue prep.DueInput, shuffle bool) (State, error) {
	lastAttempt, err := newestAttempt(ctx, service)
	if err != nil {
		return State{}, err
	}
	state, err := NextRound(ctx, service, Sitting{Queue: queue, Shuffle: shuffle, LastAttempt: lastAttempt})
	if err != nil || state.RoundMinutes <= planner.WarmUpMinutes {
		return state, err
	}
	goals, err := service.OpenGoals(ctx)
	isToday := func(g prep.Goal) bool { return g.InterviewDate != 0 && g.DaysLeft == 0 }
	if slices.ContainsFunc(goals, isToday) {
		state.Remark = "Interview today: before it, do only the first " + prep.Duration(planner.WarmUpMinutes) + "."
	}
	return state, err
}

func newestAttempt(ctx context.Context, service *prep.Service) (int64, error) {
	return prep.Read(ctx, service, func(tx *prep.Tx) (int64, error) { return tx.Store.NewestAttemptID() })
}

// NextRound deals the next of the items that the sitting has not met. If there
// are none, the state has no card.
func NextRound(ctx context.Context, service *prep.Service, s Sitting) (_ State, err error) {
	s.Dealt, err = newestAttempt(ctx, service)
	if err != nil {
		return State{}, err
	}
	queue, err := s.waiting(ctx, service)
	if err != nil {
		return State{}, err
	}
	items := queue.Items
	if s.Shuffle {
		// Which items get into the round is chance too, except that new ones never push out a review.
		shuffle(items)
		slices.SortStableFunc(items, func(a, b prep.DueItem) int { return cmp.Compare(rank(a), rank(b)) })
	}
	round := items[:min(len(items), s.roundSize())]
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
// that the sitting has met. If it was given minutes, that is what fits in the rest of them.
func (s Sitting) waiting(ctx context.Context, service *prep.Service) (prep.Queue, error) {
	filter := s.Queue.Filter
	if filter.Minutes == 0 || len(s.Moves) == 0 {
		queue, _, err := s.unmet(ctx, service, filter)
		return queue, err
	}

	left := filter.Minutes - s.minutes()
	if left <= 0 {
		return prep.Queue{}, nil
	}
	filter.Minutes = left
	queue, metMinutes, err := s.unmet(ctx, service, filter)
	if err == nil && metMinutes > 0 { // skipped items took up the time, so ask again with room for them
		filter.Minutes = min(left+metMinutes, planner.MostMinutes)
		queue, _, err = s.unmet(ctx, service, filter)
	}
	var fitting []prep.DueItem
	for _, item := range queue.Items {
		if item.Minutes <= left {
			fitting = append(fitting, item)
			left -= item.Minutes
		}
	}
	queue.Items, queue.Total = fitting, len(fitting)
	return queue, err
}

// unmet reads the queue and takes out the items that the sitting has met, whose minutes it also returns.
func (s Sitting) unmet(ctx context.Context, service *prep.Service, filter prep.Filter) (queue prep.Queue, metMinutes float64, err error) {
	limit := s.roundSize()
	switch {
	case limit < 1: // for the queue to refuse
	case s.Shuffle, filter.Minutes > 0:
		limit = prep.Everything
	default: // a skipped item is still in the queue
		limit = min(limit, prep.Everything-len(s.Moves)) + len(s.Moves)
	}
	queue, err = service.Due(ctx, prep.DueInput{Filter: filter, Limit: &limit})

	var unmet []prep.DueItem
	for _, item := range queue.Items {
		if s.met(item.SubtopicID) {
			metMinutes += item.Minutes
			queue.Total--
		} else {
			unmet = append(unmet, item)
		}
	}
	queue.Items = unmet
	return queue, metMinutes, err
}
