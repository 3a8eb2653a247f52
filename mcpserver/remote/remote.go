// Package remote serves coach over streamable HTTP, to one person or many. TLS
// is left to a proxy or a tunnel.
//
// Start at [Listen]; routes lists what is served. A call to /mcp passes the Host
// and Origin checks (guard.go), authentication (bearer.go) and the rate limit,
// waits for its user's turn (share.go), and reaches a server with just the tools
// that its caller may use (endpoint.go).
package remote

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/coach/coach/mcpserver"
	"github.com/coach/coach/mcpserver/remote/oauth"
	"github.com/coach/coach/mcpserver/remote/oidc"
	"github.com/coach/coach/mcpserver/remote/page"
	"github.com/coach/coach/mcpserver/remote/throttle"
	"github.com/coach/coach/prep/access"
	"github.com/coach/coach/prep/fault"
)

const (
	maxHeaders    = 32 << 10
	headerTimeout = 10 * time.Second
	bodyTimeout   = time.Minute
	idleTimeout   = 3 * time.Minute  // longer than a proxy's, so that it never reuses a connection as we close it
	callTimeout   = 11 * time.Minute // longer than a person has to answer a dialog
	shutdownGrace = 10 * time.Second
)

// Options say where a server listens and whom it lets in.
type Options struct {
	MCP mcpserver.Options // what the local user gets; the others get it without interviews

	Addr           string
	PublicURL      string // may be empty if Addr is on loopback
	AllowedOrigins []string
	Provider       oidc.Config // the audience defaults to the endpoint's URL
	NoAuth         bool

	RateLimit  int // requests a minute for each user; 0 for no limit
	StorageMiB int // for each user but the local one; 0 for no limit
	Contact    string

	Now func() time.Time // the clock by which credentials expire
	Log *slog.Logger
}

// A Server is listening, and answers once [Server.Serve] runs.
type Server struct {
	options  Options
	site     site
	listener net.Listener
	access   *access.Service
	provider *oidc.Provider // nil without one
	requests *throttle.Limiter
}

// Listen checks the options and opens the socket. It refuses to start a server that nobody could sign in to.
func Listen(ctx context.Context, o Options) (*Server, error) {
	site, err := newSite(o)
	if err != nil {
		return nil, err
	}
	s := &Server{options: o, site: site, access: access.New(o.MCP.Prep, o.Now), requests: throttle.New(o.RateLimit)}
	modes, err := s.authModes(ctx)
	if err != nil {
		return nil, err
	}
	if len(modes) == 0 {
		return nil, fault.New(fault.Invalid, "Nobody could sign in: %s has no token.", o.MCP.Prep.DB().Path()).
			Then("Make one with `coach token create NAME`, or set --oidc-issuer.")
	}

	s.listener, err = new(net.ListenConfig).Listen(ctx, "tcp", o.Addr)
	if err != nil {
		return nil, fault.New(fault.Unavailable, "Cannot listen on %s: %v.", o.Addr, cmp.Or(errors.Unwrap(err), err)).
			Then("Choose another address for --http.").Because(err)
	}
	if s.site.origin == nil {
		host, _, _ := net.SplitHostPort(o.Addr)
		_, port, _ := net.SplitHostPort(s.Addr())
		s.site.origin = &url.URL{Scheme: "http", Host: net.JoinHostPort(host, port)}
	}
	if o.Provider.Issuer != "" {
		o.Provider.Audience = cmp.Or(o.Provider.Audience, s.Endpoint())
		s.provider, err = oidc.Discover(ctx, o.Provider, o.Now, o.Log)
		if err != nil {
			_ = s.listener.Close()
			return nil, err
		}
	}
	return s, nil
}

// Addr returns the address that the server listens on.
func (s *Server) Addr() string { return s.listener.Addr().String() }

// Endpoint returns the URL that users enter, which is also the resource that tokens are bound to.
func (s *Server) Endpoint() string { return s.site.origin.String() + endpointPath }

// Serve answers until ctx ends. Then it takes no new request, and gives the
// calls under way a while to finish.
func (s *Server) Serve(ctx context.Context) error {
	log := s.options.Log
	alive, endCalls := context.WithCancel(context.WithoutCancel(ctx))
	defer endCalls()
	server := &http.Server{
		Handler:           s.logRequests(s.site.guard(s.routes(alive))),
		MaxHeaderBytes:    maxHeaders,
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       bodyTimeout,
		WriteTimeout:      callTimeout + bodyTimeout,
		IdleTimeout:       idleTimeout,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelError),
	}
	modes, _ := s.authModes(ctx) // Listen has just read them without error
	log.Info("listening", "addr", s.Addr(), "url", s.Endpoint(), "auth", modes)
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	log.Info("stopping")
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		log.Warn("cancelling the calls still under way")
	}
	return server.Close()
}

// mostAllowed is the level beyond which no token is of use here.
func (s *Server) mostAllowed() access.Level {
	if s.options.MCP.ReadOnly {
		return access.Read
	}
	return access.Write
}

func (s *Server) routes(alive context.Context) http.Handler {
	o, mux := s.options, http.NewServeMux()
	endpoint := s.newEndpoint(alive)
	for _, method := range []string{"POST ", "GET ", "DELETE "} {
		mux.Handle(method+endpointPath, endpoint)
		mux.Handle(method+endpointPath+"/{$}", endpoint)
	}
	mux.HandleFunc("GET /healthz", s.checkHealth)
	if !o.NoAuth {
		mux.HandleFunc("GET "+resourceMetadataPath+endpointPath, s.describeResource)
		mux.HandleFunc("GET "+resourceMetadataPath, s.describeResource)
		oauth.New(s.access, oauth.Config{
			Issuer: s.site.origin, Resource: s.Endpoint(), MostAllowed: s.mostAllowed(), Now: o.Now, Log: o.Log,
		}).Mount(mux)
	}
	mux.HandleFunc("GET /{$}", s.showPage(http.StatusOK, "home"))
	for _, name := range []string{"privacy", "terms", "support"} {
		mux.HandleFunc("GET /"+name, s.showPage(http.StatusOK, name))
	}
	mux.HandleFunc("GET /", s.showPage(http.StatusNotFound, "missing"))
	mux.HandleFunc("POST /", func(w http.ResponseWriter, r *http.Request) {
		refuse(w, r, http.StatusNotFound, "The connector's address must be "+s.Endpoint())
	})
	return mux
}

// showPage serves one of the pages that describe this server as it is configured.
func (s *Server) showPage(status int, name string) http.HandlerFunc {
	o := s.options
	return func(w http.ResponseWriter, r *http.Request) {
		hasTokens, _ := s.access.HasTokens(r.Context()) // the pages must show while the database is failing too
		page.Write(w, status, page.About{
			Name:       name,
			Endpoint:   s.Endpoint(),
			Contact:    o.Contact,
			Open:       o.NoAuth,
			Tokens:     !o.NoAuth && (hasTokens || s.provider == nil),
			Issuer:     o.Provider.Issuer,
			ReadOnly:   o.MCP.ReadOnly,
			Studies:    !o.MCP.NoStudy,
			Cadence:    o.MCP.Interviews != nil,
			Audited:    o.MCP.Audit != nil,
			RateLimit:  o.RateLimit,
			StorageMiB: o.StorageMiB,
		})
	}
}
