package remote

import (
	"context"
	"fmt"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/mcpserver"
	"github.com/coach/coach/mcpserver/remote/throttle"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/access"
)

// A role decides which tools a caller has. Each role has its own server and its
// own sessions, so a session opened for writing is of no use to a token that reads.
type role struct{ local, writes bool }

func (s *Server) endpoint(sessions *sessions) http.Handler {
	bodies := newBodies()
	transports := map[role]http.Handler{}
	for _, r := range []role{{false, false}, {false, true}, {true, false}, {true, true}} {
		transports[r] = transport(s.serverFor(r, sessions))
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		who, ok := s.identify(w, r)
		if !ok {
			return
		}
		noteOf(r).owner = who.Owner
		if !s.admit(w, r, 1) {
			return
		}
		if r.Method == http.MethodGet { // coach sends nothing unasked, and an open stream would outlive its token
			w.Header().Set("Allow", "POST, DELETE")
			refuse(w, r, http.StatusMethodNotAllowed, "This is an MCP endpoint. Give its address to an assistant.")
			return
		}
		messages, done := bodies.read(w, r)
		defer done()
		if limit := s.options.RateLimit; limit > 0 && messages > limit { // no wait would let it in
			refuse(w, r, http.StatusRequestEntityTooLarge, fmt.Sprintf("A batch holds at most %d messages. Send fewer at a time.", limit))
		} else if messages > 0 && s.admit(w, r, messages-1) {
			transports[role{who.Owner == prep.Local, who.Level == access.Write}].ServeHTTP(w, r)
		}
	})
}

func (s *Server) serverFor(r role, sessions *sessions) *mcp.Server {
	o := s.options.MCP
	o.Prep = o.Prep.WithQuota(s.options.StorageMiB)
	o.Owner = func(req *mcp.CallToolRequest) string { return ownerOf(req) }
	o.ReadOnly = o.ReadOnly || !r.writes
	if !r.local {
		o.Interviews = nil // the cadence account is the operator's
	}
	server := mcpserver.New(o)
	server.AddReceivingMiddleware(sessions.track, privateListings)
	return server
}

// privateListings keeps a shared cache from showing one role's tools to another. The SDK's default is public.
func privateListings(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, req)
		if err != nil {
			return result, err
		}
		switch listing := result.(type) {
		case *mcp.DiscoverResult:
			listing.CacheScope = "private"
		case *mcp.ListToolsResult:
			listing.CacheScope = "private"
		case *mcp.ListPromptsResult:
			listing.CacheScope = "private"
		}
		return result, nil
	}
}

// transport serves both protocol generations. The older one needs a session to
// show a dialog in, and the SDK refuses the newer one where there are sessions.
func transport(server *mcp.Server) http.Handler {
	get := func(*http.Request) *mcp.Server { return server }
	older := mcp.NewStreamableHTTPHandler(get, &mcp.StreamableHTTPOptions{
		DisableLocalhostProtection: true, SessionTimeout: sessionTimeout,
	})
	newer := mcp.NewStreamableHTTPHandler(get, &mcp.StreamableHTTPOptions{
		DisableLocalhostProtection: true, Stateless: true, PropagateRequestCancellation: true,
	})
	return withOwner(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if sessionless(r) {
			newer.ServeHTTP(w, r)
		} else {
			older.ServeHTTP(w, r)
		}
	}))
}

func sessionless(r *http.Request) bool { return r.Header.Get("Mcp-Protocol-Version") >= "2026-07-28" }

// withOwner hands the identified owner to the SDK, which binds a session to it
// and attaches it to each call. The SDK takes it only from its own middleware,
// and that wants a header; a stand-in also keeps the secret from the handlers.
func withOwner(next http.Handler) http.Handler {
	next = auth.RequireBearerToken(func(_ context.Context, _ string, r *http.Request) (*auth.TokenInfo, error) {
		return &auth.TokenInfo{UserID: noteOf(r).owner}, nil
	}, &auth.RequireBearerTokenOptions{AllowMissingExpiration: true})(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("Authorization", "Bearer verified")
		next.ServeHTTP(w, r)
	})
}

func ownerOf(req mcp.Request) string { return req.GetExtra().TokenInfo.UserID }

// admit counts n messages against the caller's rate limit. If it returns false, it has answered.
func (s *Server) admit(w http.ResponseWriter, r *http.Request, n int) bool {
	if s.options.RateLimit == 0 || n == 0 {
		return true
	}
	wait := s.requests.Take(noteOf(r).owner, n, s.options.Now())
	if wait > 0 {
		seconds := throttle.RetryAfter(w.Header(), wait)
		refuse(w, r, http.StatusTooManyRequests, fmt.Sprintf("That is over the limit of %d requests a minute. Try again in %d s.", s.options.RateLimit, seconds))
	}
	return wait == 0
}
