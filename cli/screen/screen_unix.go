//go:build !windows

package screen

import (
	"context"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"
)

func (s *Screen) watch() {
	signal.Notify(s.resized, syscall.SIGWINCH)
	signal.Notify(s.ended, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
}

// suspend does what Ctrl-Z would do outside raw mode.
func (s *Screen) suspend() error {
	resumed := make(chan os.Signal, 1)
	signal.Notify(resumed, syscall.SIGCONT)
	defer signal.Stop(resumed)
	s.release()
	if err := syscall.Kill(0, syscall.SIGTSTP); err != nil {
		return err
	}
	select {
	case <-resumed:
	case <-time.After(time.Second): // with no shell to resume it, the process is not stopped
	}
	return s.acquire()
}

const defaultEditor = "vi"

// editorCommand goes through the shell, as git does, since $EDITOR may hold arguments.
func editorCommand(ctx context.Context, editor, path string) *exec.Cmd {
	return exec.CommandContext(ctx, "/bin/sh", "-c", editor+` "$1"`, "sh", path)
}
