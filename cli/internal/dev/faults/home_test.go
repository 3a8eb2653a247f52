//go:build linux

package faults

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	_ "github.com/coach/coach/cli" // so that a change to the product empties the test cache
	"github.com/coach/coach/cli/clitest"
	"github.com/coach/coach/cli/internal/dev/bench/rpc"
	"github.com/coach/coach/cli/internal/dev/synthetic"
	"github.com/coach/coach/sm2"
)

func TestMain(m *testing.M) { clitest.Main(m) }

func full() bool { return os.Getenv("COACH_TEST_FULL") == "1" }

func count(quick, whole int) int {
	if full() {
		return whole
	}
	return quick
}

// A home is one user's set-up: a database, and the way coach is started.
type home struct {
	*testing.T
	dir, db      string
	baseEnv, env []string
	user         *syscall.Credential
	wrapper      []string // a command that then runs coach
}

func newHome(t *testing.T) *home {
	u := clitest.New(t)
	return &home{T: t, dir: u.Home, db: filepath.Join(u.Home, "data", "coach.db"), baseEnv: u.Env}
}

// filledShape is what fill puts in a database.
var filledShape = synthetic.Typical(60)

func (h *home) fill() *home {
	h.Helper()
	h.must(synthetic.Generate(filledShape, sm2.DayOf(time.Now().UTC().Date())).Fill(h.Context(), h.db))
	return h
}

func (h *home) must(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

func (h *home) read(path string) []byte {
	h.Helper()
	content, err := os.ReadFile(path)
	h.must(err)
	return content
}

func (h *home) command(args ...string) *exec.Cmd {
	line := slices.Concat(h.wrapper, []string{clitest.Binary(h)}, args)
	cmd := exec.CommandContext(h.Context(), line[0], line[1:]...)
	cmd.Env = slices.Concat(h.baseEnv, []string{"COACH_DB=" + h.db}, h.env)
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: h.user}
	return cmd
}

// run runs a command that must succeed.
func (h *home) run(args ...string) {
	h.Helper()
	out, err := h.command(args...).CombinedOutput()
	if err != nil {
		h.Fatalf("coach %s: %v: %s", strings.Join(args, " "), err, out)
	}
}

// refused runs a command that must fail cleanly, with a message that names the cause.
func (h *home) refused(cause string, args ...string) {
	h.Helper()
	var stderr strings.Builder
	cmd := h.command(args...)
	cmd.Stderr = &stderr
	stdout, _ := cmd.Output()
	if code := cmd.ProcessState.ExitCode(); code != 1 || len(stdout) > 0 || !strings.Contains(stderr.String(), cause) {
		h.Errorf("coach %s: exit %d, stdout %.200q, stderr %q; want exit 1 and only a message with %q",
			strings.Join(args, " "), code, stdout, stderr.String(), cause)
	}
}

// serve starts a server that is stopped with the test, if not before.
func (h *home) serve() *rpc.Server {
	h.Helper()
	server, err := rpc.Start(h.command("serve"))
	h.must(err)
	h.Cleanup(func() { _ = server.Close() })
	return server
}

func (h *home) call(server *rpc.Server, tool string, args rpc.Args) rpc.Result {
	h.Helper()
	result, err := server.Call(tool, args)
	h.must(err)
	return result
}

// attempt returns log_attempt's arguments. The notes identify the write.
func attempt(n int, notes string) rpc.Args {
	return rpc.Args{"subtopic_id": 1 + n%5, "score": 1 + n/5%5, "model_notes": notes}
}
