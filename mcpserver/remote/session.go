package remote

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// The protocols before 2026-07-28 have sessions. Their clients seldom close one,
// and fail for good if the server has lost it. So a session here is only a
// cache: its id says all that is needed to open it again (see sessionID).
const (
	sessionTimeout   = time.Hour // longer than callTimeout, so it ends no call
	maxOwnerSessions = 32
	maxSessions      = 2000

	sessionHeader = "Mcp-Session-Id"
	versionHeader = "Mcp-Protocol-Version"
)

// sessions are those that are in memory.
type sessions struct {
	mu   sync.Mutex
	held map[sessionKey]*session
}

// A sessionKey has the role's server in it, so a session that was opened for
// writing gives a token that reads nothing more.
type sessionKey struct {
	server *mcp.Server
	id     string
}

type session struct {
	owner     string
	transport *mcp.StreamableServerTransport
	sdk       *mcp.ServerSession
	expiry    *time.Timer
	lastUse   time.Time
	requests  int  // under way
	ended     bool // by its client
}

var errSessionEnded = errors.New("the session has ended")

func newSessions() *sessions { return &sessions{held: map[sessionKey]*session{}} }

// serve answers a request of the older protocols.
func (s *sessions) serve(server *mcp.Server, w http.ResponseWriter, r *http.Request, body []byte) {
	version := r.Header.Get(versionHeader)
	if version != "" && !slices.Contains(mcp.SupportedProtocolVersions(), version) {
		refuse(w, r, http.StatusBadRequest, "This server does not know that version of the protocol.")
		return
	}
	id, state, ok := sessionOf(w, r, body)
	if !ok {
		return
	}
	open, err := s.enter(sessionKey{server, id}, noteOf(r).owner, state)
	if err != nil {
		refuse(w, r, http.StatusNotFound, "That session has ended. Initialize a new one.")
		return
	}
	defer s.leave(open)
	if r.Method == http.MethodDelete {
		s.end(open)
		w.WriteHeader(http.StatusNoContent)
		return
	}
	open.transport.ServeHTTP(w, r)
}

// sessionOf returns the id of a request's session, and the state in which to
// open it if it is not in memory. If it returns false, it has answered.
func sessionOf(w http.ResponseWriter, r *http.Request, body []byte) (id string, state *mcp.ServerSessionState, ok bool) {
	owner, given := noteOf(r).owner, r.Header.Get(sessionHeader)
	if given == "" {
		hello, ok := parseInitialize(body)
		if !ok {
			refuse(w, r, http.StatusBadRequest, "A request without a session must be an initialize.")
			return "", nil, false
		}
		return newSessionID(owner, hello).String(), nil, true
	}
	parsed, ok := parseSessionID(given)
	switch {
	case !ok:
		refuse(w, r, http.StatusNotFound, "That is not a session of this server. Initialize a new one.")
	case !parsed.belongsTo(owner):
		refuse(w, r, http.StatusForbidden, "That session is another user's.")
	default:
		return given, parsed.state(), true
	}
	return "", nil, false
}

// enter returns a session, opened if need be, and keeps it in memory until leave.
func (s *sessions) enter(key sessionKey, owner string, state *mcp.ServerSessionState) (*session, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	found := s.held[key]
	if found == nil {
		s.makeRoom(maxOwnerSessions, func(other *session) bool { return other.owner == owner })
		s.makeRoom(maxSessions, func(*session) bool { return true })
		transport := &mcp.StreamableServerTransport{SessionID: key.id}
		sdk, err := key.server.Connect(context.Background(), transport, &mcp.ServerSessionOptions{State: state})
		if err != nil {
			return nil, err
		}
		found = &session{owner: owner, transport: transport, sdk: sdk}
		found.expiry = time.AfterFunc(sessionTimeout, func() { s.expire(key) })
		s.held[key] = found
	}
	if found.ended {
		return nil, errSessionEnded
	}
	found.requests++
	found.lastUse = time.Now()
	found.expiry.Reset(sessionTimeout)
	return found, nil
}

func (s *sessions) leave(open *session) {
	s.mu.Lock()
	defer s.mu.Unlock()
	open.requests--
}

// end closes a session at its client's wish. The entry stays until it expires, so that its id is refused.
func (s *sessions) end(open *session) {
	s.mu.Lock()
	defer s.mu.Unlock()
	open.ended = true
	go open.sdk.Close()
}

func (s *sessions) expire(key sessionKey) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if found := s.held[key]; found != nil && found.requests == 0 {
		s.drop(key)
	}
}

// makeRoom drops the idlest of some sessions, if there are limit of them. s.mu is held.
func (s *sessions) makeRoom(limit int, among func(*session) bool) {
	var idlest *session
	var idlestKey sessionKey
	n := 0
	for key, candidate := range s.held {
		if !among(candidate) {
			continue
		}
		n++
		if candidate.requests == 0 && (idlest == nil || candidate.lastUse.Before(idlest.lastUse)) {
			idlest, idlestKey = candidate, key
		}
	}
	if n >= limit && idlest != nil {
		s.drop(idlestKey)
	}
}

// drop takes a session out of memory. s.mu is held.
func (s *sessions) drop(key sessionKey) {
	dropped := s.held[key]
	delete(s.held, key)
	dropped.expiry.Stop()
	go dropped.sdk.Close() // it waits for the session's calls
}

func (s *sessions) dropAll() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for key := range s.held {
		s.drop(key)
	}
}
