package prep

import (
	"cmp"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// What "I know this" is taken to mean: as good as two passes, with a review in
// a month, and a recall that stays above 90% for two.
const (
	knownStreak     = 2
	knownInterval   = 30
	knownMastery    = 60
	knownStability  = 60
	knownDifficulty = 3
)

// Adjusted returns a schedule after an adjustment on the given day.
func Adjusted(s store.Schedule, action store.Action, day sm2.Day) store.Schedule {
	switch action {
	case store.Reset:
		return store.NewSchedule(day)
	case store.Reopen:
		s.Streak = 0
		s.Due = day
	case store.Known:
		s.Streak = max(s.Streak, knownStreak)
		s.Interval = max(s.Interval, knownInterval)
		s.Mastery = max(s.Mastery, knownMastery)
		s.Stability = max(s.Stability, knownStability)
		s.Difficulty = cmp.Or(s.Difficulty, knownDifficulty)
		s.LastDay = day
		s.Due = min(day+sm2.Day(s.Interval), sm2.LastDay)
	}
	s.New = false
	return s
}

// Adjust changes a live subtopic's schedule without an attempt, and logs that it did.
func (tx *Tx) Adjust(subtopicID int64, action store.Action) error {
	sub, err := tx.LiveSubtopic(subtopicID)
	if err != nil {
		return err
	}
	adjustment := store.Adjustment{SubtopicID: sub.ID, At: tx.nextInstant(sub.State), Day: tx.Today, Action: action, Saved: new(sub.Pack())}
	if err := tx.Store.InsertAdjustment(adjustment); err != nil {
		return err
	}
	sub.Schedule = Adjusted(sub.Schedule, action, tx.Today)
	sub.AdjustedAt = adjustment.At
	return tx.Store.SaveState(sub.ID, sub.State)
}

// UndoAdjustment takes back a subtopic's latest adjustment, if that was the given action and no attempt has followed it.
func (tx *Tx) UndoAdjustment(subtopicID int64, action store.Action) error {
	sub, err := tx.LiveSubtopic(subtopicID)
	if err != nil {
		return err
	}
	log, err := tx.Store.Adjustments(sub.ID, 0)
	if err != nil {
		return err
	}
	last := len(log) - 1
	if last < 0 || log[last].Action != action || log[last].Saved == nil || sub.LastAt > log[last].At {
		return fault.New(fault.Conflict, "The schedule of %s has changed since, so nothing was undone.", quote(sub.Name)).
			Then("Its history shows what was logged.")
	}

	sub.Schedule, err = store.Unpack(*log[last].Saved)
	if err != nil {
		return err
	}
	sub.AdjustedAt = 0
	if last > 0 {
		sub.AdjustedAt = log[last-1].At
	}
	if err := tx.Store.VoidAdjustment(log[last].ID); err != nil {
		return err
	}
	return tx.Store.SaveState(sub.ID, sub.State)
}

// UndoReopen takes back what made a subtopic due, unless its schedule has changed since.
func (tx *Tx) UndoReopen(subtopicID int64) error {
	err := tx.UndoAdjustment(subtopicID, store.Reopen)
	if fault.Is(err, fault.Conflict) {
		return nil
	}
	return err
}

// nextInstant dates an attempt or an adjustment. It is now, unless the clock was
// set back or stands still: the logs must replay in the order they were written.
func (tx *Tx) nextInstant(s store.State) store.Unix {
	if tx.Now < s.LastAt {
		return max(s.LastAt, s.AdjustedAt) + 1
	}
	return max(tx.Now, s.AdjustedAt+1)
}
