package screen

import (
	"context"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"
)

// watch polls the size, because Windows has no signal for a resize.
func (s *Screen) watch() {
	signal.Notify(s.ended, os.Interrupt, syscall.SIGTERM)
	go func() {
		for width, height := s.size(); ; {
			select {
			case <-s.closed:
				return
			case <-time.After(200 * time.Millisecond):
			}
			if w, h := s.size(); w != width || h != height {
				width, height = w, h
				s.Post(func() { s.shown = nil })
			}
		}
	}()
}

func (s *Screen) suspend() error { return nil }

const defaultEditor = "notepad"

// editorCommand goes through the shell, since %EDITOR% may hold arguments.
func editorCommand(ctx context.Context, editor, path string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "cmd")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /s /c "` + editor + ` "` + path + `""`}
	return cmd
}
