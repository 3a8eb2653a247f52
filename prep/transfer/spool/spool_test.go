package spool

import (
	"math"
	"os"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/coach/coach/store"
)

func TestAttemptsComeBackAsTheyWere(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	full := store.WholeAttempt{UID: math.MinInt64,
		ID: 1, SubtopicID: 2, At: -3, Day: -4, Score: 5, Practice: true, Void: true, Predicted: new(0.0),
		Notes: "語", Question: "Why?", Answer: "Because.", Minutes: 0.5, InterviewID: new(int64(7)), Saved: new("")}
	for field, value := range reflect.ValueOf(full.Attempt).Fields() {
		if value.IsZero() {
			t.Errorf("set %s in this test, and spool it", field.Name)
		}
	}

	var s Spool
	defer s.Close()
	added := map[Place]store.WholeAttempt{}
	for size := 0; s.written < firstSpill+2*batch; size++ { // through memory, the first spill and later ones
		long := full
		long.Answer = strings.Repeat("a", size)
		for _, a := range []store.WholeAttempt{long, {}} {
			place, err := s.Add(&a)
			if err != nil {
				t.Fatal(err)
			}
			added[place] = a
		}
	}
	for place, want := range added {
		if got, err := s.Get(place); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("at %d is %+v (%v), want %+v", place, got, err, want)
		}
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 && runtime.GOOS != "windows" {
		t.Errorf("a kill would leave %v behind", left)
	}
}
