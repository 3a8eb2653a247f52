// Package sm2 is the scheduler: a state, a score and a day go in, and the next
// state comes out. It does no I/O and reads no clock.
//
// Start at [State.Review]. [Calendar] says which study day an instant is on.
package sm2

import "math"

// Scores run from a blackout to a fluent answer.
const (
	MinScore  = 1
	PassScore = 3
	MaxScore  = 5
)

// Bounds of the schedule.
const (
	StartEase   = 2.5
	MinEase     = 1.3
	MaxInterval = 36500
)

// State is one item's schedule.
type State struct {
	Ease      float64
	Interval  int // days
	Streak    int // scheduled passes in a row
	Mastery   int // 0 to 100
	Due       Day
	LastScore int // 0 until the first attempt
	LastDay   Day // of the latest attempt, practice included
	FailedOn  Day // of the latest fail
}

// Outcome says what an attempt did to the schedule.
type Outcome int

// The outcomes of an attempt. The last two are practice.
const (
	Advanced Outcome = iota
	Reset
	TooSoon     // a pass too close to the previous attempt to prove anything
	FailedAgain // a second fail on one day
)

// Practice reports whether the attempt left the schedule as it was.
func (o Outcome) Practice() bool { return o == TooSoon || o == FailedAgain }

// New returns the state of an item made today.
func New(today Day) State { return State{Ease: StartEase, Due: today} }

// Attempted reports whether the item has ever been attempted.
func (s State) Attempted() bool { return s.LastScore != 0 }

// Elapsed returns the study days since the latest attempt, never fewer than 0.
func (s State) Elapsed(today Day) int { return max(0, int(today-s.LastDay)) }

// Review returns the state after an attempt with the given score.
//
// On or after the due day this is SM-2. Before it, a pass earns only what the
// time really waited justifies, so that cramming does not compound.
func (s State) Review(score int, today Day) (State, Outcome) {
	early := s.Attempted() && today < s.Due
	ease := nextEase(s.Ease, score)

	next := s
	next.LastScore, next.LastDay = score, today

	if score < PassScore {
		if early && s.FailedOn == today {
			return next, FailedAgain
		}
		next.FailedOn, next.Streak, next.Mastery = today, 0, 8*score
		return next.scheduled(ease, 1), Reset
	}

	var interval int
	switch {
	case early:
		interval = stretch(s.Elapsed(today), ease)
		if interval <= s.Interval {
			return next, TooSoon
		}
	case s.Streak == 0:
		interval = 1
	case s.Streak == 1:
		interval = 6
	default:
		interval = stretch(max(1, s.Interval), ease)
	}
	next.Streak++
	next.Mastery = min(70, 18*next.Streak) + 10*(score-2)
	return next.scheduled(ease, interval), Advanced
}

func (s State) scheduled(ease float64, interval int) State {
	s.Ease, s.Interval, s.Due = ease, interval, min(s.LastDay+Day(interval), LastDay)
	return s
}

func nextEase(ease float64, score int) float64 {
	miss := float64(MaxScore - score)
	ease += 0.1 - miss*(0.08+0.02*miss)
	return max(MinEase, math.Round(ease*1e4)/1e4)
}

func stretch(days int, ease float64) int {
	return int(min(MaxInterval, math.RoundToEven(float64(days)*ease)))
}
