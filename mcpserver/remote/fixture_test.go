package remote_test

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cadence/cadencetest"
	"github.com/coach/coach/cli/clitest"
	"github.com/coach/coach/mcpserver"
	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/mcpserver/remote"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/access"
	"github.com/coach/coach/prep/audit"
	"github.com/coach/coach/prep/interview/relay"
	"github.com/coach/coach/prep/preptest"
)

func TestMain(m *testing.M) { clitest.Main(m) }

// A fixture is a running server with a cadence account, and a token of the local user.
type fixture struct {
	*preptest.Store
	t     *testing.T
	url   string // where it really listens
	local string
	logs  string // the folder of the server's log and the audit log
	stop  func()

	options remote.Options
}

func start(t *testing.T, configure func(*remote.Options)) *fixture {
	t.Helper()
	f := &fixture{Store: preptest.New(t), t: t, logs: t.TempDir()}
	f.local = f.token(access.NewToken{Name: "phone"})
	log, err := os.Create(filepath.Join(f.logs, "server"))
	must(t, err)
	client, err := cadence.New(cadencetest.Start(t, cadencetest.New).Config())
	must(t, err)
	options := remote.Options{
		MCP:  mcpserver.Options{Prep: f.Service, Interviews: relay.New(f.Service, client), Audit: audit.New(filepath.Join(f.logs, "audit"), os.Stderr)},
		Addr: "127.0.0.1:0", Now: time.Now, Log: slog.New(slog.NewJSONHandler(log, nil)),
	}
	if configure != nil {
		configure(&options)
	}
	f.options = options
	t.Cleanup(func() { must(t, log.Close()) })
	f.serve()
	t.Cleanup(func() { f.stop() })
	return f
}

// restart stops the server, and starts another at the same address.
func (f *fixture) restart() {
	f.stop()
	f.options.Addr = strings.TrimPrefix(f.url, "http://")
	f.serve()
}

func (f *fixture) serve() {
	t := f.t
	server, err := remote.Listen(t.Context(), f.options)
	must(t, err)
	f.url = "http://" + server.Addr()

	ctx, cancel := context.WithCancel(context.Background()) // it outlives the clients, which sign off
	served := make(chan error)
	go func() { served <- server.Serve(ctx) }()
	f.stop = sync.OnceFunc(func() {
		http.DefaultClient.CloseIdleConnections()
		cancel()
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f *fixture) token(in access.NewToken) string {
	f.t.Helper()
	created, err := access.New(f.Service, time.Now).CreateToken(f.t.Context(), in)
	must(f.t, err)
	return created.Secret
}

func (f *fixture) user(name string) string {
	return f.token(access.NewToken{Name: "phone", User: name})
}

func (f *fixture) log(name string) string {
	f.t.Helper()
	content, err := os.ReadFile(filepath.Join(f.logs, name))
	must(f.t, err)
	return string(content)
}

type bearer string

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(b))
	return http.DefaultTransport.RoundTrip(r)
}

func connect(t testing.TB, endpoint, token, protocol string, options *mcp.ClientOptions) *mcptest.Client {
	t.Helper()
	return mcptest.Over(t, &mcp.StreamableClientTransport{Endpoint: endpoint, HTTPClient: &http.Client{Transport: bearer(token)}}, protocol, options)
}

func (f *fixture) connect(token, protocol string, options *mcp.ClientOptions) *mcptest.Client {
	f.t.Helper()
	return connect(f.t, f.url+"/mcp", token, protocol, options)
}

func studies(c *mcptest.Client) int {
	return mcptest.Call[prep.List[struct{}]](c, "list_studies", `{}`).Total
}

const (
	initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"0"}}}`
	ping       = `{"jsonrpc":"2.0","id":2,"method":"ping"}`
	phrase     = `{"confirmation": "` + prep.WipePhrase + `"}`
)

type reply struct {
	status int
	header http.Header
	body   string
}

// request sends one request. headers are written "Name: value".
func request(ctx context.Context, client *http.Client, method, url, body string, headers ...string) (reply, error) {
	r, err := http.NewRequestWithContext(ctx, method, url, strings.NewReader(body))
	if err != nil {
		return reply{}, err
	}
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Accept", "application/json, text/event-stream")
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		r.Header.Set(name, value)
	}
	r.Host = r.Header.Get("Host")
	resp, err := client.Do(r)
	if err != nil {
		return reply{}, err
	}
	defer resp.Body.Close()
	var received strings.Builder
	_, err = io.Copy(&received, resp.Body)
	return reply{resp.StatusCode, resp.Header, received.String()}, err
}

// expect sends a request, given as "METHOD /path", and checks its status.
func (f *fixture) expect(status int, route, body string, headers ...string) reply {
	f.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	got, err := request(f.t.Context(), http.DefaultClient, method, f.url+path, body, headers...)
	must(f.t, err)
	if got.status != status {
		f.t.Errorf("%s with %.80q: status %d, want %d: %.200s", route, headers, got.status, status, got.body)
	}
	return got
}

func as(token string) string { return "Authorization: Bearer " + token }

// openSession returns the header that names a new session.
func (f *fixture) openSession(token string) string {
	f.t.Helper()
	return "Mcp-Session-Id: " + f.expect(http.StatusOK, "POST /mcp", initialize, as(token)).header.Get("Mcp-Session-Id")
}

func contains(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from: %s", want, text)
		}
	}
}
