package screen

import (
	"context"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"golang.org/x/term"

	"github.com/coach/coach/cli/ui"
)

// Secret reads a line from the terminal without showing it. Ctrl-C is
// [context.Canceled]. It is a question and no screen, so Bubble Tea runs without
// its renderer, which would query the terminal.
func Secret(ctx context.Context, streams *ui.Streams, prompt string) (string, error) {
	in, ok := streams.In.(*os.File)
	if !ok {
		return "", errNoTerminal
	}
	fd := int(in.Fd())
	cooked, err := term.MakeRaw(fd) // echo is off before the prompt appears
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(fd, cooked) }() // it fails only if the terminal is gone
	fmt.Fprint(streams.Err, prompt)
	defer fmt.Fprint(streams.Err, "\r\n")

	model := &secret{input: textinput.New()}
	model.input.Focus()
	_, err = tea.NewProgram(model,
		tea.WithContext(ctx), tea.WithInput(&lineReader{in: in}), tea.WithOutput(io.Discard),
		tea.WithoutRenderer(), tea.WithoutSignalHandler(),
	).Run()
	switch {
	case model.entered:
		return model.input.Value(), nil
	case err != nil && ctx.Err() == nil:
		return "", err
	}
	return "", context.Canceled
}

type secret struct {
	input   textinput.Model
	entered bool
}

func (s *secret) Init() tea.Cmd { return nil }

func (s *secret) View() tea.View { return tea.View{} }

func (s *secret) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch name := KeyName(msg); {
	case name == "enter", name == "ctrl+j":
		s.entered = true
		return s, tea.Quit
	case name == "ctrl+c", name == "ctrl+d" && s.input.Value() == "":
		return s, tea.Quit
	}
	s.input, _ = s.input.Update(msg)
	return s, nil
}

// A lineReader ends with the line, which leaves the next one for the next prompt.
type lineReader struct {
	in    io.Reader
	ended bool
}

// Read returns one whole character, since Bubble Tea gives up on part of one after a moment.
func (r *lineReader) Read(p []byte) (n int, err error) {
	if r.ended {
		return 0, io.EOF
	}
	for err == nil && !utf8.FullRune(p[:n]) {
		var read int
		read, err = r.in.Read(p[n : n+1])
		n += read
	}
	r.ended = n == 1 && (p[0] == '\r' || p[0] == '\n')
	return n, err
}
