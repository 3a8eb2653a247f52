package transfer

import (
	"errors"
	"fmt"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// damaged refuses a whole export. Its rows refer to each other, so importing
// the sound ones would quietly give a wrong history.
func damaged(line int, format string, args ...any) error {
	where := ""
	if line > 0 {
		where = fmt.Sprintf(" at line %d", line)
	}
	return fault.New(fault.Invalid, "The file is damaged%s: %s. Nothing was imported.", where, fmt.Sprintf(format, args...)).
		Then("Correct it, or export it again.")
}

// fit returns a text as it can be stored, and notes any change. One note that
// another product allowed must not stop a whole account from moving.
func (b *bundle) fit(field, s string, limit, line int) string {
	s = strings.TrimSpace(s)
	if strings.Contains(s, "\x00") {
		s = strings.ReplaceAll(s, "\x00", "\uFFFD")
		b.report.note(line, s, "a NUL character was replaced")
	}
	if cut := text.Cut(s, limit); cut != s {
		b.report.note(line, s, fmt.Sprintf("the %s was cut to the limit of %s characters", field, text.Number(limit)))
		return cut
	}
	return s
}

func checkAttempt(a *store.AttemptRow) error {
	switch {
	case a.ID < 1:
		return errors.New("has no id above 0")
	case a.At == 0:
		return errors.New("has no timestamp")
	case a.Score < sm2.MinScore || a.Score > sm2.MaxScore:
		return fmt.Errorf("has the score %d, not one from 1 to 5", a.Score)
	case a.Predicted != nil && !within(*a.Predicted, 0, 1):
		return errors.New("has a predicted_recall outside 0 to 1")
	case a.Saved == nil:
		return nil
	}
	saved, err := store.Unpack(string(a.Saved))
	if err != nil {
		return errors.New("has a state_before that cannot be read")
	}
	if err := checkSchedule(saved); err != nil {
		return fmt.Errorf("has a state_before that %w", err)
	}
	return nil
}

// checkSchedule admits what any scheduler might have written, and nothing that would break ours.
func checkSchedule(s store.Schedule) error {
	const firstDay, vast = -719528, 1 << 40 // 0000-01-01
	for _, field := range [...]struct {
		name  string
		sound bool
	}{
		{"ease_factor", within(s.Ease, 1, vast)},
		{"interval_days", within(s.Interval, 0, int(sm2.LastDay))},
		{"consecutive_correct", within(s.Streak, 0, int(sm2.LastDay))},
		{"mastery_level", within(s.Mastery, 0, 100)},
		{"next_review_date", s.Due != 0 && within(s.Due, firstDay, sm2.LastDay)},
		{"last_score", within(s.LastScore, 0, sm2.MaxScore)},
		{"last_study_day", within(s.LastDay, firstDay, sm2.LastDay)},
		{"last_failed_day", within(s.FailedOn, firstDay, sm2.LastDay)},
		{"last_reviewed_at", within(s.LastAt/86400, firstDay, store.Unix(sm2.LastDay))},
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
