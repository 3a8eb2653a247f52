// Package recall estimates how likely a person is to remember an item.
//
// Start with [Memory], which is FSRS-6 (Open Spaced Repetition) with its
// published default parameters. [Calibration] then corrects those estimates to
// fit one person's own record. The package is pure: no clock and no storage.
package recall

// Memory is the state of one item. The zero value has never been attempted.
type Memory struct {
	Stability  float64 // days until recall falls to 90%
	Difficulty float64 // from 1 to 10
}

// Recall is the probability of remembering the item elapsedDays study days
// after its latest attempt. It is 0 for an item never attempted.
func (m Memory) Recall(elapsedDays int) float64 {
	return standard.Recall(m, elapsedDays)
}

// Review returns the state after an attempt with a score from 1 to 5, made
// elapsedDays study days after the previous one.
func (m Memory) Review(score, elapsedDays int) Memory {
	return standard.Review(m, score, elapsedDays)
}
