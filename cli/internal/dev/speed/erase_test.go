package speed_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/prep"
)

// BenchmarkErasingGuest times other users' writes while a guest with 3 MB of
// text erases it from BenchmarkLoad's database. The target is a p99 under 100 ms.
//
//	go test ./cli/internal/dev/speed -run '^$' -bench ErasingGuest -benchtime 1x
func BenchmarkErasingGuest(b *testing.B) {
	u, _, shape, tokens := crowd(b)
	const guest = loadUsers
	tokens = append(tokens, strings.TrimSpace(u.Run("token", "create", time.Now().String(), "--user", "guest")))
	for range b.N {
		endpoint, server := serve(b, u)
		l := load{b: b, endpoint: endpoint, protocol: mcptest.New, client: &http.Client{Transport: &http.Transport{}}}
		l.signIn(tokens)
		must(b, l.call(0, loadCall{user: guest, tool: "add_study_plan", arguments: portuguesePlan(b, 0)}))
		must(b, l.call(0, loadCall{user: guest, tool: "search_study", arguments: `"query":"ação"`}))

		began, erased := time.Now(), make(chan error, 1)
		go func() {
			erased <- l.call(0, loadCall{user: guest, tool: "delete_my_data", arguments: fmt.Sprintf(`"confirmation":%q`, prep.WipePhrase)})
		}()
		writes := slices.DeleteFunc(plan(shape), func(c loadCall) bool { return c.tool != "log_attempt" })
		var waits []time.Duration
		for n := 0; n == 0 || len(erased) == 0; n++ {
			sent := time.Now()
			must(b, l.call(0, writes[n%len(writes)]))
			waits = append(waits, time.Since(sent))
			time.Sleep(10 * time.Millisecond)
		}
		must(b, <-erased)
		b.ReportMetric(time.Since(began).Seconds(), "guest-s")
		slices.Sort(waits)
		b.ReportMetric(float64(len(waits)), "calls-timed")
		b.ReportMetric(waits[len(waits)*99/100].Seconds()*1000, "p99-ms")
		b.ReportMetric(waits[len(waits)-1].Seconds()*1000, "longest-ms")
		b.ReportMetric(0, "ns/op")
		must(b, server.Process.Kill())
		_ = server.Wait() // it reports the kill
	}
}
