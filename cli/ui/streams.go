// Package ui is how commands meet a terminal: the standard streams, colour,
// tables, wrapping and yes/no questions. Start at [Streams].
//
// A terminal gets headers, alignment and colour; a pipe gets plain, exact columns.
package ui

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/coach/coach/prep/text"
)

// Streams are a command's standard streams and what is known about them.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer

	InTerminal, OutTerminal, ErrTerminal bool
	Color                                bool
}

// System returns the process's own streams. It sends the terminal no query.
func System() *Streams {
	s := &Streams{
		In: os.Stdin, Out: os.Stdout, Err: os.Stderr,
		InTerminal:  term.IsTerminal(int(os.Stdin.Fd())),
		OutTerminal: term.IsTerminal(int(os.Stdout.Fd())),
		ErrTerminal: term.IsTerminal(int(os.Stderr.Fd())),
	}
	s.Color = s.OutTerminal && enableEscapes(os.Stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return s
}

// Width returns the terminal's width in cells, or 80 if there is none.
func (s *Streams) Width() int { return widthOf(s.Out) }

func widthOf(w io.Writer) int {
	if f, ok := w.(*os.File); ok {
		if width, _, err := term.GetSize(int(f.Fd())); err == nil && width > 0 {
			return width
		}
	}
	return 80
}

// Say prints one sentence that may hold users' text, wrapped on a terminal.
func (s *Streams) Say(sentence string) {
	fmt.Fprintln(s.Out, s.fit(sentence))
}

// Tell prints a sentence that stands in place of a table's rows. In a pipe it
// goes to stderr, so that stdout holds rows only.
func (s *Streams) Tell(sentence string) { s.remark(Plain, sentence) }

// Note is [Streams.Tell] for a remark beside the data, which it dims.
func (s *Streams) Note(sentence string) { s.remark(Dim, sentence) }

// GiveBack prints what a person typed and could not be saved, if anything, under
// a sentence that says why. It is not wrapped, so that it can be copied.
func (s *Streams) GiveBack(why, typed string) {
	if typed != "" {
		s.Note(why)
		fmt.Fprintf(s.Out, "%s\n\n", text.Safe(typed))
	}
}

func (s *Streams) remark(style Style, sentence string) {
	if s.OutTerminal {
		fmt.Fprintln(s.Out, s.Paint(style, s.fit(sentence)))
		return
	}
	fmt.Fprintln(s.Err, text.Line(sentence))
}

func (s *Streams) fit(sentence string) string {
	if !s.OutTerminal {
		return text.Line(sentence)
	}
	return strings.Join(Wrap(text.Line(sentence), s.Width()), "\n")
}

// Ask prints a prompt on stderr and returns the next line typed, trimmed.
func (s *Streams) Ask(ctx context.Context, prompt string) (string, error) {
	fmt.Fprint(s.Err, text.Safe(prompt))
	typed := make(chan string, 1)
	go func() { // a read cannot be interrupted, and Ctrl-C must end the wait
		line, _ := bufio.NewReader(s.In).ReadString('\n')
		typed <- line
	}()
	select {
	case line := <-typed:
		return strings.TrimSpace(line), nil
	case <-ctx.Done():
		fmt.Fprintln(s.Err)
		return "", ctx.Err()
	}
}

// Confirm asks a question whose default answer is no.
func (s *Streams) Confirm(ctx context.Context, question string) (bool, error) {
	const typed = len(" yes")
	lines := Wrap(text.Safe(question)+" [y/N]", widthOf(s.Err)-typed)
	answer, err := s.Ask(ctx, strings.Join(lines, "\n")+" ")
	return strings.EqualFold(answer, "y") || strings.EqualFold(answer, "yes"), err
}
