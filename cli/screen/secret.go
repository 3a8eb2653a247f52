package screen

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/coach/coach/cli/ui"
)

// Secret reads a line from the terminal without showing it. Unlike
// term.ReadPassword it turns echo off before the prompt appears, and on again
// if ctx ends first. Ctrl-C is [context.Canceled].
func Secret(ctx context.Context, streams *ui.Streams, prompt string) (string, error) {
	in, ok := streams.In.(*os.File)
	if !ok {
		return "", errNoTerminal
	}
	fd := int(in.Fd())
	cooked, err := term.MakeRaw(fd)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(fd, cooked) }() // it fails only if the terminal is gone

	typed := make(chan string, 1)
	go func() {
		defer close(typed)
		line, err := term.NewTerminal(lineReader{in, streams.Err}, "").ReadPassword(prompt)
		if err == nil || errors.Is(err, term.ErrPasteIndicator) {
			typed <- line
		}
	}()
	select {
	case line, ok := <-typed:
		if ok {
			return line, nil
		}
	case <-ctx.Done():
	}
	fmt.Fprint(streams.Err, "\r\n")
	return "", context.Canceled
}

// A lineReader reads a byte at a time, which leaves the next line for the next prompt.
type lineReader struct {
	in io.Reader
	io.Writer
}

func (r lineReader) Read(p []byte) (int, error) { return r.in.Read(p[:1]) }
