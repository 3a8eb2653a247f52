// Package cadencetest is a fake cadence on a loopback socket, for tests.
//
// Start at [Start]. The fake keeps the service's awkward habits: it charges for
// every stream, accepts an answer twice, and can commit a write after replying
// to it. [Server.Fail] and [Server.SetChaos] put faults in front of any route.
package cadencetest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coach/coach/cadence"
)

// Version chooses which cadence the fake is.
type Version string

// The versions that people run.
const (
	Old Version = "old" // the first: a seventh turn to sign off, no tool calls, reusable refresh tokens
	New Version = "new" // the latest: one operation and one open question at a time, single-use refresh tokens
)

// The account that every fake starts with.
const (
	Email    = "ada@example.com"
	Password = "correct horse battery"
)

// Route names one call of the service.
type Route string

// The routes.
const (
	Health    Route = "GET /health"
	Ready     Route = "GET /ready"
	Register  Route = "POST /auth/register"
	Login     Route = "POST /auth/login"
	Refresh   Route = "POST /auth/refresh"
	List      Route = "GET /sessions"
	Create    Route = "POST /sessions"
	Get       Route = "GET /sessions/{id}"
	Stream    Route = "POST /sessions/{id}/stream" // a GET on the old version
	Answer    Route = "POST /sessions/{id}/answers"
	Complete  Route = "POST /sessions/{id}/complete"
	Cost      Route = "GET /sessions/{id}/cost"
	ToolCalls Route = "GET /sessions/{id}/tool-calls"
	Delete    Route = "DELETE /sessions/{id}"
)

// Request is one request that reached the fake, before any fault.
type Request struct {
	Route     Route
	RequestID string
	Peer      string // the client's address, the same for requests on one connection
}

// Server is a running fake.
type Server struct {
	URL     string
	version Version
	handler http.Handler
	spent   atomic.Int64 // nanoseconds in handlers

	mu       sync.Mutex
	accounts accounts
	sessions []*session // oldest first
	script   Script
	lag      time.Duration
	commits  []commit
	requests []Request
	queued   map[Route][]Fault
	chaos    func(Route) Fault
}

// commit is a write that was acknowledged and does not show yet.
type commit struct {
	at    time.Time
	apply func()
}

// Start runs a fake until the test ends.
func Start(t testing.TB, version Version) *Server {
	s := &Server{version: version, accounts: newAccounts(), script: defaultScript(), queued: map[Route][]Fault{}}
	mux := http.NewServeMux()
	for route, handler := range map[Route]http.HandlerFunc{
		Health:    s.locked(s.health),
		Ready:     s.locked(s.ready),
		Register:  s.locked(s.register),
		Login:     s.locked(s.login),
		Refresh:   s.locked(s.refresh),
		List:      s.locked(s.asUser(s.list)),
		Create:    s.locked(s.asUser(s.create)),
		Get:       s.locked(s.onSession(s.get)),
		Stream:    s.stream,
		Answer:    s.locked(s.onSession(s.answer)),
		Complete:  s.locked(s.onSession(s.complete)),
		Cost:      s.locked(s.onSession(s.cost)),
		ToolCalls: s.locked(s.toolCalls),
		Delete:    s.locked(s.onSession(s.delete)),
	} {
		pattern := string(route)
		if route == Stream && version == Old {
			pattern = "GET /sessions/{id}/stream"
		}
		mux.Handle(pattern, s.faulty(route, handler))
	}
	mux.HandleFunc("/sessions/{id}/stream", func(w http.ResponseWriter, _ *http.Request) {
		refuse(w, http.StatusMethodNotAllowed, "Method Not Allowed")
	})
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { refuse(w, http.StatusNotFound, "Not Found") })
	s.handler = mux
	listening := httptest.NewServer(mux)
	t.Cleanup(func() {
		listening.CloseClientConnections()
		listening.Close()
	})
	s.URL = listening.URL
	return s
}

// ServeHTTP lets a test mount the fake elsewhere too, such as below a path prefix.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.handler.ServeHTTP(w, r) }

// Config returns a client's settings for the fake's first account.
func (s *Server) Config() cadence.Config {
	return cadence.Config{URL: s.URL, Email: Email, Password: func() (string, error) { return Password, nil }}
}

// Env returns the same settings as environment variables.
func (s *Server) Env() []string {
	return []string{"CADENCE_API_URL=" + s.URL, "CADENCE_EMAIL=" + Email, "CADENCE_PASSWORD=" + Password}
}

// Requests returns the requests so far to one route, or to all if route is "".
func (s *Server) Requests(route Route) []Request {
	defer s.lock()()
	var found []Request
	for _, r := range s.requests {
		if route == "" || r.Route == route {
			found = append(found, r)
		}
	}
	return found
}

// TimeSpent returns how long the fake has been at work on requests.
func (s *Server) TimeSpent() time.Duration { return time.Duration(s.spent.Load()) }

// SetCommitLag makes each write show only that long after its reply, as it
// does when cadence's database is slow.
func (s *Server) SetCommitLag(lag time.Duration) {
	defer s.lock()()
	s.lag = lag
}

// lock takes the fake's state, brought up to the present, and returns the unlock.
func (s *Server) lock() func() {
	s.mu.Lock()
	for len(s.commits) > 0 && !s.commits[0].at.After(time.Now()) {
		s.commits[0].apply()
		s.commits = s.commits[1:]
	}
	return s.mu.Unlock
}

// commit holds the session until the write shows.
func (s *Server) commit(session *session, apply func()) {
	session.operations++
	s.commits = append(s.commits, commit{time.Now().Add(s.lag), func() {
		session.operations--
		apply()
	}})
}

func (s *Server) locked(handler http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		defer s.lock()()
		handler(w, r)
	}
}

func (s *Server) health(w http.ResponseWriter, _ *http.Request) {
	if s.version == New {
		reply(w, http.StatusOK, map[string]string{"status": "ok", "version": "1.0.0"})
		return
	}
	reply(w, http.StatusOK, cadence.Health{Status: "ok", Version: "1.0.0", Database: "up", Interviewer: s.script.Interviewer})
}

func (s *Server) ready(w http.ResponseWriter, _ *http.Request) {
	if s.version == Old {
		refuse(w, http.StatusNotFound, "Not Found")
		return
	}
	reply(w, http.StatusOK, cadence.Health{Status: "ready", Version: "1.0.0", Database: "up", Interviewer: s.script.Interviewer})
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client may have gone
}

func refuse(w http.ResponseWriter, status int, detail string) {
	reply(w, status, map[string]string{"detail": detail})
}

// reject sends a validation error, which echoes the input as cadence's does.
func reject(w http.ResponseWriter, field, msg string, input any) {
	type problem struct {
		Loc   []string `json:"loc"`
		Msg   string   `json:"msg"`
		Input any      `json:"input"`
	}
	reply(w, http.StatusUnprocessableEntity, map[string][]problem{"detail": {{[]string{"body", field}, msg, input}}})
}

func readBody(w http.ResponseWriter, r *http.Request, body any) bool {
	err := json.NewDecoder(r.Body).Decode(body)
	if err != nil {
		reject(w, "0", "JSON decode error", nil)
	}
	return err == nil
}
