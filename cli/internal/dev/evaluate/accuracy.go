package main

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/prep/recall"
	"github.com/coach/coach/sm2"
)

// early is how many reviews count as a new user's.
const early = 300

// A review is one row of a review log.
type review struct {
	card  string
	score int
	at    time.Time
}

// readLog reads card_id,review_rating,review_time rows, the format of the FSRS
// optimizers, and returns them oldest first.
func readLog(path string) ([]review, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	rows, err := csv.NewReader(f).ReadAll()
	if err != nil {
		return nil, err
	}
	if len(rows) < 2 || !strings.HasPrefix(strings.Join(rows[0], ","), "card_id,review_rating,review_time") {
		return nil, fmt.Errorf("%s: want reviews under the header card_id,review_rating,review_time", path)
	}
	var log []review
	for i, row := range rows[1:] {
		rating, _ := strconv.Atoi(row[1])
		at, err := time.Parse(time.RFC3339, row[2])
		if err != nil || rating < 1 || rating > 4 {
			return nil, fmt.Errorf("%s:%d: want a rating from 1 to 4 and an RFC 3339 time", path, i+2)
		}
		log = append(log, review{row[0], rating + 1, at})
	}
	slices.SortStableFunc(log, func(a, b review) int { return a.at.Compare(b.at) })
	return log, nil
}

// predictions holds, for each review at least a day after the card's previous
// one, what each predictor said beforehand.
type predictions struct {
	mastery, mean, model, calibrated []recall.Observation
}

// replay predicts each review from earlier ones only.
func replay(log []review) predictions {
	calendar := sm2.Calendar{Zone: time.UTC, DayStart: 8}
	var (
		p      predictions
		passes float64
		cards  = map[string]planner.Item{}
	)
	for _, r := range log {
		day := calendar.Day(r.at)
		card, known := cards[r.card]
		if !known {
			card.State = sm2.New(day)
		}
		if elapsed := card.Elapsed(day); known && elapsed > 0 {
			raw, recalled := card.Memory.Recall(elapsed), r.score >= sm2.PassScore
			add := func(to *[]recall.Observation, predicted float64) {
				*to = append(*to, recall.Observation{Predicted: predicted, Recalled: recalled})
			}
			add(&p.mastery, float64(card.Mastery)/100)
			add(&p.mean, (passes+1)/float64(len(p.mean)+2))
			add(&p.model, raw)
			if recalled {
				passes++
			}
		}
		logAttempt(&card, r.score, day)
		cards[r.card] = card
	}
	p.calibrated = recall.Replay(p.model, len(p.model), len(p.model))
	return p
}

func accuracyTable(log []review) string {
	p := replay(log)
	var b strings.Builder
	fmt.Fprintf(&b, "%d reviews, of which %d came at least a day after the previous one.\n\n", len(log), len(p.model))
	fmt.Fprintf(&b, "| Predictor | Log loss | Calibration error | AUC | Calibration error, first %d |\n|---|--:|--:|--:|--:|\n", early)
	row := func(name string, seen []recall.Observation) {
		fmt.Fprintf(&b, "| %s | %.3f | %.3f | %.3f | %.3f |\n", name,
			logLoss(seen), calibrationError(seen), auc(seen), calibrationError(seen[:min(early, len(seen))]))
	}
	row("`mastery_level` read as a probability", p.mastery)
	row("The person's running mean", p.mean)
	row("FSRS-6 alone", p.model)
	row("FSRS-6 with calibration: coach's `recall`", p.calibrated)
	return b.String()
}

func logLoss(seen []recall.Observation) float64 {
	var sum float64
	for _, o := range seen {
		p := min(max(o.Predicted, 0.001), 0.999)
		if !o.Recalled {
			p = 1 - p
		}
		sum -= math.Log(p)
	}
	return sum / float64(len(seen))
}

// calibrationError is the mean gap between predicted and observed recall over
// ten bins of equal width, each weighted by its reviews.
func calibrationError(seen []recall.Observation) float64 {
	var gaps [10]float64
	for _, o := range seen {
		bin := min(int(o.Predicted*10), 9)
		gaps[bin] += o.Predicted
		if o.Recalled {
			gaps[bin]--
		}
	}
	var sum float64
	for _, gap := range gaps {
		sum += math.Abs(gap)
	}
	return sum / float64(len(seen))
}

// auc is the chance that a recalled review was predicted higher than a
// forgotten one. A tie counts half.
func auc(seen []recall.Observation) float64 {
	sorted := slices.SortedFunc(slices.Values(seen), func(a, b recall.Observation) int {
		return cmp.Compare(a.Predicted, b.Predicted)
	})
	var wins, passes, fails float64
	for len(sorted) > 0 {
		var tiedPasses, tiedFails float64
		for p := sorted[0].Predicted; len(sorted) > 0 && sorted[0].Predicted == p; sorted = sorted[1:] {
			if sorted[0].Recalled {
				tiedPasses++
			} else {
				tiedFails++
			}
		}
		wins += tiedPasses * (fails + tiedFails/2)
		passes, fails = passes+tiedPasses, fails+tiedFails
	}
	return wins / (passes * fails)
}
