package interview

import (
	"cmp"
	"math"
	"slices"

	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

const (
	mostQuestions = 20
	// An item shorter than longItem gets followUp more minutes. A longer one's own time has room for that.
	longItem = 10
	followUp = 1
	// newStrength puts a new item after those that are fading, and before the secure ones.
	newStrength = 0.7
	// topicCost is added to an item's strength for each question that its topic has had.
	topicCost = 0.05
)

// A question is an item that a mock interview could ask.
type question struct {
	id, topicID int64
	minutes     float64
	strength    float64 // from 0 for a fail or an open gap to 1; the weakest is asked first
	repeat      bool    // the last mock asked it
}

func newQuestion(c *store.Candidate, minutes float64, today sm2.Day, repeat bool) question {
	q := question{id: c.ID, topicID: c.TopicID, minutes: minutes, repeat: repeat}
	if minutes < longItem {
		q.minutes += followUp
	}
	switch {
	case c.New:
		q.strength = newStrength
	case c.Streak > 0:
		q.strength = c.Memory.Recall(max(1, c.Elapsed(today)))
	}
	return q
}

// A part of a mock interview is a round or a type.
type part struct {
	name      string
	questions []question
	minutes   float64 // that it has been given
}

func (p *part) wasInLastMock() bool {
	return slices.ContainsFunc(p.questions, func(q question) bool { return q.repeat })
}

func (p *part) shortest() float64 { return slices.MinFunc(p.questions, byMinutes).minutes }

func byMinutes(a, b question) int { return cmp.Compare(a.minutes, b.minutes) }

// A choice is the questions of one mock interview.
type choice struct {
	parts     []*part
	questions []question
	minutes   float64
	taken     map[int64]bool // an item can be in two rounds
	perTopic  map[int64]int
}

// choose fills the minutes, sharing them among the parts. Where not all parts
// fit, those that the last mock left out go first, so that mocks take turns
// over them; then the shortest, so that one mock covers as many as it can.
func choose(parts []*part, minutes float64) *choice {
	c := &choice{parts: parts, taken: map[int64]bool{}, perTopic: map[int64]int{}}
	order := slices.Clone(parts)
	slices.SortStableFunc(order, func(a, b *part) int {
		return cmp.Or(compareBools(a.wasInLastMock(), b.wasInLastMock()), cmp.Compare(a.shortest(), b.shortest()))
	})
	c.fill(order, minutes, false)
	if c.minutes < minutes/2 {
		c.fill(order, minutes, true)
	}
	if len(c.questions) == 0 && len(parts) > 0 {
		quickest := slices.MinFunc(parts, func(a, b *part) int { return cmp.Compare(a.shortest(), b.shortest()) })
		c.take(quickest, quickest.shortest(), true)
	}
	slices.SortStableFunc(c.questions, byMinutes) // as interviewers do, warm up first
	return c
}

// endWith moves any of these items to the end, in their order.
func (c *choice) endWith(ids []int64) {
	slices.SortStableFunc(c.questions, func(a, b question) int { return slices.Index(ids, a.id) - slices.Index(ids, b.id) })
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// fill gives each next question to the part that has had least time.
func (c *choice) fill(order []*part, minutes float64, withRepeats bool) {
	open := slices.Clone(order)
	for len(open) > 0 && len(c.questions) < mostQuestions {
		next := slices.MinFunc(open, func(a, b *part) int { return cmp.Compare(a.minutes, b.minutes) })
		if !c.take(next, minutes-c.minutes, withRepeats) {
			open = slices.DeleteFunc(open, func(p *part) bool { return p == next })
		}
	}
}

// take adds a part's weakest question that fits, and reports whether there was one.
func (c *choice) take(p *part, room float64, withRepeats bool) bool {
	var best question
	least := math.Inf(1)
	for _, q := range p.questions {
		if q.strength >= least || q.minutes > room || q.repeat && !withRepeats || c.taken[q.id] {
			continue
		}
		if cost := q.strength + topicCost*float64(c.perTopic[q.topicID]); cost < least {
			best, least = q, cost
		}
	}
	if best.id == 0 {
		return false
	}
	c.questions = append(c.questions, best)
	c.taken[best.id] = true
	c.perTopic[best.topicID]++
	c.minutes = math.Round(10*(c.minutes+best.minutes)) / 10
	p.minutes += best.minutes
	return true
}

func (c *choice) ids() (ids []int64) {
	for _, q := range c.questions {
		ids = append(ids, q.id)
	}
	return ids
}

func (c *choice) repeats() (n int) {
	for _, q := range c.questions {
		if q.repeat {
			n++
		}
	}
	return n
}
