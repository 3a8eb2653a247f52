package prep

import (
	"math"

	"github.com/coach/coach/prep/recall"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// Schedule is where a subtopic stands.
type Schedule struct {
	Mastery  int      `json:"mastery_level"`
	Recall   *float64 `json:"recall"` // null until the first attempt
	Ease     float64  `json:"ease_factor"`
	Interval int      `json:"interval_days"`
	Due      sm2.Day  `json:"next_review_date"`
	Streak   int      `json:"consecutive_correct"`
}

func (tx *Tx) schedule(s store.Schedule) Schedule {
	return Schedule{Mastery: s.Mastery, Recall: tx.Recall(s), Ease: s.Ease, Interval: s.Interval, Due: s.Due, Streak: s.Streak}
}

// Recall returns the chance that an item would be recalled today, calibrated to
// this owner, or nil if it was never attempted. On the day of an attempt it is
// tomorrow's, since the model is sure of whatever was just seen, even a blackout.
func (tx *Tx) Recall(s store.Schedule) *float64 { return tx.recallOn(s, tx.Today) }

func (tx *Tx) recallOn(s store.Schedule, day sm2.Day) *float64 {
	if s.Stability == 0 {
		return nil
	}
	chance := tx.calibration().Apply(Memory(s).Recall(max(1, s.Elapsed(day))))
	return new(math.Round(chance*1e4) / 1e4)
}

func (tx *Tx) calibration() recall.Calibration {
	return recall.Calibration{Shift: tx.Store.Owner.Shift, Tilt: tx.Store.Owner.Tilt}
}

// Memory returns the recall model's view of a schedule.
func Memory(s store.Schedule) recall.Memory {
	return recall.Memory{Stability: s.Stability, Difficulty: s.Difficulty}
}

// Step returns a schedule after an attempt, what the attempt did to it, and the
// uncalibrated recall that was predicted, which is nil on a first or same-day attempt.
func Step(s store.Schedule, score int, day sm2.Day, at store.Unix) (_ store.Schedule, _ sm2.Outcome, predicted *float64) {
	if s.LastDay > day+1 { // more than time zones explain: the clock was ahead then, so the review that it set is due now
		s.LastDay, s.Due, s.FailedOn = day, day, min(s.FailedOn, day)
	}
	memory, elapsed := Memory(s), s.Elapsed(day)
	if s.Stability > 0 && elapsed > 0 {
		predicted = new(memory.Recall(elapsed))
	}
	memory = memory.Review(score, elapsed)
	state, outcome := s.Review(score, day)
	return store.Schedule{State: state, LastAt: at, Stability: memory.Stability, Difficulty: memory.Difficulty}, outcome, predicted
}

// CountReviews sets the number of the owner's attempts that have a prediction,
// and refits the calibration if that passes a checkpoint. The fit depends on the
// attempts alone, so an undo brings the earlier one back.
func (tx *Tx) CountReviews(n int) error {
	before := recall.Checkpoint(tx.Store.Owner.Reviews)
	tx.Store.Owner.Reviews = n
	if recall.Checkpoint(n) == before {
		return tx.Store.SaveOwner()
	}
	return tx.Recalibrate()
}

// Recalibrate fits the calibration to the attempts up to the latest checkpoint.
func (tx *Tx) Recalibrate() error {
	n := tx.Store.Owner.Reviews
	rows, err := tx.Store.Predictions(store.Range{Offset: n - recall.Checkpoint(n), Limit: recall.Window})
	if err != nil {
		return err
	}
	fit := recall.Fit(convert(rows, observation))
	tx.Store.Owner.Shift, tx.Store.Owner.Tilt = fit.Shift, fit.Tilt
	return tx.Store.SaveOwner()
}

func observation(p store.Prediction) recall.Observation {
	return recall.Observation{Predicted: p.Predicted, Recalled: p.Score >= sm2.PassScore}
}
