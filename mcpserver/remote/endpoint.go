package remote

import (
	"context"
	"fmt"
	"mime"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/mcpserver"
	"github.com/coach/coach/mcpserver/remote/throttle"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/access"
)

// A role decides which tools a caller has.
type role struct{ local, writes bool }

// An endpoint answers at /mcp.
type endpoint struct {
	*Server
	roles    map[role]roleServer
	bodies   *bodies
	sessions *sessions
}

// A roleServer has one role's tools. The older protocols need a session to show
// a dialog in, and the SDK refuses the newer one where there are sessions.
type roleServer struct {
	sdk         *mcp.Server
	sessionless http.Handler
}

// newEndpoint returns an endpoint whose calls and sessions end with alive.
func (s *Server) newEndpoint(alive context.Context) *endpoint {
	e := &endpoint{Server: s, roles: map[role]roleServer{}, bodies: newBodies(), sessions: newSessions()}
	context.AfterFunc(alive, e.sessions.dropAll)
	shares := newShares()
	for _, r := range []role{{false, false}, {false, true}, {true, false}, {true, true}} {
		sdk := mcpserver.New(s.optionsFor(r))
		sdk.AddReceivingMiddleware(limitTime(alive), shares.take)
		sdk.AddSendingMiddleware(endTurnAtDialog)
		e.roles[r] = roleServer{sdk, mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return sdk }, &mcp.StreamableHTTPOptions{
			DisableLocalhostProtection:   true, // guard.go does this
			Stateless:                    true,
			JSONResponse:                 true, // a dialog is a result in this protocol, so nothing needs a stream
			PropagateRequestCancellation: true, // a client cancels by closing its request
		})}
	}
	return e
}

func (s *Server) optionsFor(r role) mcpserver.Options {
	o := s.options.MCP
	o.Prep = o.Prep.WithQuota(s.options.StorageMiB)
	o.Owner = ownerOf
	o.ReadOnly = o.ReadOnly || !r.writes
	if !r.local {
		o.Interviews = nil // the cadence account is the operator's
	}
	return o
}

func (e *endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	who, ok := e.identify(w, r)
	if !ok {
		return
	}
	noteOf(r).owner = who.Owner
	if !e.admit(w, r, 1) {
		return
	}
	if r.Method == http.MethodGet || r.Method == http.MethodHead { // coach sends nothing unasked, and an open stream would outlive its token
		w.Header().Set("Allow", "POST, DELETE")
		refuse(w, r, http.StatusMethodNotAllowed, "This is an MCP endpoint. Give its address to an assistant.")
		return
	}
	if mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); r.Method == http.MethodPost && mediaType != "application/json" {
		refuse(w, r, http.StatusUnsupportedMediaType, "The Content-Type must be application/json.")
		return
	}
	content, ok := e.bodies.read(w, r)
	if !ok {
		return
	}
	defer content.release()
	if limit := e.options.RateLimit; limit > 0 && content.messages > limit { // no wait would let it in
		refuse(w, r, http.StatusRequestEntityTooLarge, fmt.Sprintf("A batch holds at most %d messages. Send fewer at a time.", limit))
		return
	}
	if !e.admit(w, r, content.messages-1) {
		return
	}

	server := e.roles[role{local: who.Owner == prep.Local, writes: who.Level == access.Write}]
	withOwner(w, r, func(w http.ResponseWriter, r *http.Request) {
		if sessionless(r) {
			server.sessionless.ServeHTTP(untilCancelled{w, r.Context()}, r)
		} else {
			e.sessions.serve(server.sdk, w, r, content.Bytes())
		}
	})
}

// untilCancelled writes nothing for a request that its client has cancelled,
// as protocol 2026-07-28 demands. The SDK may still try to.
type untilCancelled struct {
	http.ResponseWriter
	request context.Context
}

func (w untilCancelled) Write(p []byte) (int, error) {
	if err := w.request.Err(); err != nil {
		return 0, err
	}
	return w.ResponseWriter.Write(p)
}

// Unwrap lets [http.ResponseController] flush event streams.
func (w untilCancelled) Unwrap() http.ResponseWriter { return w.ResponseWriter }

// limitTime ends a call after callTimeout, or with alive. The SDK would wait for
// ever on a dialog whose client has gone.
func limitTime(alive context.Context) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			ctx, cancel := context.WithTimeout(ctx, callTimeout)
			defer cancel()
			unwatch := context.AfterFunc(alive, cancel)
			defer unwatch()
			return next(ctx, method, req)
		}
	}
}

func sessionless(r *http.Request) bool {
	return r.Header.Get(versionHeader) >= mcpserver.FirstWithoutHandshake
}

// withOwner hands the identified owner to the SDK, which attaches it to each
// call. The SDK takes it only from its own middleware, and that wants a header;
// a stand-in also keeps the secret from the handlers.
func withOwner(w http.ResponseWriter, r *http.Request, next http.HandlerFunc) {
	r.Header.Set("Authorization", "Bearer verified")
	verified := func(_ context.Context, _ string, r *http.Request) (*auth.TokenInfo, error) {
		return &auth.TokenInfo{UserID: noteOf(r).owner}, nil
	}
	auth.RequireBearerToken(verified, &auth.RequireBearerTokenOptions{AllowMissingExpiration: true})(next).ServeHTTP(w, r)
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
