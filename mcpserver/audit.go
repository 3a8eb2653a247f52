package mcpserver

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/prep/fault"
)

// audited writes one line for each tool call. It is middleware so that it also
// sees calls that reach no handler, and sees both runs of a confirmed one as one.
func (s *server) audited(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		toolCall, ok := req.(*mcp.CallToolRequest)
		if !ok || toolCall.Params == nil {
			return next(ctx, method, req)
		}
		ctx, line := s.Audit.Begin(ctx, toolCall.Params.Name)
		line.Owner = s.owner(toolCall)

		result, err := next(ctx, method, req)
		switch r, _ := result.(*mcp.CallToolResult); {
		case !s.listed[line.Tool]:
			line.Tool = "unknown" // the name is the caller's text
			line.End(fault.New(fault.Invalid, "There is no such tool."))
		case err != nil:
			line.End(err)
		case r.InputRequests == nil: // else the client calls again with the answer
			line.End(r.GetError())
		}
		return result, err
	}
}
