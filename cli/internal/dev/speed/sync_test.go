package speed_test

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/coach/coach/cli/internal/dev/synthetic"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/transfer"
	"github.com/coach/coach/sm2"
)

// BenchmarkSync has two machines with 5,000 subtopics and 50,000 attempts. The
// targets are 5 ms when nothing has changed, and 0.5 s for a day's work.
func BenchmarkSync(b *testing.B) {
	dir, now := b.TempDir(), time.Now()
	shape := synthetic.Typical(5000)
	must(b, synthetic.Generate(shape, sm2.DayOf(now.Date())).Fill(b.Context(), filepath.Join(dir, "laptop.db")))
	open := func(name string) *prep.Service {
		s, err := prep.Open(b.Context(), filepath.Join(dir, name), func() time.Time { return now })
		must(b, err)
		b.Cleanup(func() { must(b, s.Close()) })
		return s
	}
	sync := func(b *testing.B, s *prep.Service) transfer.Synced {
		synced, err := transfer.Sync(b.Context(), s, transfer.SyncInput{Folder: filepath.Join(dir, "shared")})
		must(b, err)
		return synced
	}
	laptop, desktop := open("laptop.db"), open("desktop.db")
	for _, s := range []*prep.Service{laptop, desktop, laptop} {
		sync(b, s)
	}

	b.Run("nothing changed", func(b *testing.B) {
		for b.Loop() {
			if synced := sync(b, laptop); synced.Received || synced.Written {
				b.Fatal(synced.Summary)
			}
		}
	})

	// Each machine has logged 100 attempts and edited 10 items. One reads the other's file, merges it and writes its own.
	b.Run("a day's work", func(b *testing.B) {
		done := 0
		for b.Loop() {
			b.StopTimer()
			now = now.AddDate(0, 0, 1)
			for _, s := range []*prep.Service{laptop, desktop} {
				for i := range 100 {
					done++
					_, err := s.LogAttempt(b.Context(), prep.AttemptInput{SubtopicID: shape.Due(done), Score: 1 + i%5, Notes: "Missed the trade-off."})
					must(b, err)
					if i%10 == 0 {
						_, err = s.UpdateSubtopic(b.Context(), prep.UpdateSubtopicInput{SubtopicID: shape.Due(done), MyAnswer: new(fmt.Sprint("Answer ", done))})
						must(b, err)
					}
				}
			}
			sync(b, desktop)
			b.StartTimer()
			if synced := sync(b, laptop); synced.AttemptsAdded != 100 || !synced.Written {
				b.Fatal(synced.Summary)
			}
		}
	})
}
