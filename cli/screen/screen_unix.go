//go:build !windows

package screen

import (
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	tea "charm.land/bubbletea/v2"
)

// suspend does what Ctrl-Z does to other programs. With no shell to resume it,
// as under `ssh -t`, a process is not stopped, and [tea.Suspend] would wait for ever.
func suspend() tea.Cmd {
	stop := func() error {
		resumed := make(chan os.Signal, 1)
		signal.Notify(resumed, syscall.SIGCONT)
		defer signal.Stop(resumed)
		if err := syscall.Kill(0, syscall.SIGTSTP); err != nil {
			return err
		}
		select {
		case <-resumed:
		case <-time.After(time.Second):
		}
		return nil
	}
	return tea.Exec(offScreen(stop), nil)
}

const defaultEditor = "vi"

// editorCommand goes through the shell, as git does, since $EDITOR may hold arguments.
// The trap leaves it to the editor what Ctrl-C means.
func editorCommand(editor, path string) *exec.Cmd {
	return exec.Command("/bin/sh", "-c", "trap : INT; "+editor+` "$1"`, "sh", path)
}
