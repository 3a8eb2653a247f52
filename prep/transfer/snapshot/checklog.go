package snapshot

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// checkLogs checks the rows of the items' histories, and puts each log in order.
func (s *Snapshot) checkLogs(uids uidsByRef) error {
	if err := s.checkAttempts(uids); err != nil {
		return err
	}

	slices.SortStableFunc(s.adjustments, func(a, b *Adjustment) int { return cmp.Compare(a.ID, b.ID) })
	for _, a := range s.adjustments {
		if err := a.check(); err != nil {
			return damaged(a.line, "adjustment %d %v", a.ID, err)
		}
		if !uids.has(store.Subtopics, a.SubtopicID) {
			return errNoSubtopic(a.line, a.SubtopicID)
		}
	}

	hasState := make(map[int64]bool, len(s.states))
	for _, state := range s.states {
		if err := state.check(); err != nil {
			return damaged(state.line, "the state of subtopic %d %v", state.SubtopicID, err)
		}
		if hasState[state.SubtopicID] {
			return damaged(state.line, "subtopic %d has two states", state.SubtopicID)
		}
		if !uids.has(store.Subtopics, state.SubtopicID) {
			return errNoSubtopic(state.line, state.SubtopicID)
		}
		hasState[state.SubtopicID] = true
	}
	return nil
}

func errNoSubtopic(line int, subtopicID int64) error {
	return damaged(line, "a row refers to subtopic %d, which is not in the file", subtopicID)
}

func (a *Attempt) check() error {
	switch {
	case a.ID < 1:
		return errors.New("has no id above 0")
	case a.At == nil:
		return errors.New("has no timestamp")
	case a.Score < sm2.MinScore || a.Score > sm2.MaxScore:
		return fmt.Errorf("has the score %d, not one from 1 to 5", a.Score)
	case a.Predicted != nil && !within(*a.Predicted, 0, 1):
		return errors.New("has a predicted_recall outside 0 to 1")
	case item.CheckMinutes(a.Minutes) != nil:
		return fmt.Errorf("has minutes outside 0 to %d", item.MaxMinutes)
	}
	return nil
}

func (a *Adjustment) check() error {
	switch {
	case a.At == nil || a.Day == nil:
		return errors.New("has no timestamp or no study_day")
	case !slices.Contains([]store.Action{store.Reopen, store.Known, store.Reset}, a.Action):
		return errors.New("has an action that is not reopen, known or reset")
	}
	return nil
}

// check admits what any scheduler might have written, and nothing that would break ours.
func (s *Schedule) check() error {
	const firstDay, vast = -719528, 1 << 40 // 0000-01-01
	for _, field := range [...]struct {
		name  string
		sound bool
	}{
		{"ease_factor", within(s.Ease, 1, vast)},
		{"interval_days", within(s.Interval, 0, int(sm2.LastDay))},
		{"consecutive_correct", within(s.Streak, 0, int(sm2.LastDay))},
		{"mastery_level", within(s.Mastery, 0, 100)},
		{"next_review_date", s.Due != nil && within(*s.Due, firstDay, sm2.LastDay)},
		{"last_score", within(s.LastScore, 0, sm2.MaxScore)},
		{"last_study_day", within(s.LastDay, firstDay, sm2.LastDay)},
		{"last_failed_day", within(s.FailedOn, firstDay, sm2.LastDay)},
		{"last_reviewed_at", s.LastAt == nil || within(*s.LastAt/86400, firstDay, Instant(sm2.LastDay))},
		{"stability", s.Stability == 0 || within(s.Stability, 1e-6, vast)},
		{"difficulty", s.Stability == 0 || within(s.Difficulty, 1, 10)},
	} {
		if !field.sound {
			return fmt.Errorf("has its %s missing or out of range", field.name)
		}
	}
	return nil
}

func within[T ~int | ~int64 | ~float64](v, low, high T) bool { return v >= low && v <= high }
