// Package mcpserver offers coach's use cases to assistants as MCP tools and
// prompts. It only translates: the rules are in package prep.
//
// Start at [New]; [ServeStdio] runs the result. Each feature's tools are in the
// file named for it, and tool.go shows what happens around every call.
package mcpserver

import (
	"context"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/audit"
	"github.com/coach/coach/prep/interview/relay"
)

// Options say what a server offers, and to whom.
type Options struct {
	Version    string
	Prep       *prep.Service
	Interviews *relay.Service // nil: cadence's tools are not listed
	Audit      *audit.Log
	NoStudy    bool // leave out the study tools
	ReadOnly   bool // leave out every tool that writes

	// Owner names the owner that a request acts as, from its verified token.
	// If it is nil, all act as Prep's.
	Owner func(mcp.Request) string
}

type server struct {
	Options
	listed  map[string]bool // tool names
	dialogs dialogs
	recent  recentCalls
}

// New returns a server with the tools and prompts that the options allow.
func New(o Options) *mcp.Server {
	s := &server{Options: o, listed: map[string]bool{}}

	capabilities := &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}, Prompts: &mcp.PromptCapabilities{}}
	if !o.NoStudy {
		declareView(capabilities)
	}
	sdk := mcp.NewServer(&mcp.Implementation{Name: "coach", Title: "Interview coach", Version: o.Version}, &mcp.ServerOptions{
		Instructions: s.instructions(),
		Capabilities: capabilities,
		// By default a shared cache could show one caller's tools to another.
		SetCacheable: func(_ context.Context, _ mcp.Request, c *mcp.Cacheable) { c.CacheScope = "private" },
	})
	if !o.NoStudy {
		addView(sdk)
	}
	for _, t := range s.tools() {
		if !o.ReadOnly || t.effect&writes == 0 {
			sdk.AddTool(t.definition(), s.handler(t))
			s.listed[t.name] = true
		}
	}
	for _, p := range s.prompts() {
		sdk.AddPrompt(p.definition(), s.promptHandler(p))
	}
	sdk.AddReceivingMiddleware(lean, clampInitialize, s.audited)
	return sdk
}

func (s *server) tools() (tools []tool) {
	if !s.NoStudy {
		tools = slices.Concat(progressTools(), viewTools(s.ReadOnly), queueTools(), attemptTools(), interviewTools(),
			studyTools(), treeTools(), exportTools(), accountTools())
	}
	tools = append(tools, archiveTools(s.Interviews)...)
	if s.Interviews != nil {
		tools = append(tools, relayTools(s.Interviews)...)
	}
	return tools
}

// The protocol generations. Only the older one has a handshake.
const (
	LastWithHandshake     = "2025-11-25"
	FirstWithoutHandshake = "2026-07-28"
)

// clampInitialize keeps a client that shakes hands on the older generation.
// The SDK would agree to that and yet send it results in the newer form.
func clampInitialize(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if params, ok := req.GetParams().(*mcp.InitializeParams); ok && params != nil && params.ProtocolVersion >= FirstWithoutHandshake {
			params.ProtocolVersion = LastWithHandshake
		}
		return next(ctx, method, req)
	}
}
