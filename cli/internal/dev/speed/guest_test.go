package speed_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/coach/coach/cli/clitest"
	"github.com/coach/coach/mcpserver/mcptest"
)

// BenchmarkHeavyGuest times other users' calls, and the health check, while one
// guest does their worst within the default limits: 9 MB of Portuguese text, 40
// searches at once, and an upload that stalls. The target is a p99 under 100 ms.
//
//	go test ./cli/internal/dev/speed -run '^$' -bench HeavyGuest -benchtime 1x
func BenchmarkHeavyGuest(b *testing.B) {
	const others, searches = 20, 40
	for range b.N {
		u := clitest.New(b)
		var tokens []string
		for n := range others + 1 {
			tokens = append(tokens, strings.TrimSpace(u.Run("token", "create", "phone", "--user", fmt.Sprint("user", n))))
		}
		endpoint, server := serve(b, u)
		l := load{b: b, endpoint: endpoint, protocol: mcptest.New, client: &http.Client{Transport: &http.Transport{}}}
		l.signIn(tokens)
		const guest = others
		for user := range others { // so that user n has subtopic n+1
			must(b, l.call(0, loadCall{user: user, tool: "add_study_plan", arguments: `"name":"Go","topics":[{"name":"Basics","subtopics":[{"name":"Maps"}]}]`}))
		}
		for part := range 3 {
			must(b, l.call(0, loadCall{user: guest, tool: "add_study_plan", arguments: portuguesePlan(b, part)}))
		}
		stalled := stallUpload(b, endpoint, tokens[guest])

		var searching errgroup.Group
		began := time.Now()
		for n := range searches {
			searching.Go(func() error {
				return l.call(0, loadCall{user: guest, tool: "search_study", arguments: fmt.Sprintf(`"query":"%s ação é"`, portuguese[n%len(portuguese)])})
			})
		}
		busy, done := context.WithCancel(b.Context())
		go func() {
			if err := searching.Wait(); err != nil {
				b.Error(err)
			}
			b.ReportMetric(time.Since(began).Seconds(), "guest-s")
			done()
		}()

		var waits []time.Duration
		for n := 0; n == 0 || busy.Err() == nil; n++ {
			sent := time.Now()
			must(b, l.ordinaryCall(n, n/4%others))
			waits = append(waits, time.Since(sent))
			time.Sleep(min(time.Duration(n)*20*time.Microsecond, 25*time.Millisecond)) // to stay within the rate limit
		}
		slices.Sort(waits)
		b.ReportMetric(float64(len(waits)), "calls-timed")
		b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "p50-ms")
		b.ReportMetric(waits[len(waits)*99/100].Seconds()*1000, "p99-ms")
		b.ReportMetric(0, "ns/op")
		must(b, errors.Join(stalled.Close(), server.Process.Kill()))
		_ = server.Wait() // it reports the kill
	}
}

// ordinaryCall takes turns at a read, a write, a large request and the health check.
func (l *load) ordinaryCall(n, user int) error {
	switch n % 4 {
	case 0:
		return l.call(0, loadCall{user: user, tool: "get_due_subtopics"})
	case 1:
		return l.call(0, loadCall{user: user, tool: "log_attempt", arguments: fmt.Sprintf(`"subtopic_id":%d,"score":4`, user+1)})
	case 2:
		return l.call(0, loadCall{user: user, tool: "list_studies", arguments: strings.Repeat(" ", 100<<10)})
	}
	response, err := l.client.Get(strings.TrimSuffix(l.endpoint, "/mcp") + "/healthz")
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("/healthz: %s", response.Status)
	}
	return nil
}

var portuguese = strings.Fields("a replicação não é síncrona então há divergência após partição e também índices órfãos na transação")

// portuguesePlan returns the arguments of a plan with 3 MB of text.
func portuguesePlan(b *testing.B, part int) string {
	random := rand.New(rand.NewPCG(uint64(part), 1))
	type subtopic struct {
		Name        string `json:"name"`
		Description string `json:"description"`
	}
	subtopics := make([]subtopic, 300)
	for i := range subtopics {
		var text strings.Builder
		for text.Len() < 10_000 {
			text.WriteString(portuguese[random.IntN(len(portuguese))] + " ")
		}
		subtopics[i] = subtopic{fmt.Sprint("Questão ", i), text.String()}
	}
	encoded, err := json.Marshal(subtopics)
	must(b, err)
	return fmt.Sprintf(`"name":"Estudo %d","topics":[{"name":"Tópico","subtopics":%s}]`, part, encoded)
}

// stallUpload sends half of a large request.
func stallUpload(b *testing.B, endpoint, token string) net.Conn {
	address, err := url.Parse(endpoint)
	must(b, err)
	conn, err := net.Dial("tcp", address.Host)
	must(b, err)
	const half = 1 << 20
	_, err = fmt.Fprintf(conn, "POST /mcp HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nMcp-Protocol-Version: %s\r\n"+
		"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%s", address.Host, token, mcptest.New, 2*half, strings.Repeat(" ", half))
	must(b, err)
	return conn
}
