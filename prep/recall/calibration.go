package recall

import "math"

// Window is how many of a person's latest reviews a calibration is fitted on.
const Window = 1000

// Lookback is how many earlier reviews one corrected prediction can depend on.
const Lookback = Window + longestStride

const (
	// longestStride is the most reviews between two fits.
	longestStride = 50
	// ridge pulls a fit towards no change, so that a few reviews move it little.
	ridge = 2.5
	// minTilt keeps Apply rising, so that calibration never reverses a ranking.
	minTilt = -0.9
	// maxLogit bounds the pull of one near-certain prediction on a fit.
	maxLogit = 9.0
)

// An Observation is one review made at least a day after the previous attempt.
type Observation struct {
	Predicted float64 // Memory.Recall before the review, not calibrated
	Recalled  bool
}

// A Calibration corrects the model for one person: it adds Shift + Tilt·x to a
// prediction's log-odds x. The zero value changes nothing.
type Calibration struct {
	Shift, Tilt float64
}

// Apply corrects a prediction. Certainty either way stays as it is.
func (c Calibration) Apply(p float64) float64 {
	if c == (Calibration{}) || p <= 0 || p >= 1 {
		return p
	}
	return sigmoid(c.logOdds(logit(p)))
}

func (c Calibration) logOdds(x float64) float64 { return x + c.Shift + c.Tilt*x }

// Checkpoint returns the largest m <= n such that the calibration is refitted
// after review m, or 0 while a few unlucky answers would decide the fit. Refits
// thin out as the record grows: each review matters less and each fit costs more.
func Checkpoint(n int) int {
	switch {
	case n < 20:
		return 0
	case n <= 500:
		return n - n%10
	default:
		return n - n%longestStride
	}
}

// Lifetime returns how many stabilities may pass before corrected recall falls
// to p. With it a query can compare recall with p by one multiplication.
func (c Calibration) Lifetime(p float64) float64 {
	raw := sigmoid((logit(p) - c.Shift) / (1 + c.Tilt))
	return (pow(raw, -1/standard.w[20]) - 1) / standard.curveFactor
}

// Replay returns the last n of seen, oldest first, with each prediction
// corrected as it was at the time: from earlier reviews only. seen is the end
// of a record of total reviews, and reaches at least [Lookback] beyond those n
// unless it is the whole record.
func Replay(seen []Observation, total, n int) []Observation {
	skipped, fitted := total-len(seen), 0
	var c Calibration
	var replayed []Observation
	for i := max(0, len(seen)-n); i < len(seen); i++ {
		if end := max(0, Checkpoint(skipped+i)-skipped); end != fitted {
			c, fitted = Fit(seen[max(0, end-Window):end]), end
		}
		replayed = append(replayed, Observation{c.Apply(seen[i].Predicted), seen[i].Recalled})
	}
	return replayed
}

// Fit finds the calibration that best explains what was seen, by ridge logistic
// regression.
func Fit(seen []Observation) Calibration {
	xs := make([]float64, len(seen))
	for i, o := range seen {
		xs[i] = min(max(logit(o.Predicted), -maxLogit), maxLogit)
	}
	var c Calibration
	for range 100 {
		step, reach := c.newtonStep(seen, xs)
		// A full step overshoots when confident predictions are badly wrong.
		damping := max(1, reach)
		c.Shift -= step.Shift / damping
		c.Tilt -= step.Tilt / damping
		if reach < 1e-6 {
			break
		}
	}
	if c.Tilt < minTilt {
		// Turn the line about the mean prediction, which the fit has right.
		for _, x := range xs {
			c.Shift += (c.Tilt - minTilt) * x / float64(len(xs))
		}
		c.Tilt = minTilt
	}
	return c
}

// newtonStep returns the step to subtract from c, and the most that it would
// move the log-odds of any observation.
func (c Calibration) newtonStep(seen []Observation, xs []float64) (step Calibration, reach float64) {
	gShift, gTilt := ridge*c.Shift, ridge*c.Tilt
	hShift, hBoth, hTilt := ridge, 0.0, ridge
	for i, x := range xs {
		p := sigmoid(c.logOdds(x))
		miss, weight := p, p*(1-p)
		if seen[i].Recalled {
			miss--
		}
		gShift += miss
		gTilt += miss * x
		hShift += weight
		hBoth += weight * x
		hTilt += weight * x * x
	}
	det := hShift*hTilt - hBoth*hBoth
	step = Calibration{(hTilt*gShift - hBoth*gTilt) / det, (hShift*gTilt - hBoth*gShift) / det}
	for _, x := range xs {
		reach = max(reach, math.Abs(step.Shift+step.Tilt*x))
	}
	return step, reach
}

func logit(p float64) float64   { return math.Log(p / (1 - p)) }
func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
