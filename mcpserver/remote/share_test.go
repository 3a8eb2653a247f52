package remote_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/prep"
)

// holdWriter keeps every write waiting until the returned function is called.
func (f *fixture) holdWriter() (release func()) {
	holding, released, done := make(chan struct{}), make(chan struct{}), make(chan error)
	go func() {
		_, err := prep.Write(f.t.Context(), f.Service, func(*prep.Tx) (struct{}, error) {
			close(holding)
			<-released
			return struct{}{}, nil
		})
		done <- err
	}()
	<-holding
	return func() {
		close(released)
		must(f.t, <-done)
	}
}

func TestAGuestsCallsWaitOnlyForEachOther(t *testing.T) {
	f := start(t, nil)
	ada, bob := f.connect(f.user("ada"), mcptest.New, nil), f.connect(f.user("bob"), mcptest.New, nil)
	release := f.holdWriter()
	const calls = 40 // more than any machine's share
	done := make(chan error)
	for range calls {
		go func() {
			_, err := ada.CallTool(t.Context(), &mcp.CallToolParams{Name: "create_study", Arguments: map[string]string{"name": "Go"}})
			done <- err
		}()
	}
	// A read never waits for a writer, so one that hangs is waiting for its turn.
	waits := false
	for deadline := time.Now().Add(10 * time.Second); !waits && time.Now().Before(deadline); {
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		_, err := ada.CallTool(ctx, &mcp.CallToolParams{Name: "list_studies"})
		waits = err != nil
		cancel()
	}
	if !waits {
		t.Error("the guest ran every call at once")
	}
	studies(bob)
	f.expect(http.StatusOK, "GET /healthz", "")
	release()
	for range calls {
		must(t, <-done)
	}
}

func TestAnOpenDialogHoldsNoTurn(t *testing.T) {
	f := start(t, nil)
	token := f.user("ada")
	other := f.connect(token, mcptest.Old, nil)
	meanwhile := make(chan error, 1)
	asks := f.connect(token, mcptest.Old, &mcp.ClientOptions{ElicitationHandler: func(ctx context.Context, _ *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
		defer cancel()
		_, err := other.CallTool(ctx, &mcp.CallToolParams{Name: "list_studies"})
		meanwhile <- err
		return &mcp.ElicitResult{Action: "decline"}, nil
	}})
	asks.Try("delete_my_data", phrase)
	must(t, <-meanwhile)
}

func TestACancelledRequestStopsAndGetsNoReply(t *testing.T) {
	const call = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"create_study","arguments":{"name":"Go"},` +
		`"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}}`
	f := start(t, nil)
	token := f.user("ada")
	release := f.holdWriter()
	conn := f.dial("Mcp-Protocol-Version: 2026-07-28\r\nMcp-Method: tools/call\r\nMcp-Name: create_study\r\n"+as(token), call)
	time.Sleep(50 * time.Millisecond) // for the call to reach the store; an earlier cancellation must work too
	must(t, conn.CloseWrite())        // the server sees its client leave, and the test sees what it still sends
	reply, _ := io.ReadAll(conn)      // this ends while the writer is held, so the call has stopped waiting
	release()
	if strings.Contains(string(reply), "jsonrpc") {
		t.Errorf("it was answered: %s", reply)
	}
	if studies(f.connect(token, mcptest.New, nil)) != 0 {
		t.Error("it was carried out")
	}
}

// dial sends a request on a connection of its own.
func (f *fixture) dial(headers, body string) *net.TCPConn {
	address := strings.TrimPrefix(f.url, "http://")
	conn, err := net.Dial("tcp", address)
	must(f.t, err)
	f.t.Cleanup(func() { _ = conn.Close() })
	must(f.t, conn.SetDeadline(time.Now().Add(time.Minute)))
	_, err = fmt.Fprintf(conn, "POST /mcp HTTP/1.1\r\nHost: %s\r\n%s\r\nContent-Type: application/json\r\nAccept: */*\r\nContent-Length: %d\r\n\r\n%s",
		address, headers, len(body), body)
	must(f.t, err)
	return conn.(*net.TCPConn)
}
