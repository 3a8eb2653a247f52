package relay_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cadence/cadencetest"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/interview/relay"
)

// BenchmarkRelay sits whole interviews on reused connections, and reports the
// median of each call's time less the time spent inside the fake's handlers. What
// is left includes both ends of the loopback socket, the lock, and durable writes.
//
// Two floors are reported beside them. A commit is the smallest durable write: an
// answer needs two, one on either side of sending it, and start, ask and finish
// one. A request is an empty exchange: start and get make one, the others two.
func BenchmarkRelay(b *testing.B) {
	s, ctx := sit(b, cadencetest.New), b.Context()
	own, bare := map[string][]time.Duration{}, s.client()
	timed := func(name string, call func()) {
		start, busy := time.Now(), s.fake.TimeSpent()
		call()
		own[name] = append(own[name], time.Since(start)-(s.fake.TimeSpent()-busy))
	}
	for b.Loop() {
		timed("start", func() { s.start(relay.StartInput{}) })
		for n := range cadence.Questions {
			timed("ask", func() { s.ask() })
			timed("answer", func() { s.answer(fmt.Sprint(n, strings.Repeat(" a spoken answer", 60))) })
		}
		timed("get", func() { s.get() })
		timed("budget", func() { must(s.Budget(ctx, s.ref)) })
		timed("finish", func() { must(s.Finish(ctx, s.ref)) })
		timed("request", func() { must(bare.Health(ctx)) })
		timed("commit", func() { must(s.store.UpdateSettings(ctx, prep.SettingsInput{DayStart: new(len(own["commit"]) % 2)})) })
	}
	for name, times := range own {
		slices.Sort(times)
		b.ReportMetric(float64(times[len(times)/2].Microseconds()), "µs/"+name)
	}
}

// BenchmarkDelete deletes an interview as the tool does, with 200 others of 6 KB in the archive.
func BenchmarkDelete(b *testing.B) {
	s, ctx := sit(b, cadencetest.New), b.Context()
	for range 200 {
		s.start(relay.StartInput{})
		s.ask()
		s.answer(strings.Repeat("a spoken answer ", 6*60))
	}
	for b.Loop() {
		b.StopTimer()
		s.start(relay.StartInput{})
		b.StartTimer()
		must(s.DeleteConsequences(ctx, s.ref))
		must(s.Delete(ctx, s.ref))
	}
}
