// Package recall estimates how likely a person is to remember an item.
//
// Start with [Memory], which is FSRS-6 (Open Spaced Repetition) with its
// published default parameters. [Calibration] then corrects those estimates to
// fit one person's own record. The package is pure: no clock and no storage.
package recall

import "math"

// w holds the FSRS-6 default parameters, indexed as in the published formulas.
var w = [21]float64{
	0.212, 1.2931, 2.3065, 8.2956, // first stability, by grade
	6.4133, 0.8334, 3.0194, 0.001, // difficulty
	1.8722, 0.1666, 0.796, // stability after a pass
	1.4835, 0.0614, 0.2629, 1.6483, // stability after a fail
	0.6014, 1.8729, // hard penalty, easy bonus
	0.5425, 0.0912, 0.0658, // same-day attempts
	0.1542, // decay
}

// curveFactor makes recall exactly 90% after Stability days.
var curveFactor = math.Pow(0.9, -1/w[20]) - 1

const minStability = 0.001

// A grade is the FSRS rating of an attempt.
type grade int

const (
	again grade = iota + 1
	hard
	good
	easy
)

// gradeOf folds the two failing scores into one grade.
func gradeOf(score int) grade {
	return min(max(grade(score-1), again), easy)
}

// Memory is the state of one item. The zero value has never been attempted.
type Memory struct {
	Stability  float64 // days until recall falls to 90%
	Difficulty float64 // from 1 to 10
}

// Recall is the probability of remembering the item elapsedDays study days
// after its latest attempt. It is 0 for an item never attempted.
func (m Memory) Recall(elapsedDays int) float64 {
	switch {
	case m.Stability <= 0:
		return 0
	case elapsedDays <= 0:
		return 1
	}
	return pow(1+curveFactor*float64(elapsedDays)/m.Stability, -w[20])
}

// Review returns the state after an attempt with a score from 1 to 5, made
// elapsedDays study days after the previous one.
func (m Memory) Review(score, elapsedDays int) Memory {
	g := gradeOf(score)
	var stability float64
	switch {
	case m.Stability <= 0:
		return Memory{w[g-again], clampDifficulty(firstDifficulty(g))}
	case elapsedDays <= 0:
		stability = m.afterSameDay(g)
	case g == again:
		stability = m.afterFail(m.Recall(elapsedDays))
	default:
		stability = m.afterPass(g, m.Recall(elapsedDays))
	}
	return Memory{max(stability, minStability), m.nextDifficulty(g)}
}

func (m Memory) afterSameDay(g grade) float64 {
	k := math.Exp(w[17]*(float64(g-good)+w[18])) * pow(m.Stability, -w[19])
	if g >= good {
		k = max(k, 1)
	}
	return m.Stability * k
}

func (m Memory) afterPass(g grade, recall float64) float64 {
	growth := math.Exp(w[8]) * (11 - m.Difficulty) * pow(m.Stability, -w[9]) * math.Expm1(w[10]*(1-recall))
	switch g {
	case hard:
		growth *= w[15]
	case easy:
		growth *= w[16]
	}
	return m.Stability * (1 + growth)
}

func (m Memory) afterFail(recall float64) float64 {
	relearned := w[11] * pow(m.Difficulty, -w[12]) * (pow(m.Stability+1, w[13]) - 1) * math.Exp(w[14]*(1-recall))
	return min(relearned, m.Stability/math.Exp(w[17]*w[18]))
}

func (m Memory) nextDifficulty(g grade) float64 {
	moved := m.Difficulty - w[6]*float64(g-good)*(10-m.Difficulty)/9
	return clampDifficulty(w[7]*firstDifficulty(easy) + (1-w[7])*moved)
}

func firstDifficulty(g grade) float64 {
	return w[4] - math.Exp(w[5]*float64(g-again)) + 1
}

func clampDifficulty(d float64) float64 { return min(max(d, 1), 10) }

// pow is math.Pow for a positive base, without the special cases that double
// its cost. Planning spends most of its time here.
func pow(base, exponent float64) float64 {
	return math.Exp(exponent * math.Log(base))
}
