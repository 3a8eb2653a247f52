// Package screen is the full-window display behind review and practice.
//
// Start at [Show], then [Screen.Next], which draws a [Frame] and waits for a
// [Key]. [Field] edits text and [Pager] scrolls it. The package does no work at
// start-up and, unlike the terminal frameworks, sends the terminal no query.
package screen

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/coach/coach/cli/ui"
)

const (
	// The alternate screen, no automatic wrapping, and bracketed paste.
	enter = "\x1b[?1049h\x1b[?7l\x1b[?2004h"
	leave = "\x1b[?2004l\x1b[?7h\x1b[?1049l" + showCursor

	hideCursor = "\x1b[?25l"
	showCursor = "\x1b[?25h"

	// escapeWait tells the Esc key from the start of a sequence.
	escapeWait = 50 * time.Millisecond
)

var errNoTerminal = errors.New("the standard streams are not a terminal")

// A Screen is a terminal in raw mode. Only Post may be called concurrently.
type Screen struct {
	streams *ui.Streams
	in, out *os.File
	cooked  *term.State // nil while the terminal is released
	shown   []string    // nil when the window needs a full redraw

	typed   []byte      // read but not yet decoded
	reading chan []byte // the read in progress, if any; closed at the end of input
	resized chan os.Signal
	ended   chan os.Signal
	closed  chan struct{}

	mu     sync.Mutex
	posted []func()
	wake   chan struct{}
}

// Possible reports whether the streams are a terminal that can show a screen.
func Possible(streams *ui.Streams) bool {
	return streams.InTerminal && streams.OutTerminal && os.Getenv("TERM") != "dumb"
}

// Show takes over the terminal while run runs, and restores it however run
// ends. A process shows one screen, and may ask plain questions after it.
func Show(streams *ui.Streams, run func(*Screen) error) error {
	in, inFile := streams.In.(*os.File)
	out, outFile := streams.Out.(*os.File)
	if !inFile || !outFile {
		return errNoTerminal
	}
	s := &Screen{
		streams: streams, in: in, out: out, wake: make(chan struct{}, 1), closed: make(chan struct{}),
		resized: make(chan os.Signal, 1), ended: make(chan os.Signal, 1),
	}
	s.watch()
	defer s.close()
	if err := s.acquire(); err != nil {
		return err
	}
	return run(s)
}

func (s *Screen) close() {
	s.release()
	signal.Stop(s.resized)
	signal.Stop(s.ended)
	close(s.closed)
	if s.reading != nil { // it cannot be stopped, and will get the next line typed
		s.streams.In = io.MultiReader(&lateRead{result: s.reading}, s.in)
	}
}

// A lateRead yields what a read that outlived its screen gets.
type lateRead struct {
	result <-chan []byte
	data   bytes.Buffer
}

func (r *lateRead) Read(p []byte) (int, error) {
	r.data.Write(<-r.result)
	return r.data.Read(p)
}

func (s *Screen) acquire() (err error) {
	if s.cooked, err = term.MakeRaw(int(s.in.Fd())); err != nil {
		return fmt.Errorf("taking over the terminal: %w", err)
	}
	s.shown = nil
	_, err = io.WriteString(s.out, enter)
	return err
}

// release reports no error, since it fails only if the terminal is gone.
func (s *Screen) release() {
	if s.cooked != nil {
		_, _ = io.WriteString(s.out, leave)
		_ = term.Restore(int(s.in.Fd()), s.cooked)
		s.cooked = nil
	}
}

// Post has Next run update and redraw. It is how background work changes what
// is shown, and never blocks, so that work can be waited for with no Next running.
func (s *Screen) Post(update func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.posted = append(s.posted, update)
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *Screen) runPosted() {
	s.mu.Lock()
	posted := s.posted
	s.posted = nil
	s.mu.Unlock()
	for _, update := range posted {
		update()
	}
}

// Next draws the view and returns the next key, or the zero Key after a resize
// or a Post. A signal that ends the process, or the loss of the terminal, is
// [context.Canceled]. Ctrl-Z and Ctrl-L do what they do everywhere.
func (s *Screen) Next(ctx context.Context, view func(Page) Frame) (Key, error) {
	for {
		key, size := decode(s.typed)
		s.typed = s.typed[size:]
		switch {
		case key.Name == "ctrl+z":
			return Key{}, s.suspend()
		case key.Name == "ctrl+l":
			s.shown = nil
			return Key{}, nil
		case size > 0:
			return key, nil
		}
		if err := s.draw(view); err != nil {
			return Key{}, err
		}
		var loneEscape <-chan time.Time
		if string(s.typed) == "\x1b" {
			loneEscape = time.After(escapeWait)
		}
		select {
		case data, ok := <-s.read():
			if !ok {
				return Key{}, context.Canceled
			}
			s.typed, s.reading = append(s.typed, data...), nil
		case <-loneEscape:
			s.typed = nil
			return Key{Name: "esc"}, nil
		case <-s.wake:
			s.runPosted()
			return Key{}, nil
		case <-s.resized:
			s.shown = nil
			return Key{}, nil
		case <-s.ended:
			return Key{}, context.Canceled
		case <-ctx.Done():
			return Key{}, ctx.Err()
		}
	}
}

// read starts a read only when a key is wanted, so that none is left to steal
// input from an editor that a key starts.
func (s *Screen) read() <-chan []byte {
	if s.reading == nil {
		reading := make(chan []byte, 1)
		s.reading = reading
		go func() {
			defer close(reading)
			data := make([]byte, 4096)
			if n, _ := s.in.Read(data); n > 0 {
				reading <- data[:n]
			}
		}()
	}
	return s.reading
}

func (s *Screen) size() (width, height int) {
	width, height, err := term.GetSize(int(s.out.Fd()))
	if err != nil || width == 0 || height == 0 {
		return 80, 24
	}
	return width, height
}

// draw rewrites the lines that changed, in one write.
func (s *Screen) draw(view func(Page) Frame) error {
	width, height := s.size()
	frame := view(newPage(s.streams, width, height))
	lines := make([]string, height)
	copy(lines, frame.Lines)

	var b strings.Builder
	b.WriteString(hideCursor)
	for row, line := range lines {
		if len(s.shown) != height || s.shown[row] != line {
			fmt.Fprintf(&b, "\x1b[%dH\x1b[2K%s", row+1, line)
		}
	}
	if at := frame.Cursor; at != nil {
		fmt.Fprintf(&b, "\x1b[%d;%dH%s", at.Y+1, at.X+1, showCursor)
	}
	s.shown = lines
	_, err := io.WriteString(s.out, b.String())
	return err
}
