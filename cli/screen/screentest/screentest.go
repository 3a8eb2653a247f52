//go:build linux || darwin

// Package screentest runs a program in a real pseudo-terminal and reads its
// window through a terminal emulator. Start at [Start].
package screentest

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"charm.land/cvt"
	"github.com/creack/pty"
	"golang.org/x/term"
)

const patience = 30 * time.Second

// A Terminal is a running program and its window. It answers queries as a real one does.
type Terminal struct {
	t      *testing.T
	cmd    *exec.Cmd
	pty    *os.File
	modes  *term.State // before the program ran
	exited chan struct{}
	read   chan struct{} // closed once all output is in

	mu     sync.Mutex
	window *cvt.Emulator
	raw    strings.Builder
}

// Start runs cmd with a new terminal as each stream that is not yet set.
func Start(t *testing.T, cmd *exec.Cmd, width, height int) *Terminal {
	t.Helper()
	master, tty, err := pty.Open()
	if err != nil {
		t.Skipf("no pseudo-terminal: %v", err)
	}
	defer tty.Close()
	w := &Terminal{t: t, cmd: cmd, pty: master, window: cvt.NewEmulator(width, height), exited: make(chan struct{}), read: make(chan struct{})}
	w.Resize(width, height)
	w.modes, err = term.GetState(int(master.Fd()))
	w.must(err)

	if cmd.Stdin == nil {
		cmd.Stdin = tty
	}
	if cmd.Stdout == nil {
		cmd.Stdout = tty
	}
	cmd.Stderr = tty
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 2}
	w.must(cmd.Start())
	go func() { _, _ = io.Copy(master, w.window) }() // its replies to queries
	go func() { _, _ = io.Copy(display{w}, master); close(w.read) }()
	go func() { _ = cmd.Wait(); close(w.exited) }()
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		<-w.exited
		_ = master.Close()
	})
	return w
}

type display struct{ *Terminal }

func (d display) Write(p []byte) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.raw.Write(p)
	return d.window.Write(p)
}

// Type sends keys.
func (w *Terminal) Type(keys string) {
	w.t.Helper()
	_, err := w.pty.WriteString(keys)
	w.must(err)
}

// Paste sends text as a terminal pastes it.
func (w *Terminal) Paste(text string) {
	w.t.Helper()
	w.Type("\x1b[200~" + strings.ReplaceAll(text, "\n", "\r") + "\x1b[201~")
}

// Resize changes the window.
func (w *Terminal) Resize(width, height int) {
	w.t.Helper()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.window.Resize(width, height)
	w.must(pty.Setsize(w.pty, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}))
}

// Signal sends the program a signal.
func (w *Terminal) Signal(signal os.Signal) {
	w.t.Helper()
	w.must(w.cmd.Process.Signal(signal))
}

// HangUp closes the window, and waits for the program to end.
func (w *Terminal) HangUp() {
	w.t.Helper()
	w.Signal(syscall.SIGHUP) // as the shell passes it on
	w.must(w.pty.Close())
	select {
	case <-w.exited:
	case <-time.After(patience):
		w.fail("the program is still running")
	}
}

// Text returns what the window shows.
func (w *Terminal) Text() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.window.String()
}

// Raw returns every byte that the program has written.
func (w *Terminal) Raw() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.raw.String()
}

// Shows reports whether the window has the phrase, however it is spaced or wrapped.
func (w *Terminal) Shows(phrase string) bool {
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
	return strings.Contains(squeeze(w.Text()), squeeze(phrase))
}

// See waits until the window shows each phrase.
func (w *Terminal) See(phrases ...string) {
	w.t.Helper()
	for _, phrase := range phrases {
		for deadline := time.Now().Add(patience); !w.Shows(phrase); time.Sleep(5 * time.Millisecond) {
			if time.Now().After(deadline) {
				w.fail("the window does not show %q", phrase)
			}
		}
	}
}

// Exit waits for the program to end with the given status, and checks that it
// left the terminal as it found it.
func (w *Terminal) Exit(status int) {
	w.t.Helper()
	for _, done := range []chan struct{}{w.exited, w.read} {
		select {
		case <-done:
		case <-time.After(patience):
			w.fail("the program is still running")
		}
	}
	if got := w.cmd.ProcessState.ExitCode(); got != status {
		w.fail("exit status %d, want %d", got, status)
	}
	if modes, err := term.GetState(int(w.pty.Fd())); err != nil || !reflect.DeepEqual(modes, w.modes) {
		w.fail("the terminal's modes were not restored (%v)", err)
	}
	raw := w.Raw()
	for _, mode := range [][2]string{{"1049h", "1049l"}, {"2004h", "2004l"}, {"25l", "25h"}, {"7l", "7h"}} {
		if strings.LastIndex(raw, "\x1b[?"+mode[0]) > strings.LastIndex(raw, "\x1b[?"+mode[1]) {
			w.fail("mode %s was left on", mode[0])
		}
	}
}

func (w *Terminal) fail(format string, args ...any) {
	w.t.Helper()
	w.t.Fatalf("%s:\n%s", fmt.Sprintf(format, args...), w.Text())
}

func (w *Terminal) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}
