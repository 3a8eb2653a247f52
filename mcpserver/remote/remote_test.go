package remote_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coach/coach/cli/clitest"
	"github.com/coach/coach/mcpserver"
	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/mcpserver/remote"
	"github.com/coach/coach/mcpserver/remote/oidc"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/preptest"
)

// The store has no token, so none of these can get as far as opening a socket.
func TestRefusesToStart(t *testing.T) {
	const loopback = "127.0.0.1:0"
	store := preptest.New(t)
	for _, c := range []struct {
		options remote.Options
		want    string
	}{
		{remote.Options{Addr: loopback}, "coach token create"},
		{remote.Options{Addr: "8080"}, "a host and a port"},
		{remote.Options{Addr: "localhost:99999"}, "a host and a port"},
		{remote.Options{Addr: ":8080"}, "--public-url"},
		{remote.Options{Addr: loopback, PublicURL: "http://coach.example"}, "https"},
		{remote.Options{Addr: loopback, PublicURL: "coach.example"}, "https"},
		{remote.Options{Addr: loopback, PublicURL: "https://coach.example/coach"}, "Give only https://coach.example."},
		{remote.Options{Addr: loopback, AllowedOrigins: []string{"*"}}, "https"},
		{remote.Options{Addr: loopback, RateLimit: -1}, "negative"},
		{remote.Options{Addr: loopback, Provider: oidc.Config{LocalSubject: "me"}}, "--oidc-issuer"},
		{remote.Options{Addr: "192.0.2.1:8080", NoAuth: true}, "needs a loopback address"},
		{remote.Options{Addr: loopback, NoAuth: true, PublicURL: "https://coach.example"}, "cannot go with --public-url"},
	} {
		c.options.MCP, c.options.Now, c.options.Log = mcpserver.Options{Prep: store.Service}, time.Now, slog.Default()
		if _, err := remote.Listen(t.Context(), c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: %v, want %q", c.options, err, c.want)
		}
	}
}

func TestHealth(t *testing.T) {
	f := start(t, nil)
	contains(t, f.expect(http.StatusOK, "GET /healthz", "").body, `{"status":"ok","database":"ok","auth":["token","oauth"]}`)
	must(t, f.Close())
	contains(t, f.expect(http.StatusServiceUnavailable, "GET /healthz", "").body, `"database":"unreadable"`)
	f.expect(http.StatusServiceUnavailable, "POST /mcp", initialize, as(f.local))
}

func TestLogNamesOwnersAndHoldsNoSecrets(t *testing.T) {
	f := start(t, nil)
	ada := f.user("ada")
	mcptest.Call[prep.Entry](f.connect(ada, mcptest.New, nil), "create_study", `{"name": "Private words"}`)
	f.expect(http.StatusUnauthorized, "POST /mcp?access_token="+ada, initialize)
	f.expect(http.StatusUnauthorized, "POST /mcp", initialize, as(ada+"0"))
	f.expect(http.StatusNotFound, "GET /"+ada, "")
	f.expect(http.StatusBadRequest, "GET /authorize?client_id="+ada, "")
	f.expect(http.StatusUnauthorized, "POST /token", "grant_type=refresh_token&refresh_token="+ada, "Content-Type: application/x-www-form-urlencoded")
	f.stop()

	contains(t, f.log("server"), `"route":"POST /mcp","status":200`, `"owner":"ada"`, `"reason":"The token is unknown`)
	contains(t, f.log("audit"), `"tool":"create_study","owner":"ada"`)
	for line := range strings.Lines(f.log("server") + f.log("audit")) {
		if !json.Valid([]byte(line)) || strings.Contains(line, ada) || strings.Contains(line, "Private") {
			t.Errorf("logged %s", line)
		}
	}
}

func TestShutdownFinishesARequestUnderWay(t *testing.T) {
	f := start(t, nil)
	address := strings.TrimPrefix(f.url, "http://")
	conn, err := net.Dial("tcp", address)
	must(t, err)
	defer conn.Close()
	fmt.Fprintf(conn, "POST /mcp HTTP/1.1\r\nHost: %s\r\n%s\r\nContent-Type: application/json\r\nAccept: */*\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n",
		address, as(f.local), len(initialize))
	replies := bufio.NewReader(conn)
	_, err = replies.Peek(1) // the handler has asked for the body
	must(t, err)

	go f.stop()
	for !strings.Contains(f.log("server"), "stopping") {
		time.Sleep(time.Millisecond)
	}
	fmt.Fprint(conn, initialize)
	answer, err := io.ReadAll(replies)
	must(t, err)
	contains(t, string(answer), "200 OK", `"serverInfo"`)
}

// serve runs the built binary, and returns its endpoint.
func serve(t testing.TB, u *clitest.User) (endpoint string, server *exec.Cmd) {
	t.Helper()
	server = u.Command("serve", "--http", "127.0.0.1:0")
	log, err := server.StderrPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // the test's end kills it
	var listening struct{ URL string }
	must(t, json.NewDecoder(log).Decode(&listening))
	go func() { _, _ = io.Copy(io.Discard, log) }()
	return listening.URL, server
}

func TestThePhoneAndTheTerminalShareOneHistory(t *testing.T) {
	u := clitest.New(t)
	if r := u.Try("", "serve", "--http", "127.0.0.1:0"); r.Code != 1 || !strings.Contains(r.Stderr, "coach token create") {
		t.Errorf("with no token: %+v", r)
	}
	if r := u.Try("", "serve", "--public-url", "https://coach.example"); r.Code != 2 || !strings.Contains(r.Stderr, "needs --http") {
		t.Errorf("without --http: %+v", r)
	}
	token := strings.TrimSuffix(u.Run("token", "create", "phone"), "\n")
	if list := u.Run("token", "list"); !strings.HasPrefix(list, "1\tphone\tlocal\t") || strings.Contains(list, token) {
		t.Errorf("token list printed %q", list)
	}
	u.Run("prep", "add", "Backend", "Databases", "MVCC")

	endpoint, server := serve(t, u)
	phone := connect(t, endpoint, token, mcptest.Old, nil)
	mcptest.Call[prep.Logged](phone, "log_attempt", `{"subtopic_id": 1, "score": 4, "model_notes": "Said on the train"}`)
	contains(t, u.Run("prep", "history", "MVCC"), "Said on the train")

	u.Run("token", "revoke", "phone")
	if _, err := phone.ListTools(t.Context(), nil); err == nil || !strings.Contains(err.Error(), "Unauthorized") {
		t.Errorf("after revoking: %v", err)
	}
	if runtime.GOOS != "windows" {
		must(t, server.Process.Signal(syscall.SIGTERM))
		must(t, server.Wait())
	}
}
