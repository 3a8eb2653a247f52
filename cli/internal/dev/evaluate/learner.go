package main

import (
	"math"
	"math/rand/v2"

	"github.com/coach/coach/prep/recall"
)

// A trace is what a simulated person really remembers of one item. No method
// ever sees it.
type trace interface {
	recall(elapsed int) float64
	review(score, elapsed int)
}

// A learner is a kind of memory. Calling person draws one person of that kind,
// as a source of blank traces.
type learner struct {
	name   string
	person func(*rand.Rand) func() trace
}

var exponential = learner{"Exponential", exponentialPerson}

var learners = []learner{
	exponential,
	{"Fitted FSRS", fittedPerson},
	{"Random FSRS", randomPerson},
}

// fittedPerson has the parameters that py-fsrs's optimizer finds for the review
// log in its tests. They forget far faster than the defaults.
func fittedPerson(*rand.Rand) func() trace {
	return fsrsPerson(recall.Parameters{
		0.1234, 1.2931, 2.3977, 8.2956, 6.6868, 0.4502, 3.0779, 0.0535, 1.6540, 0.1466, 0.6301,
		1.6120, 0.0128, 0.3485, 1.8879, 0.8546, 1.8729, 0.6749, 0.2045, 0.2262, 0.4603,
	})
}

// randomPerson has each default parameter off by about 15%, and a decay
// anywhere from 0.1 to 0.7.
func randomPerson(rng *rand.Rand) func() trace {
	w := recall.Defaults()
	for i := range w {
		w[i] *= math.Exp(0.15 * rng.NormFloat64())
	}
	w[20] = 0.1 + 0.6*rng.Float64()
	return fsrsPerson(w)
}

func fsrsPerson(w recall.Parameters) func() trace {
	model := recall.NewModel(w)
	return func() trace { return &fsrsTrace{model: model} }
}

type fsrsTrace struct {
	model  *recall.Model
	memory recall.Memory
}

func (t *fsrsTrace) recall(elapsed int) float64 { return t.model.Recall(t.memory, elapsed) }
func (t *fsrsTrace) review(score, elapsed int)  { t.memory = t.model.Review(t.memory, score, elapsed) }

// exponentialPerson shares no formula with the planner: each item has a
// half-life, about three days at first.
func exponentialPerson(rng *rand.Rand) func() trace {
	return func() trace { return &exponentialTrace{base: 3 * math.Exp(0.5*rng.NormFloat64())} }
}

type exponentialTrace struct{ base, halfLife float64 }

func (t *exponentialTrace) recall(elapsed int) float64 {
	return math.Exp2(-float64(elapsed) / t.halfLife)
}

func (t *exponentialTrace) review(score, elapsed int) {
	switch {
	case t.halfLife == 0:
		t.halfLife = t.base * [...]float64{2: 1, 3: 1.5, 4: 2, 5: 4}[score]
	case score > 2:
		// The closer it was to forgotten, the more a success teaches.
		t.halfLife *= 1.2 + 4*(1-t.recall(elapsed))
	default:
		t.halfLife = max(t.base, 0.7*t.halfLife)
	}
}
