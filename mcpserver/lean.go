package mcpserver

import (
	"context"
	"encoding/json"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// This file saves a tool call two costs of the SDK's way of running it. They are
// a fifth of a list's time, without which lists miss twice the peer's speed.

// A leanResult is a successful [mcp.CallToolResult] without its nested MarshalJSON
// methods, after each of which the encoder checks all of the text again.
type leanResult struct {
	mcp.ResultBase
	Content           [1]textBlock    `json:"content"`
	StructuredContent json.RawMessage `json:"structuredContent"`
	ResultType        string          `json:"resultType,omitempty"`
}

type textBlock struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// lean must be the outermost middleware, since the others expect the SDK's own result.
func lean(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		toolCall, ok := req.(*mcp.CallToolRequest)
		if !ok {
			return next(ctx, method, req)
		}
		growStack(0)
		result, err := next(ctx, method, req)
		if err != nil {
			return nil, err
		}
		usual := result.(*mcp.CallToolResult)
		object, isSuccess := usual.StructuredContent.(json.RawMessage)
		if !isSuccess {
			return usual, nil
		}
		text := usual.Content[0].(*mcp.TextContent).Text
		out := &leanResult{Meta: usual.Meta, Content: [1]textBlock{{"text", text}}, StructuredContent: object}
		if toolCall.ProtocolVersion() >= FirstWithoutHandshake {
			out.ResultType = "complete"
		}
		return out, nil
	}
}

// growStack gives the call's new goroutine the stack that SQLite will need, in one
// step. Left alone it is doubled several times, and each time all of it is copied.
//
//go:noinline
func growStack(i int) byte {
	var room [20 << 10]byte
	return room[i] // the index keeps the compiler from dropping the array
}
