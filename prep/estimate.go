package prep

import (
	"math"
	"slices"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// timedWindow is how many of a person's latest timed attempts correct the estimates.
const timedWindow = 200

// Estimates says how long items take one person.
type Estimates struct {
	speed map[estimateGroup]float64 // the time taken over the time expected
	own   map[int64][]float64       // the times taken, by subtopic
}

// An estimateGroup is items whose times are likely to be wrong in the same way.
// Minutes that somebody stated are not corrected by times on items left to their type.
type estimateGroup struct {
	itemType item.Type
	stated   bool
}

// Estimates reads the person's own times.
func (tx *Tx) Estimates() (Estimates, error) {
	timed, err := tx.Store.TimedAttempts(timedWindow)
	e := Estimates{speed: map[estimateGroup]float64{}, own: map[int64][]float64{}}
	ratios := map[estimateGroup][]float64{}
	for _, attempt := range timed {
		expected := usualMinutes(attempt.Type, attempt.Minutes)
		if !leftOpen(attempt.Taken, expected) && !glancedAt(attempt.Taken, expected) {
			group := estimateGroup{attempt.Type, attempt.Minutes > 0}
			ratios[group] = append(ratios[group], attempt.Taken/expected)
			e.own[attempt.SubtopicID] = append(e.own[attempt.SubtopicID], attempt.Taken)
		}
	}
	for group, seen := range ratios {
		// The two ones stand for the usual time, so that one odd attempt changes nothing.
		e.speed[group] = median(append(seen, 1, 1))
	}
	return e, err
}

// Minutes returns how long one attempt at a subtopic should take. stated is the
// subtopic's own minutes, or 0.
func (e Estimates) Minutes(subtopicID int64, itemType item.Type, stated float64) float64 {
	usual := usualMinutes(itemType, stated)
	minutes := usual
	if speed, found := e.speed[estimateGroup{itemType, stated > 0}]; found {
		minutes *= speed
	}
	// One time far above the estimate is more likely a break than a hard item.
	if own := e.own[subtopicID]; len(own) > 1 || len(own) == 1 && own[0] <= 2*minutes {
		minutes = median(append([]float64{minutes}, own...))
	}
	switch {
	case minutes == usual:
		return usual
	case minutes < 3:
		return max(0.1, tenths(minutes))
	}
	return math.Round(minutes)
}

// spent returns the time that some work took: as it was timed, if that can be believed, or else as estimated.
func (e Estimates) spent(work store.Effort) float64 {
	estimate := e.Minutes(work.SubtopicID, work.Type, work.Minutes)
	if work.Taken == 0 || leftOpen(work.Taken, estimate) {
		return estimate
	}
	return work.Taken
}

func usualMinutes(itemType item.Type, stated float64) float64 {
	if stated > 0 {
		return stated
	}
	return itemType.DefaultMinutes()
}

// leftOpen reports whether a time is too long to have been spent on the item.
func leftOpen(taken, expected float64) bool { return taken > 3*expected+10 }

// glancedAt reports whether a time is too short for a long item to have been worked through.
func glancedAt(taken, expected float64) bool { return expected >= 10 && taken < expected/10 }

// median sorts values and returns the middle one, or the mean of the middle two.
func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

func tenths(x float64) float64 { return math.Round(x*10) / 10 }

// Duration words some minutes: "30 s", "45 min", "1 h 15 min", and from ten hours on "26 h".
func Duration(minutes float64) string {
	whole := int(math.Round(minutes))
	switch {
	case minutes > 0 && minutes < 1:
		return text.Number(int(math.Round(60*minutes))) + " s"
	case whole < 60:
		return text.Number(whole) + " min"
	case whole%60 == 0 || whole >= 600:
		return text.Number((whole+30)/60) + " h"
	}
	return text.Number(whole/60) + " h " + text.Number(whole%60) + " min"
}
