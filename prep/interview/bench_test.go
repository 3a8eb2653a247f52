package interview_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cadence/cadencetest"
	"github.com/coach/coach/prep/interview"
)

// BenchmarkRelay sits whole interviews on reused connections, and reports each
// call's time less the time spent inside the fake's handlers. What is left still
// includes both ends of the loopback socket, the lock, and durable writes.
func BenchmarkRelay(b *testing.B) {
	s, ctx := sit(b, cadencetest.New), b.Context()
	own, calls := map[string]time.Duration{}, map[string]int{}
	timed := func(name string, call func()) {
		start, busy := time.Now(), s.fake.TimeSpent()
		call()
		own[name] += time.Since(start) - (s.fake.TimeSpent() - busy)
		calls[name]++
	}
	for b.Loop() {
		timed("start", func() { s.start(interview.StartInput{}) })
		for n := range cadence.Questions {
			timed("ask", func() { s.ask() })
			timed("answer", func() { s.answer(fmt.Sprint(n, strings.Repeat(" a spoken answer", 60))) })
		}
		timed("get", func() { s.get() })
		timed("budget", func() { must(s.Budget(ctx, s.ref)) })
		timed("finish", func() { must(s.Finish(ctx, s.ref)) })
	}
	for name, total := range own {
		b.ReportMetric(float64(total.Microseconds())/float64(calls[name]), "µs/"+name)
	}
}
