// Package clitest runs the built binary in tests, as a user would, with a home
// folder of its own. Call [Main] from TestMain, and start at [New].
package clitest

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

var folder string

// Main runs a package's tests and removes the binary after them.
func Main(m *testing.M) {
	m.Run()
	_ = os.RemoveAll(folder) // it is only a temporary folder
}

var build = sync.OnceValues(func() (path string, err error) {
	folder, err = os.MkdirTemp("", "coach-test-")
	if err != nil {
		return "", err
	}
	path = filepath.Join(folder, "coach")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	if out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", path, "github.com/coach/coach").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return path, os.Chmod(folder, 0o755) // some tests run it as another user
})

// Binary returns the path of coach, built on first use.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// User is someone with a home folder and nothing else. Later entries of Env win.
type User struct {
	Home string
	Env  []string

	t testing.TB
}

// New returns a user who has never run coach, in UTC.
func New(t testing.TB) *User {
	home := t.TempDir()
	env := []string{"TZ=UTC", "PATH=" + os.Getenv("PATH"), "HOME=" + home, "USERPROFILE=" + home, "DBUS_SESSION_BUS_ADDRESS=unix:path=" + filepath.Join(home, "no-bus")}
	for _, kind := range []string{"DATA", "STATE", "CONFIG", "CACHE"} {
		env = append(env, "XDG_"+kind+"_HOME="+filepath.Join(home, strings.ToLower(kind)))
	}
	return &User{Home: home, Env: env, t: t}
}

// Setenv sets a variable for later commands.
func (u *User) Setenv(name, value string) { u.Env = append(u.Env, name+"="+value) }

// DB returns the default database's path.
func (u *User) DB() string { return filepath.Join(u.Home, "data", "coach", "coach.db") }

// AuditLog returns the default audit log's path.
func (u *User) AuditLog() string { return filepath.Join(u.Home, "state", "coach", "audit.jsonl") }

// Command returns a command that is not started yet, to run in the user's home.
func (u *User) Command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(u.t.Context(), Binary(u.t), args...)
	cmd.Env, cmd.Dir = u.Env, u.Home
	return cmd
}

// Result is how a command ended.
type Result struct {
	Stdout, Stderr string
	Code           int
}

// Try runs a command with the given input, whether it succeeds or not.
func (u *User) Try(stdin string, args ...string) Result {
	u.t.Helper()
	var stdout, stderr strings.Builder
	cmd := u.Command(args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		u.t.Fatal(err)
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Run runs a command that must succeed, and returns its stdout.
func (u *User) Run(args ...string) string {
	u.t.Helper()
	r := u.Try("", args...)
	if r.Code != 0 {
		u.t.Fatalf("coach %s: exit %d\n%s%s", strings.Join(args, " "), r.Code, r.Stdout, r.Stderr)
	}
	return r.Stdout
}

// JSON runs a command with --json and decodes what it prints.
func JSON[T any](u *User, args ...string) (result T) {
	u.t.Helper()
	if err := json.Unmarshal([]byte(u.Run(append(args, "--json")...)), &result); err != nil {
		u.t.Fatal(err)
	}
	return result
}
