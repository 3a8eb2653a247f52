package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/coach/coach/cadence/cadencetest"
	"github.com/coach/coach/cli/internal/dev/synthetic"
)

// Who is measured.
const (
	coach       = "coach"
	prepPeer    = "Interview Prep MCP"
	cadencePeer = "cadence-mcp"
	floor       = "floor"
)

// A stage is a home folder with copies of one store, and a fake cadence.
type stage struct {
	*bench
	shape    synthetic.Shape
	home     string
	cadence  *cadencetest.Server
	cleanups cleanups
}

// cleanups stands in for the test that the fake expects to end with.
type cleanups struct {
	testing.TB
	pending []func()
}

func (c *cleanups) Cleanup(f func()) { c.pending = append(c.pending, f) }

func (b *bench) newStage(shape synthetic.Shape) (*stage, error) {
	s := &stage{bench: b, shape: shape, home: filepath.Join(b.work, shape.Name)}
	if err := os.Mkdir(s.home, 0o700); err != nil {
		return nil, err
	}
	s.cadence = cadencetest.Start(&s.cleanups, cadencetest.New)
	return s, nil
}

func (s *stage) close() {
	for _, f := range s.cleanups.pending {
		f()
	}
}

func (s *stage) path(name string) string { return filepath.Join(s.home, name) }

// command prepares a process that sees nothing of the user's own set-up. Audit
// logs are on, in their default places under the stage's home.
func (s *stage) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env = append(s.cadence.Env(),
		"PATH="+os.Getenv("PATH"), "HOME="+s.home, "USERPROFILE="+s.home, "TZ=UTC",
		"DBUS_SESSION_BUS_ADDRESS=unix:path="+s.path("no-keychain"),
		"COACH_DB="+s.path("coach.db"),
		"INTERVIEW_PREP_DB_PATH="+s.path("peer.db"), "MCP_DEFAULT_SUBJECT="+synthetic.Owner(0), "RATE_LIMIT_PER_MINUTE=100000000")
	return cmd
}

// server prepares a stdio server's process, or returns nil for a peer that was not given.
func (s *stage) server(who string) *exec.Cmd {
	line := map[string][]string{coach: {s.coach, "serve"}, prepPeer: s.prepPeer, cadencePeer: s.cadencePeer, floor: {s.floor}}[who]
	if len(line) == 0 {
		return nil
	}
	return s.command(line[0], line[1:]...)
}
