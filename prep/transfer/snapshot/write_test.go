package snapshot

import (
	"encoding/json/v2"
	"reflect"
	"testing"

	"github.com/coach/coach/store"
)

func TestAttemptsAreWrittenAsTheirTagsSay(t *testing.T) {
	saved := store.Schedule{
		Ease: 2.36, Interval: 6, Streak: 2, Mastery: 56, Due: 20828, LastScore: 4, LastDay: 20822, FailedOn: 20800,
		LastAt: 1799064000, Stability: 2.3065, Difficulty: 2.118103970459015,
	}
	full := store.WholeAttempt{UID: -2,
		ID: 1, SubtopicID: 2, At: 1799150400, Day: 20823, Score: 3, Practice: true, Void: true, Predicted: new(0.9),
		Notes: "<\"\n語\x01>", Question: "Why?", Answer: "Because.", Minutes: 0.5, InterviewID: new(int64(7)), Saved: new(saved.Pack())}
	for field, value := range reflect.ValueOf(full.Attempt).Fields() {
		if value.IsZero() {
			t.Errorf("set %s in this test, and export it", field.Name)
		}
	}
	first := store.WholeAttempt{Saved: new(store.NewSchedule(0).Pack())}
	unreadable := store.WholeAttempt{Saved: new("[")}

	for _, attempt := range []store.WholeAttempt{full, first, unreadable, {}} {
		row := attemptOf(attempt)
		got, err := NewEncoder().Encode(row)
		if err != nil {
			t.Fatal(err)
		}
		row.unpack()
		if want, err := json.Marshal(row, encoding); err != nil || string(got) != string(want) {
			t.Errorf("got  %s\nwant %s, %v", got, want, err)
		}
	}
}
