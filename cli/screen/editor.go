package screen

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/coach/coach/cli/ui"
)

// RunEditor opens content in the person's editor, as a file of the given name,
// and returns what they save. A model uses [Edit] instead.
func RunEditor(streams *ui.Streams, name, content string) (string, error) {
	dir, err := os.MkdirTemp("", "coach") // private, and takes the editor's backups with it
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		return "", err
	}

	editor := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), defaultEditor)
	cmd := editorCommand(editor, path)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = streams.In, streams.Out, streams.Err
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("the editor %q failed (%w)", editor, err)
	}
	saved, err := os.ReadFile(path)
	return strings.TrimRight(strings.TrimPrefix(string(saved), "\ufeff"), "\r\n"), err
}

// Edit is the command that lends the terminal to [RunEditor]. It ends in [Edited].
func Edit(name, content string) tea.Cmd {
	return func() tea.Msg { return editRequest{name, content} }
}

// Edited is what the person saved in their editor, or why it failed.
type Edited struct {
	Text string
	Err  error
}

// An editRequest goes by way of the root model, which holds back a signal until
// the editor's text has arrived.
type editRequest struct{ name, content string }

func (e editRequest) run(streams *ui.Streams) tea.Cmd {
	var saved string
	edit := func() (err error) {
		saved, err = RunEditor(streams, e.name, e.content)
		return err
	}
	return tea.Exec(offScreen(edit), func(err error) tea.Msg { return Edited{saved, err} })
}

// offScreen is a [tea.ExecCommand] that runs a function while the terminal is in its usual state.
type offScreen func() error

func (f offScreen) Run() error        { return f() }
func (offScreen) SetStdin(io.Reader)  {}
func (offScreen) SetStdout(io.Writer) {}
func (offScreen) SetStderr(io.Writer) {}
