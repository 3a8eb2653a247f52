package recall

import "math"

// Parameters are the weights of FSRS-6, indexed as in its published formulas.
type Parameters [21]float64

// Defaults returns the published default parameters, which coach uses.
func Defaults() Parameters {
	return Parameters{
		0.212, 1.2931, 2.3065, 8.2956, // first stability, by grade
		6.4133, 0.8334, 3.0194, 0.001, // difficulty
		1.8722, 0.1666, 0.796, // stability after a pass
		1.4835, 0.0614, 0.2629, 1.6483, // stability after a fail
		0.6014, 1.8729, // hard penalty, easy bonus
		0.5425, 0.0912, 0.0658, // same-day attempts
		0.1542, // decay
	}
}

var standard = NewModel(Defaults())

// A Model is FSRS-6 with one set of parameters.
type Model struct {
	w           Parameters
	curveFactor float64 // makes recall exactly 90% after Stability days

	// The rest would be the same in every review, of which a plan tries thousands.
	easyDifficulty, passGrowth, failDivisor float64
}

// NewModel returns the model with the given parameters.
func NewModel(w Parameters) *Model {
	model := &Model{w: w, curveFactor: math.Pow(0.9, -1/w[20]) - 1, passGrowth: math.Exp(w[8]), failDivisor: math.Exp(w[17] * w[18])}
	model.easyDifficulty = model.firstDifficulty(easy)
	return model
}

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

// Recall is [Memory.Recall] under these parameters.
func (model *Model) Recall(m Memory, elapsedDays int) float64 {
	switch {
	case m.Stability <= 0:
		return 0
	case elapsedDays <= 0:
		return 1
	}
	return pow(1+model.curveFactor*float64(elapsedDays)/m.Stability, -model.w[20])
}

// Review is [Memory.Review] under these parameters.
func (model *Model) Review(m Memory, score, elapsedDays int) Memory {
	g := gradeOf(score)
	var stability float64
	switch {
	case m.Stability <= 0:
		return Memory{model.w[g-again], clampDifficulty(model.firstDifficulty(g))}
	case elapsedDays <= 0:
		stability = model.afterSameDay(m, g)
	case g == again:
		stability = model.afterFail(m, model.Recall(m, elapsedDays))
	default:
		stability = model.afterPass(m, g, model.Recall(m, elapsedDays))
	}
	return Memory{max(stability, minStability), model.nextDifficulty(m, g)}
}

func (model *Model) afterSameDay(m Memory, g grade) float64 {
	k := math.Exp(model.w[17]*(float64(g-good)+model.w[18])) * pow(m.Stability, -model.w[19])
	if g >= good {
		k = max(k, 1)
	}
	return m.Stability * k
}

func (model *Model) afterPass(m Memory, g grade, recall float64) float64 {
	growth := model.passGrowth * (11 - m.Difficulty) * pow(m.Stability, -model.w[9]) * math.Expm1(model.w[10]*(1-recall))
	switch g {
	case hard:
		growth *= model.w[15]
	case easy:
		growth *= model.w[16]
	}
	return m.Stability * (1 + growth)
}

func (model *Model) afterFail(m Memory, recall float64) float64 {
	relearned := model.w[11] * pow(m.Difficulty, -model.w[12]) * (pow(m.Stability+1, model.w[13]) - 1) * math.Exp(model.w[14]*(1-recall))
	return min(relearned, m.Stability/model.failDivisor)
}

func (model *Model) nextDifficulty(m Memory, g grade) float64 {
	moved := m.Difficulty - model.w[6]*float64(g-good)*(10-m.Difficulty)/9
	return clampDifficulty(model.w[7]*model.easyDifficulty + (1-model.w[7])*moved)
}

func (model *Model) firstDifficulty(g grade) float64 {
	return model.w[4] - math.Exp(model.w[5]*float64(g-again)) + 1
}

func clampDifficulty(d float64) float64 { return min(max(d, 1), 10) }

// pow is math.Pow for a positive base, without the special cases that double
// its cost. Planning spends most of its time here.
func pow(base, exponent float64) float64 {
	return math.Exp(exponent * math.Log(base))
}
