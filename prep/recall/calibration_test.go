package recall

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// observe draws n reviews of a person whose real recall is truth's correction.
func observe(n int, truth Calibration) []Observation {
	rng := rand.New(rand.NewPCG(3, 4))
	seen := make([]Observation, n)
	for i := range seen {
		p := 0.3 + 0.69*rng.Float64()
		seen[i] = Observation{p, rng.Float64() < truth.Apply(p)}
	}
	return seen
}

func TestFitRecoversABias(t *testing.T) {
	for _, truth := range []Calibration{{}, {Shift: -1.2}, {Shift: 0.5, Tilt: -0.4}, {Tilt: 0.6}} {
		got := Fit(observe(20000, truth))
		if math.Abs(got.Shift-truth.Shift) > 0.07 || math.Abs(got.Tilt-truth.Tilt) > 0.07 {
			t.Errorf("Fit = %+v, want about %+v", got, truth)
		}
	}
}

func TestFitOnNothingChangesNothing(t *testing.T) {
	if got := Fit(nil).Apply(0.123); got != 0.123 {
		t.Errorf("Apply(0.123) = %v", got)
	}
}

func TestFitOnOneSidedRecords(t *testing.T) {
	for _, o := range []Observation{{0.99, false}, {1, false}, {0.9, false}, {0.05, true}, {0.9, true}} {
		c := Fit(slices.Repeat([]Observation{o}, Window))
		if got := c.Apply(min(o.Predicted, 0.999)); !(got > 0.9 && o.Recalled || got < 0.1 && !o.Recalled) {
			t.Errorf("always %+v: predicts %v", o, got)
		}
		if !(c.Apply(0.4) < c.Apply(0.6)) {
			t.Errorf("always %+v: %+v reverses the ranking", o, c)
		}
	}
}

func TestCheckpointIsTheLatestRefit(t *testing.T) {
	latest := 0
	for n := range 3000 {
		if Checkpoint(n) == n {
			latest = n
		}
		if Checkpoint(n) != latest || n-latest >= 50 {
			t.Fatalf("Checkpoint(%d) = %d, latest refit %d", n, Checkpoint(n), latest)
		}
	}
}

func TestReplayRepeatsWhatWasSaidAtTheTime(t *testing.T) {
	seen := observe(1777, Calibration{Shift: -1})
	var said []Observation
	var c Calibration
	for i, o := range seen {
		said = append(said, Observation{c.Apply(o.Predicted), o.Recalled})
		if n := i + 1; Checkpoint(n) == n {
			c = Fit(seen[max(0, n-Window):n])
		}
	}
	if !slices.Equal(Replay(seen, len(seen), len(seen)), said) {
		t.Error("the whole record replays differently")
	}
	if !slices.Equal(Replay(seen[len(seen)-200-Lookback:], len(seen), 200), said[len(said)-200:]) {
		t.Error("the end of the record replays differently")
	}
}

func TestLifetimeInvertsRecall(t *testing.T) {
	for _, c := range []Calibration{{}, {Shift: -0.7, Tilt: 0.2}, {Shift: 1, Tilt: -0.5}} {
		m := Memory{Stability: 30 / c.Lifetime(0.85)}
		if got := c.Apply(m.Recall(30)); math.Abs(got-0.85) > 1e-9 {
			t.Errorf("%+v: recall at the end of the lifetime = %v", c, got)
		}
	}
}

func BenchmarkFit(b *testing.B) {
	seen := observe(Window, Calibration{Shift: -0.3})
	for b.Loop() {
		Fit(seen)
	}
}
