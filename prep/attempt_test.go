package prep_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/preptest"
)

// ok unwraps a result that a test depends on.
func ok[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func failure[T any](_ T, err error) error { return err }

func wantFault(t *testing.T, err error, code fault.Code, says string) {
	t.Helper()
	if !fault.Is(err, code) || !strings.Contains(err.Error(), says) || fault.From(err).Next == "" {
		t.Errorf("got %v; want a %s fault that says %q and has a next step", err, code, says)
	}
}

func historyOf(t *testing.T, s *preptest.Store, id int64) prep.History {
	return ok(s.History(t.Context(), prep.HistoryInput{SubtopicID: id}))
}

func TestFivesOnTheirDueDays(t *testing.T) {
	s := preptest.New(t)
	_, _, ids := s.Add("Go", "Runtime", "Channels")
	var intervals []int
	for range 40 {
		logged := s.Log(ids[0], 5)
		intervals = append(intervals, logged.Interval)
		if _, err := time.Parse(time.DateOnly, logged.Due.String()); err != nil {
			t.Fatal(err)
		}
		s.Wait(logged.Interval)
	}
	if want := []int{1, 6, 17, 49}; !slices.Equal(intervals[:4], want) {
		t.Errorf("intervals %v, want %v", intervals[:4], want)
	}
}

func TestCrammingDoesNotCompound(t *testing.T) {
	s := preptest.New(t)
	_, _, ids := s.Add("Go", "Runtime", "Channels")
	for i := range 5 {
		logged := s.Log(ids[0], 5)
		if logged.Practice != (i > 0) || logged.Streak != 1 || !strings.Contains(logged.Summary, "next review: in 1 day ") ||
			strings.Contains(logged.Summary, "too soon") != (i > 0) {
			t.Fatalf("attempt %d: %+v", i+1, logged)
		}
	}
	if n := historyOf(t, s, ids[0]).Trend.AttemptCount; n != 5 {
		t.Errorf("%d attempts, want 5", n)
	}
	if logged := s.Log(ids[0], 1); logged.Practice || logged.Streak != 0 || logged.Mastery != 8 {
		t.Errorf("a fail after them: %+v", logged)
	}
	if logged := s.Log(ids[0], 1); !logged.Practice || !strings.Contains(logged.Summary, "already failed today") {
		t.Errorf("a second fail: %+v", logged)
	}
}

func TestBadAttemptsWriteNothing(t *testing.T) {
	s := preptest.New(t)
	_, _, ids := s.Add("Go", "Runtime", "Channels")
	for says, in := range map[string]prep.AttemptInput{
		"not 0":          {Score: 0},
		"not 6":          {Score: 6},
		"limit is 8,000": {Score: 3, Notes: strings.Repeat("語", 8001)},
		"NUL":            {Score: 3, Question: "a\x00b"},
		"UTF-8":          {Score: 3, Notes: "caf\xe9"},
	} {
		in.SubtopicID = ids[0]
		wantFault(t, failure(s.LogAttempt(t.Context(), in)), fault.Invalid, says)
	}
	if h := historyOf(t, s, ids[0]); len(h.Attempts) != 0 {
		t.Errorf("stored %+v", h.Attempts)
	}
}

func TestClockGoingBack(t *testing.T) {
	s := preptest.New(t)
	_, _, ids := s.Add("Go", "Runtime", "Channels")
	s.Log(ids[0], 4)
	s.SetNow(preptest.Start.Add(-time.Hour))
	second := s.Log(ids[0], 2)
	if h := historyOf(t, s, ids[0]); h.Attempts[0].ID != second.AttemptID {
		t.Errorf("the later attempt is not first: %+v", h.Attempts)
	}
}

func TestAnAttemptAfterAFlightWestCountsOnTheDayAlreadyBegun(t *testing.T) {
	s := preptest.New(t)
	ok(s.UpdateSettings(t.Context(), prep.SettingsInput{Timezone: new("Asia/Tokyo")}))
	s.SetNow(ok(time.Parse(time.RFC3339, "2027-01-05T09:00:00+09:00")))
	_, _, ids := s.Add("Go", "Runtime", "Channels")
	first := s.Log(ids[0], 4)

	ok(s.UpdateSettings(t.Context(), prep.SettingsInput{Timezone: new("America/Los_Angeles")}))
	s.SetNow(s.Now().Add(10 * time.Hour))
	second := s.Log(ids[0], 5)
	if h := historyOf(t, s, ids[0]); !second.Practice || second.Due != first.Due || h.Attempts[0].Day.String() != "2027-01-05" {
		t.Errorf("got %+v after %+v, with history %+v", second, first, h.Attempts)
	}
}

func TestAnAttemptFromAClockAYearAheadDoesNotHoldUpTheNext(t *testing.T) {
	s := preptest.New(t)
	s.Wait(365)
	_, _, ids := s.Add("Go", "Runtime", "Channels")
	s.Log(ids[0], 4)

	s.SetNow(preptest.Start)
	logged := s.Log(ids[0], 4)
	if logged.Due.String() != "2027-01-10" || !strings.Contains(logged.Summary, "dated 2028-01-04") {
		t.Errorf("got %+v", logged)
	}
	if undone := ok(s.UndoAttempt(t.Context(), prep.UndoInput{})); undone.AttemptID != logged.AttemptID {
		t.Errorf("undid %+v", undone)
	}
}

func TestDayTurnsAtFourInTheOwnersZone(t *testing.T) {
	s := preptest.New(t)
	ok(s.UpdateSettings(t.Context(), prep.SettingsInput{Timezone: new("America/Los_Angeles")}))
	s.SetNow(ok(time.Parse(time.RFC3339, "2027-03-13T20:00:00-08:00")))
	_, _, ids := s.Add("Go", "Runtime", "Channels")
	s.Log(ids[0], 5)
	for at, want := range map[string]int{"2027-03-14T00:00:00-08:00": 0, "2027-03-14T03:59:59-07:00": 0, "2027-03-14T04:00:00-07:00": 1} {
		s.SetNow(ok(time.Parse(time.RFC3339, at)))
		if got := ok(s.Due(t.Context(), prep.DueInput{})).Total; got != want {
			t.Errorf("at %s: %d due, want %d", at, got, want)
		}
	}
	for _, zone := range []string{"Mars/Olympus", "localtime", "./UTC"} {
		wantFault(t, failure(s.UpdateSettings(t.Context(), prep.SettingsInput{Timezone: &zone})), fault.Invalid, "no time zone")
	}
	wantFault(t, failure(s.UpdateSettings(t.Context(), prep.SettingsInput{DayStart: new(24)})), fault.Invalid, "0 to 23")
}

func TestUndoRestoresEveryEarlierState(t *testing.T) {
	s := preptest.New(t)
	_, _, ids := s.Add("Go", "Runtime", "Channels", "Maps")
	type step struct {
		at     time.Time
		before [2]prep.History
	}
	var steps []step
	for i, score := range []int{4, 5, 5, 1, 1, 3, 4, 2, 5, 5, 3, 1} {
		s.Wait(i % 4)
		steps = append(steps, step{s.Now(), [2]prep.History{historyOf(t, s, ids[0]), historyOf(t, s, ids[1])}})
		s.Log(ids[i%3%2], score)
	}
	for i, step := range slices.Backward(steps) {
		s.SetNow(step.at)
		ok(s.UndoAttempt(t.Context(), prep.UndoInput{}))
		if got := [2]prep.History{historyOf(t, s, ids[0]), historyOf(t, s, ids[1])}; !reflect.DeepEqual(got, step.before) {
			t.Fatalf("after undoing attempt %d:\n got %+v\nwant %+v", i+1, got, step.before)
		}
	}
	if q := ok(s.Due(t.Context(), prep.DueInput{})); q.New != 2 {
		t.Errorf("the items are not new again: %+v", q)
	}
	wantFault(t, failure(s.UndoAttempt(t.Context(), prep.UndoInput{})), fault.NotFound, "no attempt")
}

func TestPreviewMatchesLogging(t *testing.T) {
	s := preptest.New(t)
	_, _, ids := s.Add("Go", "Runtime", "Channels")
	for range 3 {
		s.Wait(s.Log(ids[0], 4).Interval)
	}
	for _, outlook := range ok(s.Preview(t.Context(), ids[0])) {
		if logged := s.Log(ids[0], outlook.Score); logged.Interval != outlook.Days {
			t.Errorf("%+v, but logging gave %d days", outlook, logged.Interval)
		}
		ok(s.UndoAttempt(t.Context(), prep.UndoInput{SubtopicID: ids[0]}))
	}
}
