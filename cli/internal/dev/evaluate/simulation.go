package main

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/prep/recall"
	"github.com/coach/coach/sm2"
)

// An item is what coach stores about one subtopic.
type item struct {
	state  sm2.State
	memory recall.Memory
}

func (it *item) log(score int, day sm2.Day) {
	it.memory = it.memory.Review(score, it.state.Elapsed(day))
	it.state, _ = it.state.Review(score, day)
}

// A card is an item together with the truth about it.
type card struct {
	item
	truth trace
	luck  *rand.Rand // its own, so that every queue meets the same luck
}

// firstPass is the chance of passing an item at first sight.
const firstPass = 0.65

func (c *card) attempt(day sm2.Day) {
	elapsed, chance := c.state.Elapsed(day), firstPass
	if c.state.Attempted() {
		chance = c.truth.recall(elapsed)
	}
	score := [...]int{3, 3, 4, 4, 4, 4, 4, 4, 4, 5}[c.luck.IntN(10)]
	if c.luck.Float64() >= chance {
		score = 2
	}
	c.truth.review(score, elapsed)
	c.log(score, day)
}

// A setting is a study, and the time and budget to learn it.
type setting struct{ mature, newItems, days, budget int }

// start is the first simulated day, late enough to leave room for a past.
const start sm2.Day = 1000

// cards draws the study. Mature items followed SM-2 for up to six months and
// were then left for two weeks.
func (s setting) cards(l learner, seed uint64) []card {
	rng := rand.New(rand.NewPCG(seed, 1<<32))
	blank := l.person(rng)
	cards := make([]card, s.mature+s.newItems)
	for i := range cards {
		c := &cards[i]
		c.truth, c.luck, c.state = blank(), rand.New(rand.NewPCG(seed, uint64(i))), sm2.New(start)
		if i < s.mature {
			c.state = sm2.New(start - 30 - sm2.Day(rng.IntN(150)))
			for c.state.Due < start-14 {
				c.attempt(c.state.Due)
			}
		}
	}
	return cards
}

// An outcome is how one queue served one setting, in percent.
type outcome struct {
	forgotten float64 // expected on the interview morning; new items count
	failsBack float64 // of the fails before the last day, those asked again the next day
}

// simulate returns the mean outcome over so many people.
func (s setting) simulate(l learner, q queue, people int) outcome {
	goal := planner.Goal{Interview: start + sm2.Day(s.days), Budget: s.budget}
	var remembered, fails, back float64
	for seed := range uint64(people) {
		cards := s.cards(l, seed)
		for day := start; day < goal.Interview; day++ {
			for _, i := range q(goal, cards, day) {
				c := &cards[i]
				if c.state.FailedOn == day-1 {
					back++
				}
				if c.attempt(day); c.state.FailedOn == day && day < goal.Interview-1 {
					fails++
				}
			}
		}
		for _, c := range cards {
			if c.state.Attempted() {
				remembered += c.truth.recall(c.state.Elapsed(goal.Interview))
			}
		}
	}
	return outcome{100 - 100*remembered/float64(people*(s.mature+s.newItems)), 100 * back / max(1, fails)}
}

// A queue picks the cards for one day.
type queue func(planner.Goal, []card, sm2.Day) []int

// plannedQueue is the queue of a study with an interview date.
func plannedQueue(goal planner.Goal, cards []card, today sm2.Day) []int {
	return goal.Plan(plannerItems(cards), today)
}

// sm2Queue is the queue of a study without one, cut to the same budget.
func sm2Queue(goal planner.Goal, cards []card, today sm2.Day) []int {
	seen, newCards := split(cards)
	due := slices.DeleteFunc(seen, func(i int) bool { return cards[i].state.Due > today })
	slices.SortStableFunc(due, func(i, j int) int {
		a, b := cards[i].state, cards[j].state
		return cmp.Or(cmp.Compare(a.Due, b.Due), cmp.Compare(a.Mastery, b.Mastery))
	})
	return slices.Concat(due, newCards)[:min(goal.Budget, len(due)+len(newCards))]
}

// unpacedQueue is the planner without its priorities: every new item first,
// then reviews by gain alone.
func unpacedQueue(goal planner.Goal, cards []card, today sm2.Day) []int {
	seen, newCards := split(cards)
	if len(newCards) < goal.Budget {
		newCards = append(newCards, goal.Rank(plannerItems(cards), seen, today)...)
	}
	return newCards[:min(goal.Budget, len(newCards))]
}

func split(cards []card) (seen, newCards []int) {
	for i, c := range cards {
		if c.state.Attempted() {
			seen = append(seen, i)
		} else {
			newCards = append(newCards, i)
		}
	}
	return seen, newCards
}

func plannerItems(cards []card) []planner.Item {
	items := make([]planner.Item, len(cards))
	for i, c := range cards {
		items[i] = planner.Item{State: c.state, Memory: c.memory, New: !c.state.Attempted()}
	}
	return items
}
