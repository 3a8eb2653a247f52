package remote

import (
	"context"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Clients of the older protocol seldom close their sessions. One that finds its
// session gone opens another, so the one unused for longest makes way.
const (
	sessionTimeout   = time.Hour
	maxOwnerSessions = 32
	maxSessions      = 2000
)

// sessions bounds how many sessions are open, and how long their calls run.
type sessions struct {
	alive context.Context
	stop  context.CancelFunc

	mu   sync.Mutex
	open map[*mcp.ServerSession]*session
	uses uint64
}

type session struct {
	owner   string
	lastUse uint64
}

func newSessions() *sessions {
	alive, stop := context.WithCancel(context.Background())
	return &sessions{alive: alive, stop: stop, open: map[*mcp.ServerSession]*session{}}
}

// track is middleware that sees every message.
func (s *sessions) track(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		if ss := req.GetSession().(*mcp.ServerSession); ss.ID() != "" {
			s.use(ss, req, method == "initialize")
		}
		// The SDK would wait for ever on a dialog whose client has gone.
		ctx, cancel := context.WithTimeout(ctx, callTimeout)
		defer cancel()
		defer context.AfterFunc(s.alive, cancel)()
		return next(ctx, method, req)
	}
}

func (s *sessions) use(ss *mcp.ServerSession, req mcp.Request, opening bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.uses++
	if known, ok := s.open[ss]; ok {
		known.lastUse = s.uses
		return
	}
	if !opening {
		return
	}
	owner := ownerOf(req)
	s.makeRoom(maxOwnerSessions, func(other *session) bool { return other.owner == owner })
	s.makeRoom(maxSessions, func(*session) bool { return true })
	s.open[ss] = &session{owner: owner, lastUse: s.uses}
	go func() {
		_ = ss.Wait() // however it ends
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.open, ss)
	}()
}

// makeRoom closes the least recently used of some sessions, if there are limit of them. s.mu is held.
func (s *sessions) makeRoom(limit int, among func(*session) bool) {
	var oldest *mcp.ServerSession
	n := 0
	for ss, candidate := range s.open {
		if among(candidate) {
			if n++; oldest == nil || candidate.lastUse < s.open[oldest].lastUse {
				oldest = ss
			}
		}
	}
	if n >= limit {
		s.close(oldest)
	}
}

// close does not wait, as the SDK does, for the session's calls. s.mu is held.
func (s *sessions) close(ss *mcp.ServerSession) {
	delete(s.open, ss)
	go ss.Close()
}

// end cancels every call and closes every session.
func (s *sessions) end() {
	s.stop()
	s.mu.Lock()
	defer s.mu.Unlock()
	for ss := range s.open {
		s.close(ss)
	}
}
