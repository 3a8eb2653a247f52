package remote

import (
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestSessionsInMemoryAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, server := newSessions(), mcp.NewServer(&mcp.Implementation{Name: "test"}, nil)
		defer s.dropAll()
		enter := func(owner, id string) *session {
			time.Sleep(time.Second)
			open, err := s.enter(sessionKey{server, id}, owner, nil)
			if err != nil {
				t.Fatal(err)
			}
			return open
		}
		held := func(id string) bool {
			s.mu.Lock()
			defer s.mu.Unlock()
			return s.held[sessionKey{server, id}] != nil
		}
		s.leave(enter("bob", "bob's"))
		enter("ada", "in a call")
		for i := range maxOwnerSessions {
			s.leave(enter("ada", strconv.Itoa(i)))
		}
		if !held("bob's") || !held("in a call") || held("0") || !held("1") {
			t.Errorf("another than the user's idlest made way: %v", s.held)
		}
		time.Sleep(sessionTimeout + time.Second)
		if held("bob's") || held("1") {
			t.Error("sessions are held after an idle hour")
		}
	})
}
