package planner

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/coach/coach/prep/recall"
	"github.com/coach/coach/sm2"
)

// A study holds items together with the schedule that drives them.
type study struct {
	items  []Item
	states []sm2.State
}

func newStudy(n int) *study {
	return &study{slices.Repeat([]Item{{New: true}}, n), slices.Repeat([]sm2.State{sm2.New(0)}, n)}
}

func (s *study) attempt(i, score int, day sm2.Day) {
	memory := s.items[i].Memory.Review(score, s.states[i].Elapsed(day))
	s.states[i], _ = s.states[i].Review(score, day)
	state := s.states[i]
	s.items[i] = Item{State: state, Memory: memory}
}

func TestAnItemDueAfterTheInterviewReturnsBeforeIt(t *testing.T) {
	s := newStudy(1)
	for _, day := range []sm2.Day{0, 1, 7} {
		s.attempt(0, 4, day)
	}
	if s.items[0].Due != 22 {
		t.Fatalf("due on day %d, want 22", s.items[0].Due)
	}
	if plan := (Goal{21, 20}).Plan(s.items, 20); len(plan) != 1 {
		t.Errorf("plan on day 20 = %v", plan)
	}
}

func TestFailsAndGapsDoNotWaitForNewItems(t *testing.T) {
	s, goal := newStudy(151), Goal{21, 20}
	for i := range 20 {
		s.attempt(i, 2+2*min(1, i%4), 0)
	}
	s.items[150] = Item{State: sm2.New(1)}
	plan := goal.Plan(s.items, 1)
	if want := []int{150, 0, 4, 8, 12, 16}; len(plan) != 20 || !slices.Equal(plan[:6], want) {
		t.Errorf("plan = %v, want 20 items that start with %v", plan, want)
	}
	if !slices.Contains(plan, 20) {
		t.Errorf("plan = %v, with no new item", plan)
	}
}

func TestDueReviewsComeBeforeReviewsAhead(t *testing.T) {
	items := []Item{
		{Memory: recall.Memory{Stability: 2, Difficulty: 5}, State: sm2.State{LastDay: 97, Due: 103, Streak: 2}},
		{Memory: recall.Memory{Stability: 90, Difficulty: 2}, State: sm2.State{LastDay: 60, Due: 100, Streak: 4}},
	}
	if plan := (Goal{121, 1}).Plan(items, 100); !slices.Equal(plan, []int{1}) {
		t.Errorf("three weeks out, plan = %v, want the due item", plan)
	}
	if plan := (Goal{101, 1}).Plan(items, 100); !slices.Equal(plan, []int{0}) {
		t.Errorf("on the eve, plan = %v, want the fragile item", plan)
	}
}

// Whatever the scores, following the plan must use the budget exactly, leave the
// rest of the day's plan as it was, and introduce what Fit promised.
func TestFollowingThePlan(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for range 100 {
		s, goal := newStudy(1+rng.IntN(60)), Goal{sm2.Day(1 + rng.IntN(14)), 1 + rng.IntN(12)}
		promised := goal.Fit(Load{New: len(s.items)}, 0).LeftOut
		for day := range goal.Interview {
			plan := goal.Plan(s.items, day)
			if len(plan) != min(goal.Budget, len(s.items)) {
				t.Fatalf("%+v, %d items, day %d: plan = %v", goal, len(s.items), day, plan)
			}
			for n, i := range plan {
				s.attempt(i, 1+rng.IntN(5), day)
				if rest := goal.Plan(s.items, day); !slices.Equal(rest, plan[n+1:]) {
					t.Fatalf("%+v, day %d: plan %v became %v after item %d", goal, day, plan, rest, i)
				}
			}
		}
		if left := len(slices.DeleteFunc(slices.Clone(s.items), func(it Item) bool { return !it.New })); left != promised {
			t.Fatalf("%+v, %d items: %d never seen, Fit said %d", goal, len(s.items), left, promised)
		}
	}
}

func TestNeededIsTheSmallestBudgetThatFits(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 5000 {
		load := Load{New: rng.IntN(200), Due: rng.IntN(50), Done: rng.IntN(60)}
		interview := sm2.Day(rng.IntN(10))
		spare := func(budget int) int { return Goal{interview, budget}.Fit(load, 0).Spare }
		needed := Goal{interview, 20}.Fit(load, 0).Needed
		if spare(needed) < 0 || needed > 0 && spare(needed-1) >= 0 {
			t.Fatalf("%+v in %d days: needed = %d", load, interview, needed)
		}
	}
}
