package prep_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/preptest"
)

// BenchmarkPlan2000 times the day's plan for 2,000 items and three goals, on the
// first day and once every item has a history.
func BenchmarkPlan2000(b *testing.B) {
	s := preptest.New(b)
	var studies, ids []int64
	for n, itemType := range []item.Type{item.Problem, item.Concept, item.Fact, item.Story} {
		var study int64
		for topic := range 10 {
			var added []int64
			study, _, added = addTyped(b, s, fmt.Sprint("Study ", n), fmt.Sprint("Topic ", topic), itemType, 50)
			ids = append(ids, added...)
		}
		studies = append(studies, study)
	}
	setMinutes(b, s, 75, 180)
	measure := func(b *testing.B) {
		aimAt(b, s, "Acme", 5, studies[0], studies[3])
		aimAt(b, s, "Birch", 16, studies...)
		aimAt(b, s, "Cobalt", 30, studies[1:]...)
		for b.Loop() {
			if q, err := s.Due(b.Context(), prep.DueInput{}); err != nil || q.Minutes < 60 {
				b.Fatal(q.Summary, err)
			}
		}
	}
	b.Run("new", measure)

	rng := rand.New(rand.NewPCG(1, 2))
	for day := range 40 {
		ok(prep.Write(b.Context(), s.Service, func(tx *prep.Tx) (logged prep.Logged, err error) {
			for n := day % 20; n < len(ids) && err == nil; n += 20 {
				logged, err = tx.Log(prep.AttemptInput{SubtopicID: ids[n], Score: 2 + rng.IntN(4)})
			}
			return logged, err
		}))
		s.Wait(1)
	}
	b.Run("studied", measure)
}
