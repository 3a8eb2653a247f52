package sm2

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
)

var start = DayOf(2027, 1, 4)

func TestReferenceVectors(t *testing.T) {
	data, err := os.ReadFile("testdata/sm2-vectors.json")
	if err != nil {
		t.Fatal(err)
	}
	type step struct {
		Day      Day     `json:"day"`
		Score    int     `json:"score"`
		Interval int     `json:"interval_days"`
		Ease     float64 `json:"ease_factor"`
		Streak   int     `json:"consecutive_correct"`
		Mastery  int     `json:"mastery_level"`
		Due      Day     `json:"next_review_date"`
	}
	var file struct{ Sequences [][]step }
	if err := json.Unmarshal(data, &file); err != nil || len(file.Sequences) == 0 {
		t.Fatalf("read %d sequences: %v", len(file.Sequences), err)
	}
	for i, sequence := range file.Sequences {
		s := New(sequence[0].Day)
		for _, want := range sequence {
			s, _ = s.Review(want.Score, want.Day)
			if got := (step{want.Day, want.Score, s.Interval, s.Ease, s.Streak, s.Mastery, s.Due}); got != want {
				t.Fatalf("sequence %d: got %+v, want %+v", i, got, want)
			}
		}
	}
}

func TestOnTimeFives(t *testing.T) {
	s := New(start)
	var intervals []int
	for range 40 {
		s, _ = s.Review(5, s.Due)
		intervals = append(intervals, s.Interval)
	}
	if want := []int{1, 6, 17, 49}; !slices.Equal(intervals[:4], want) {
		t.Errorf("intervals %v, want %v", intervals[:4], want)
	}
	if day, err := ParseDay(s.Due.String()); err != nil || day != s.Due || s.Interval != MaxInterval {
		t.Errorf("after forty: due %s, interval %d, %v", s.Due, s.Interval, err)
	}
}

func TestEarlyAttempts(t *testing.T) {
	learned := State{Ease: 2.5, Interval: 15, Streak: 3, Mastery: 74, Due: start + 15, LastScore: 4, LastDay: start}
	failed, _ := learned.Review(1, start+2)
	retried, _ := failed.Review(5, start+2)
	for name, c := range map[string]struct {
		from     State
		score    int
		day      Day
		outcome  Outcome
		interval int
	}{
		"a pass that only equals the interval": {learned, 4, start + 6, TooSoon, 15},
		"a pass that exceeds it":               {learned, 4, start + 7, Advanced, 18},
		"a fail":                               {learned, 2, start + 1, Reset, 1},
		"a pass right after a fail":            {failed, 5, start + 2, TooSoon, 1},
		"fail, pass, fail on one day":          {retried, 1, start + 2, FailedAgain, 1},
		"a first attempt before its due day":   {New(start), 4, start - 3, Advanced, 1},
	} {
		got, outcome := c.from.Review(c.score, c.day)
		if outcome != c.outcome || got.Interval != c.interval {
			t.Errorf("%s: outcome %d, interval %d; want %d, %d", name, outcome, got.Interval, c.outcome, c.interval)
		}
	}
}

func TestProperties(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		s, today := New(start), start
		for range 60 {
			today = []Day{today + 1, today + Day(1+rng.IntN(30)), max(today+1, s.Due)}[rng.IntN(3)]
			count := map[Outcome]int{}
			for range 1 + rng.IntN(6) {
				next, outcome := s.Review(max(1+rng.IntN(5), 1+rng.IntN(5)), today)
				count[outcome]++
				if next.Ease < MinEase || next.Interval < 1 || next.Interval > MaxInterval || next.Due <= today || next.Mastery > 100 {
					t.Fatalf("out of bounds: %+v after %+v", next, s)
				}
				if outcome.Practice() && (next.Due != s.Due || next.Ease != s.Ease || next.Streak != s.Streak) {
					t.Fatalf("practice moved the schedule: %+v after %+v", next, s)
				}
				s = next
			}
			if count[Advanced] > 1 || count[Reset] > 1 {
				t.Fatalf("one day gave %d advances and %d resets", count[Advanced], count[Reset])
			}
		}
	}
}
