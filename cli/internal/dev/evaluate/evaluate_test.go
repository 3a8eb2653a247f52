package main

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/prep/recall"
)

func TestAccuracyOnARealLog(t *testing.T) {
	log, err := readLog("../../../../../shared/data/review-log.csv")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("the review log is not here")
	}
	if err != nil {
		t.Fatal(err)
	}
	seen := replay(log).calibrated
	if !(len(seen) == 6372 && logLoss(seen) <= 0.47 && calibrationError(seen) <= 0.025 && auc(seen) >= 0.72 && calibrationError(seen[:early]) <= 0.08) {
		t.Errorf("a target is missed:\n%s", accuracyTable(log))
	}
}

func TestReplayPredictsFromThePastOnly(t *testing.T) {
	log, err := readLog("testdata/reviews.csv")
	if err != nil {
		t.Fatal(err)
	}
	before := replay(log).calibrated
	if len(before) != 4 {
		t.Fatalf("scored %d reviews, want the 4 on a later day", len(before))
	}
	log[len(log)-1].score = 2
	log = append(log, review{"a", 2, log[len(log)-1].at.Add(48 * time.Hour)})
	for i, o := range replay(log).calibrated[:4] {
		if o.Predicted != before[i].Predicted {
			t.Errorf("prediction %d changed with a later result", i)
		}
	}
}

func TestABadLogIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log.csv")
	if err := os.WriteFile(path, []byte("card_id,review_rating,review_time\na,7,2024-01-01T10:00:00Z\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := readLog(path); err == nil || !strings.Contains(err.Error(), "log.csv:2") {
		t.Errorf("error = %v, want it to name line 2", err)
	}
}

func TestMeasures(t *testing.T) {
	seen := []recall.Observation{{Predicted: 0.8, Recalled: true}, {Predicted: 0.8}, {Predicted: 0.4}, {Predicted: 0.9, Recalled: true}}
	for name, c := range map[string][2]float64{
		"log loss":          {logLoss(seen), -math.Log(0.8*0.2*0.6*0.9) / 4},
		"calibration error": {calibrationError(seen), (0.6 + 0.4 + 0.1) / 4},
		"AUC":               {auc(seen), 3.5 / 4},
	} {
		if math.Abs(c[0]-c[1]) > 1e-12 {
			t.Errorf("%s = %v, want %v", name, c[0], c[1])
		}
	}
}

func TestTheErrorOfARatio(t *testing.T) {
	// Against a constant 10, it is the error of the mean of 7 and 9, which is 1.
	got := fewer([]outcome{{worst: 7}, {worst: 9}}, []outcome{{worst: 10}, {worst: 10}}, func(o outcome) float64 { return o.worst })
	if got.String() != "20.0 ± 19.6" {
		t.Errorf("got %s", got)
	}
}

func TestThePlanBeatsAChecklistInTheStandardSearch(t *testing.T) {
	t.Parallel()
	const people = standardFactor * defaultPeople
	planned, byHand := standard.simulate(exponential, coach, people), standard.simulate(exponential, checklist, people)
	if planned.average > 0.85*byHand.average || planned.worst > 0.85*byHand.worst {
		t.Errorf("coach %+v, the checklist %+v; want 15%% fewer misses in both", planned, byHand)
	}
	if idle := standard.simulate(exponential, noStudy, defaultPeople); byHand.average > idle.average/2 {
		t.Errorf("the checklist %+v is no serious rival; no study is %+v", byHand, idle)
	}
}
