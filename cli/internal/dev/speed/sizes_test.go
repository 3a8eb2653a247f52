package speed_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/coach/coach/cli/internal/dev/synthetic"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/sm2"
)

// BenchmarkSizes times the review loop's use cases without a front end. Making
// the largest store takes most of the time; -bench 'Sizes/^10000$' picks one.
func BenchmarkSizes(b *testing.B) {
	for _, size := range []int{200, 10_000, 100_000} {
		shape := synthetic.Typical(size)
		b.Run(shape.Name, func(b *testing.B) {
			ctx, path, now := b.Context(), filepath.Join(b.TempDir(), "coach.db"), time.Now()
			if err := synthetic.Generate(shape, sm2.DayOf(now.Date())).Fill(ctx, path); err != nil {
				b.Fatal(err)
			}
			service, err := prep.Open(ctx, path, func() time.Time { return now })
			if err != nil {
				b.Fatal(err)
			}
			defer service.Close()

			b.Run("queue", func(b *testing.B) {
				for b.Loop() {
					if queue, err := service.Due(ctx, prep.DueInput{Limit: new(10)}); err != nil || len(queue.Items) != 10 {
						b.Fatal(queue.Summary, err)
					}
				}
			})
			b.Run("history", func(b *testing.B) {
				for n := 0; b.Loop(); n++ {
					if history, err := service.History(ctx, prep.HistoryInput{SubtopicID: shape.Due(n)}); err != nil || len(history.Attempts) != 10 {
						b.Fatal(history.Summary, err)
					}
				}
			})
			b.Run("log", func(b *testing.B) {
				for n := 0; b.Loop(); n++ {
					if n%50 == 0 {
						now = now.AddDate(0, 0, 1) // so that each fail reschedules, and none is practice
					}
					in := prep.AttemptInput{SubtopicID: shape.Due(n), Score: 2, Notes: "Missed what happens on a failover."}
					if logged, err := service.LogAttempt(ctx, in); err != nil || logged.Practice {
						b.Fatal(logged.Summary, err)
					}
				}
			})
		})
	}
}
