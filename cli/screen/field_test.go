package screen

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/coach/coach/cli/ui"
)

func TestFieldEditing(t *testing.T) {
	const up, down, left = "\x1b[A", "\x1b[B", "\x1b[D"
	for _, c := range []struct{ typed, want string }{
		{"ac" + left + "b", "abc"},
		{"a👩‍👩‍👧e\u0301\x7f\x7f", "a"},
		{"a\r\x7fb", "ab"},
		{"one two \x17", "one "},
		{"one\rtwo\x15\x15" + up + "\x19", "twoone\n"},
		{"one two\x1bb\x0b\x01\x1b[3~", "ne "},
		{"日本語\rab" + up + "!", "日!本語\nab"},
		{"aaaa bbbb cccc dd" + up + "!", "aaaa bb!bb cccc dd"},
		{"a\rlonger" + up + "!" + down + down + "?", "a!\nlo?nger"},
		{"\x1b[200~a\rb\r\n\tc\x1b[31m\x1b[201~", "a\nb\n\tc\ufffd[31m"},
	} {
		var f Field
		f.View("> ", 14, 5)
		for _, key := range keys(c.typed, func() int { return 1 }) {
			f.Press(key)
		}
		if f.Text() != c.want {
			t.Errorf("%q gave %q, want %q", c.typed, f.Text(), c.want)
		}
	}
}

func TestFieldAlwaysFitsAndHidesNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	names := strings.Fields("enter tab left right up down home end backspace delete alt+b alt+f ctrl+w ctrl+y")
	words := []string{" ", "a", "word ", "語", "🙂", "e\u0301", "unbreakableunbreakable"}
	for range 100 {
		var f Field
		for range 60 {
			f.Press(Key{Text: words[rng.IntN(len(words))]})
			f.Press(Key{Name: names[rng.IntN(len(names))]})
			width, height := 8+rng.IntN(30), 1+rng.IntN(5)
			frame := f.View("> ", width, height)
			if at := frame.Cursor; len(frame.Lines) > height || at.X >= width || at.Y < 0 || at.Y >= len(frame.Lines) {
				t.Fatalf("%dx%d: cursor %v in %q", width, height, at, frame.Lines)
			}
			var shown strings.Builder
			for _, line := range f.View("> ", width, 1000).Lines {
				if ui.Cells(line) > width || !utf8.ValidString(line) {
					t.Fatalf("%q does not fit %d cells", line, width)
				}
				shown.WriteString(line[2:])
			}
			if want := untab(strings.ReplaceAll(f.Text(), "\n", "")); shown.String() != want {
				t.Fatalf("shown %q, want %q", shown.String(), want)
			}
		}
	}
}
