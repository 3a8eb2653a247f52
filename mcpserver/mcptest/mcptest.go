// Package mcptest talks to a server in tests through the SDK's client, on both
// protocol generations. Start at [EachProtocol] and [Connect].
package mcptest

import (
	"context"
	"encoding/json"
	"io"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/mcpserver"
)

// The protocol generations.
const (
	Old = "2025-11-25"
	New = "2026-07-28"
)

// EachProtocol runs a test once for each generation.
func EachProtocol(t *testing.T, test func(t *testing.T, protocol string)) {
	for _, protocol := range []string{Old, New} {
		t.Run(protocol, func(t *testing.T) { test(t, protocol) })
	}
}

// Client is a connected session.
type Client struct {
	*mcp.ClientSession
	t testing.TB
}

// Connect serves the options over coach's stdio transport, on pipes.
func Connect(t testing.TB, o mcpserver.Options, protocol string, client *mcp.ClientOptions) *Client {
	t.Helper()
	requests, toServer := io.Pipe()
	replies, toClient := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		toClient.CloseWithError(mcpserver.ServeStdio(t.Context(), mcpserver.New(o), requests, toClient))
	}()
	t.Cleanup(func() { <-done })
	return Over(t, &mcp.IOTransport{Reader: replies, Writer: toServer}, protocol, client)
}

// Over connects on any transport, such as a command's or HTTP.
func Over(t testing.TB, transport mcp.Transport, protocol string, client *mcp.ClientOptions) *Client {
	t.Helper()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "0"}, client).
		Connect(t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: protocol})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	if got := session.InitializeResult().ProtocolVersion; got != protocol {
		t.Fatalf("agreed on protocol %s, want %s", got, protocol)
	}
	return &Client{session, t}
}

// Answering returns the options of a client whose person answers every dialog
// alike. The dialogs' messages are added to shown.
func Answering(action string, confirm any, shown *[]string) *mcp.ClientOptions {
	return &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, req *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		*shown = append(*shown, req.Params.Message)
		answer := &mcp.ElicitResult{Action: action}
		if confirm != nil {
			answer.Content = map[string]any{"confirm": confirm}
		}
		return answer, nil
	}}
}

// Try calls a tool with arguments written as JSON, and returns its result, error or not.
func (c *Client) Try(tool, arguments string) *mcp.CallToolResult {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		c.t.Fatalf("%s: %v", tool, err)
	}
	return result
}

// Call calls a tool that must succeed, and decodes its structured result.
func Call[T any](c *Client, tool, arguments string) (out T) {
	c.t.Helper()
	result := c.Try(tool, arguments)
	encoded, _ := json.Marshal(result.StructuredContent)
	if err := json.Unmarshal(encoded, &out); err != nil || result.IsError {
		c.t.Fatalf("%s: %v\n%s", tool, err, Text(result))
	}
	return out
}

// Text returns a result's text rendering.
func Text(result *mcp.CallToolResult) string { return result.Content[0].(*mcp.TextContent).Text }
