package speed_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/coach/coach/cli/clitest"
	"github.com/coach/coach/cli/internal/dev/bench/rpc"
	"github.com/coach/coach/cli/internal/dev/synthetic"
	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/access"
	"github.com/coach/coach/sm2"
)

const (
	loadUsers     = 1000
	loadSubtopics = 500
	loadWorkers   = 64
	loadCalls     = 30_000
)

var loadDB = flag.String("load.db", "", "keep the database of 1,000 users in this `file`, and use it again")

// BenchmarkLoad drives the built binary over loopback, with its default settings.
// Of five calls two read the queue, one a history and one the studies, and one logs an attempt.
//
//	go test ./cli/internal/dev/speed -run '^$' -bench Load -benchtime 1x
func BenchmarkLoad(b *testing.B) {
	u, store, shape, tokens := crowd(b)
	for _, protocol := range []string{mcptest.Old, mcptest.New} {
		b.Run(protocol, func(b *testing.B) {
			for range b.N {
				endpoint, server := serve(b, u)
				l := load{b: b, store: store, endpoint: endpoint, protocol: protocol, client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: loadWorkers}}}
				l.signIn(tokens)
				l.run(plan(shape))
				b.ReportMetric(rpc.MemoryOf(server.Process.Pid).Peak, "peak-MiB")
				must(b, server.Process.Kill())
				_ = server.Wait() // it reports the kill
				b.ReportMetric(float64((server.ProcessState.UserTime()+server.ProcessState.SystemTime()).Microseconds())/loadCalls, "server-cpu-µs/call")
			}
		})
	}
}

// crowd makes a database of many users, and a token for each.
func crowd(b *testing.B) (u *clitest.User, store *prep.Service, shape synthetic.Shape, tokens []string) {
	u = clitest.New(b)
	path := cmp.Or(*loadDB, u.DB())
	u.Setenv("COACH_DB", path)
	shape = synthetic.Typical(loadSubtopics)
	shape.Owners, shape.Attempts = loadUsers, 3
	if _, err := os.Stat(path); err != nil {
		must(b, synthetic.Generate(shape, sm2.DayOf(time.Now().Date())).Fill(b.Context(), path))
	}
	store, err := prep.Open(b.Context(), path, time.Now)
	must(b, err)
	b.Cleanup(func() { _ = store.Close() })
	tokens = make([]string, loadUsers)
	for n := range tokens {
		created, err := access.New(store, time.Now).CreateToken(b.Context(), access.NewToken{Name: time.Now().String(), User: synthetic.Owner(n)})
		must(b, err)
		tokens[n] = created.Secret
	}
	return u, store, shape, tokens
}

type loadCall struct {
	user            int
	subtopic        int64
	tool, arguments string
}

func plan(shape synthetic.Shape) []loadCall {
	random := rand.New(rand.NewPCG(7, 7))
	calls := make([]loadCall, loadCalls)
	for i := range calls {
		c := loadCall{user: random.IntN(loadUsers), tool: "get_due_subtopics"}
		c.subtopic = int64(c.user)*loadSubtopics + shape.Due(random.IntN(loadSubtopics))
		switch i % 5 {
		case 0:
			c.tool = "list_studies"
		case 2:
			c.tool, c.arguments = "get_subtopic_history", fmt.Sprintf(`"subtopic_id":%d`, c.subtopic)
		case 4:
			c.tool, c.arguments = "log_attempt", fmt.Sprintf(`"subtopic_id":%d,"score":%d,"model_notes":"Had the idea, missed the cost (%d)."`, c.subtopic, 1+random.IntN(5), i)
		}
		calls[i] = c
	}
	return calls
}

type load struct {
	b                  *testing.B
	store              *prep.Service
	client             *http.Client
	endpoint, protocol string
	headers            [][]string // each user's
}

func (l *load) signIn(tokens []string) {
	for _, token := range tokens {
		headers := []string{"Authorization: Bearer " + token, "Mcp-Protocol-Version: " + l.protocol}
		if l.protocol == mcptest.Old {
			opened, err := post(l.b.Context(), l.client, l.endpoint, initialize, headers...)
			must(l.b, err)
			headers = append(headers, "Mcp-Session-Id: "+opened.header.Get("Mcp-Session-Id"))
		}
		l.headers = append(l.headers, slices.Clip(headers))
	}
}

// run makes the calls, and fails on any error or lost attempt.
func (l *load) run(calls []loadCall) {
	want := l.attempts(calls)
	waits := make([]time.Duration, len(calls))
	var next atomic.Int64
	var group errgroup.Group
	began := time.Now()
	for range loadWorkers {
		group.Go(func() (err error) {
			for i := next.Add(1) - 1; err == nil && i < loadCalls; i = next.Add(1) - 1 {
				sent := time.Now()
				err = l.call(i, calls[i])
				waits[i] = time.Since(sent)
			}
			return err
		})
	}
	must(l.b, group.Wait())
	l.b.ReportMetric(loadCalls/time.Since(began).Seconds(), "calls/s")
	slices.Sort(waits)
	l.b.ReportMetric(waits[loadCalls/2].Seconds()*1000, "p50-ms")
	l.b.ReportMetric(waits[loadCalls*99/100].Seconds()*1000, "p99-ms")
	l.b.ReportMetric(0, "ns/op")

	for _, c := range calls {
		if c.tool == "log_attempt" {
			want[c.subtopic]++
		}
	}
	if !maps.Equal(l.attempts(calls), want) {
		l.b.Fatal("the attempts that are stored differ from those that were acknowledged")
	}
}

func (l *load) call(id int64, c loadCall) error {
	headers, meta := l.headers[c.user], ""
	if l.protocol == mcptest.New {
		headers = append(headers, "Mcp-Method: tools/call", "Mcp-Name: "+c.tool)
		meta = `,"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{},` +
			`"io.modelcontextprotocol/clientInfo":{"name":"load","version":"0"}}`
	}
	body := fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":{%s}%s}}`, id, c.tool, c.arguments, meta)
	got, err := post(l.b.Context(), l.client, l.endpoint, body, headers...)
	if err == nil && (!strings.Contains(got.body, `"structuredContent"`) || strings.Contains(got.body, `"isError":true`)) {
		err = fmt.Errorf("%s: status %d: %s", c.tool, got.status, got.body)
	}
	return err
}

// attempts counts the attempts on each subtopic that the calls write to.
func (l *load) attempts(calls []loadCall) map[int64]int {
	counts := map[int64]int{}
	for _, c := range calls {
		if c.tool == "log_attempt" {
			history, err := l.store.For(synthetic.Owner(c.user)).History(l.b.Context(), prep.HistoryInput{SubtopicID: c.subtopic})
			must(l.b, err)
			counts[c.subtopic] = history.Trend.AttemptCount
		}
	}
	return counts
}
