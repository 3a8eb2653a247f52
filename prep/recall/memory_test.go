package recall

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"testing"
)

func TestMatchesReferenceVectors(t *testing.T) {
	data, err := os.ReadFile("testdata/fsrs6-vectors.json")
	if err != nil {
		t.Fatal(err)
	}
	var vectors struct {
		Sequences []struct {
			Name  string
			Steps []struct {
				Day, Grade            int
				RecallBefore          float64 `json:"recall_before"`
				Stability, Difficulty float64
			}
			RecallAfter []struct {
				Day    int
				Recall float64
			} `json:"recall_after"`
		}
	}
	if err := json.Unmarshal(data, &vectors); err != nil || len(vectors.Sequences) == 0 {
		t.Fatalf("read %d sequences: %v", len(vectors.Sequences), err)
	}
	for _, seq := range vectors.Sequences {
		check := func(what string, day int, got, want float64) {
			if !(math.Abs(got-want) <= 1e-9) {
				t.Errorf("%s, day %d: %s = %v, want %v", seq.Name, day, what, got, want)
			}
		}
		var m Memory
		last := 0
		for _, step := range seq.Steps {
			check("recall before", step.Day, m.Recall(step.Day-last), step.RecallBefore)
			m, last = m.Review(step.Grade+1, step.Day-last), step.Day
			check("stability", step.Day, m.Stability, step.Stability)
			check("difficulty", step.Day, m.Difficulty, step.Difficulty)
		}
		for _, after := range seq.RecallAfter {
			check("recall after", after.Day, m.Recall(after.Day-last), after.Recall)
		}
	}
}

func TestMemoryStaysInRange(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var m Memory
		for range 100 {
			elapsed := []int{-3, 0, 0, 1, 2, 30, 36500}[rng.IntN(7)]
			if m.Review(1, elapsed) != m.Review(2, elapsed) {
				t.Fatalf("%+v: scores 1 and 2 differ", m)
			}
			for score := 2; score < 5; score++ {
				if m.Review(score, elapsed).Stability > m.Review(score+1, elapsed).Stability {
					t.Fatalf("%+v after %d days: score %d beats %d", m, elapsed, score, score+1)
				}
			}
			m = m.Review(1+rng.IntN(5), elapsed)
			r := m.Recall(elapsed)
			if !(m.Stability >= minStability && m.Difficulty >= 1 && m.Difficulty <= 10 && r > 0 && r <= 1) {
				t.Fatalf("%+v has recall %v after %d days", m, r, elapsed)
			}
		}
	}
}
