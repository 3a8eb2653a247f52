package screen

import (
	"os/exec"
	"syscall"

	tea "charm.land/bubbletea/v2"
)

// suspend does nothing, since Windows has no job control.
func suspend() tea.Cmd { return nil }

const defaultEditor = "notepad"

// editorCommand goes through the shell, since %EDITOR% may hold arguments.
func editorCommand(editor, path string) *exec.Cmd {
	cmd := exec.Command("cmd")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /s /c "` + editor + ` "` + path + `""`}
	return cmd
}
