package speed_test

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"github.com/coach/coach/cli/clitest"
)

const initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"load","version":"0"}}}`

func must(b testing.TB, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// serve starts the built binary on a free loopback port.
func serve(b testing.TB, u *clitest.User) (endpoint string, server *exec.Cmd) {
	b.Helper()
	server = u.Command("serve", "--http", "127.0.0.1:0")
	log, err := server.StderrPipe()
	must(b, err)
	must(b, server.Start())
	var listening struct{ URL string }
	must(b, json.NewDecoder(log).Decode(&listening))
	go func() { _, _ = io.Copy(io.Discard, log) }()
	return listening.URL, server
}

type reply struct {
	status int
	header http.Header
	body   string
}

// post sends one MCP message. headers are written "Name: value".
func post(ctx context.Context, client *http.Client, url, body string, headers ...string) (reply, error) {
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body))
	if err != nil {
		return reply{}, err
	}
	for _, header := range append([]string{"Content-Type: application/json", "Accept: application/json, text/event-stream"}, headers...) {
		name, value, _ := strings.Cut(header, ": ")
		r.Header.Set(name, value)
	}
	response, err := client.Do(r)
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return reply{response.StatusCode, response.Header, string(text)}, err
}
