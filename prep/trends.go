package prep

import (
	"cmp"
	"math"
	"slices"

	"github.com/coach/coach/prep/recall"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// DayAttempts is the number of attempts on one day.
type DayAttempts struct {
	Date     sm2.Day `json:"date"`
	Attempts int     `json:"attempts"`
}

func (tx *Tx) addActivity(p *Progress) error {
	days, err := tx.Store.Activity(p.StudyID, tx.Today)
	run := 0
	for i, d := range days {
		if i > 0 && d.Day != days[i-1].Day+1 {
			run = 0
		}
		run++
		p.Attempts += d.N
		p.LongestStreak = max(p.LongestStreak, run)
		if d.Day >= tx.Today-1 { // today is not over, so it breaks no streak
			p.Streak = run
		}
	}
	p.Activity = since(convert(days, func(d store.DayCount) DayAttempts { return DayAttempts{d.Day, d.N} }), tx.Today-365)
	return err
}

func since(days []DayAttempts, first sm2.Day) []DayAttempts {
	return slices.DeleteFunc(days, func(d DayAttempts) bool { return d.Date < first })
}

// RecallBin sets what was predicted for some reviews against what happened.
type RecallBin struct {
	Reviews   int     `json:"reviews"`
	Predicted float64 `json:"predicted"`
	Observed  float64 `json:"observed"`
}

// RecallAccuracy is a [RecallBin] for the latest reviews, and for equal parts
// of them from the lowest predictions to the highest.
type RecallAccuracy struct {
	RecallBin
	Bins []RecallBin `json:"bins"`
}

// addAccuracy scores the predictions as they were made. Scoring the present
// calibration on the reviews that it was fitted to would always look right.
func (tx *Tx) addAccuracy(p *Progress) error {
	const binReviews, mostBins, latest = 30, 5, 500
	if tx.Store.Owner.Reviews < binReviews {
		return nil
	}
	rows, err := tx.Store.Predictions(store.Range{Limit: latest + recall.Lookback})
	if err != nil || len(rows) < binReviews {
		return err
	}
	slices.Reverse(rows)
	seen := recall.Replay(convert(rows, observation), tx.Store.Owner.Reviews, latest)
	slices.SortStableFunc(seen, func(a, b recall.Observation) int { return cmp.Compare(a.Predicted, b.Predicted) })

	p.Accuracy = &RecallAccuracy{RecallBin: newRecallBin(seen)}
	bins := min(mostBins, len(seen)/binReviews)
	for i := range bins {
		p.Accuracy.Bins = append(p.Accuracy.Bins, newRecallBin(seen[i*len(seen)/bins:(i+1)*len(seen)/bins]))
	}
	return nil
}

func newRecallBin(seen []recall.Observation) RecallBin {
	var predicted, observed float64
	for _, o := range seen {
		predicted += o.Predicted
		if o.Recalled {
			observed++
		}
	}
	mean := func(sum float64) float64 { return math.Round(1000*sum/float64(len(seen))) / 1000 }
	return RecallBin{len(seen), mean(predicted), mean(observed)}
}
