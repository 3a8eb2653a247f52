package screen

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"github.com/coach/coach/cli/ui"
)

// typeInto decodes what a terminal would send, as Bubble Tea does, and applies each key.
func typeInto(f *Field, typed string) {
	var decoder uv.EventDecoder
	for typed != "" {
		size, event := decoder.Decode([]byte(typed))
		if key, ok := event.(uv.KeyPressEvent); ok {
			f.Update(tea.KeyPressMsg(key))
		}
		typed = typed[max(size, 1):]
	}
}

func TestFieldEditing(t *testing.T) {
	const up, down, left = "\x1b[A", "\x1b[B", "\x1b[D"
	for _, c := range []struct{ typed, want string }{
		{"ac" + left + "b", "abc"},
		{"a👩‍👩‍👧\x7f", "a"},
		{"a\r\x7fb", "ab"},
		{"one two \x17", "one "},
		{"one\rtwo\x15" + up + "\x19", "twoone\n"},
		{"one two\x1bb\x0b\x01\x1b[3~", "ne "},
		{"語 two three\x1b[1;5D\x17\x05 \x19", "語 three two "},
		{"one two\x1b[H\x1bf\x0b\x19\x19\x1b[H\x1b[1;5C!\x1b[F?", "one! two two?"},
		{"日本語\rab" + up + "!", "日!本語\nab"},
		{"aaaa bbbb cccc dd" + up + "!", "aaaa bb!bb cccc dd"},
		{"a\rlonger" + up + "!" + down + "?", "a!\nlo?nger"},
		{"if a:\r\tb\u202e", "if a:\n    b"},
		{strings.Repeat("\r", 120), strings.Repeat("\n", 120)},
	} {
		f := NewField("> ", "")
		f.Update(Page{Width: 14, Height: 15})
		typeInto(f, c.typed)
		if f.Text() != c.want {
			t.Errorf("%q gave %q, want %q", c.typed, f.Text(), c.want)
		}
	}
}

func TestFieldTakesAPasteAsText(t *testing.T) {
	f := NewField("> ", "")
	f.Update(tea.PasteMsg{Content: "a\rb\r\n\tc\x1b[31m\u202e"})
	if want := "a\nb\n    c[31m"; f.Text() != want {
		t.Errorf("got %q, want %q", f.Text(), want)
	}
}

func TestFieldRefusesAHugePasteWhole(t *testing.T) {
	for _, pasted := range []string{strings.Repeat("x", 1<<20), strings.Repeat("\r", 20_000)} {
		f := NewField("> ", "kept")
		f.Update(tea.PasteMsg{Content: pasted})
		if label := f.Label(Page{Streams: &ui.Streams{}, Width: 80}, "Answer", 8000); f.Text() != "kept" || !strings.Contains(label, "too much") {
			t.Errorf("the field holds %.20q under %q", f.Text(), label)
		}
	}
}

func TestFieldAlwaysFitsAndHidesNothing(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(3, 4))
	keys := []string{"\r", "\t", "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x01", "\x05", "\x7f", "\x1b[3~", "\x1bb", "\x1bf", "\x17", "\x15", "\x0b", "\x19"}
	words := []string{" ", "a", "word ", "語", "🙂", "e\u0301", "unbreakableunbreakable"}
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
	for range 15 {
		f := NewField("> ", "")
		for range 30 {
			f.Update(tea.PasteMsg{Content: words[rng.IntN(len(words))]})
			typeInto(f, keys[rng.IntN(len(keys))])
			width, rows := 8+rng.IntN(30), 1+rng.IntN(5)
			f.Update(Page{Width: width, Height: 3 * rows})
			var footer Footer
			footer.AddField(f)
			if at := footer.cursor; len(footer.lines) > rows || at.X > width || at.Y < 0 || at.Y >= len(footer.lines) {
				t.Fatalf("%dx%d: cursor %v in %q", width, rows, at, footer.lines)
			}

			f.Update(Page{Width: width, Height: 3000})
			var shown strings.Builder
			for line := range strings.SplitSeq(ansi.Strip(f.area.View()), "\n") {
				if ui.Cells(line) > width || !utf8.ValidString(line) {
					t.Fatalf("%q does not fit %d cells", line, width)
				}
				shown.WriteString(line[2:])
			}
			if squeeze(shown.String()) != squeeze(f.Text()) {
				t.Fatalf("shown %q in %d cells, want %q", shown.String(), width, f.Text())
			}
		}
	}
}

// FuzzField types anything into a field of any width.
func FuzzField(f *testing.F) {
	f.Add("a語e\u0301 👩‍💻\r\t\x1b[A\x1b[1;5D\x17\x19\x7f\x1b[B\x1b[3~", uint8(9))
	f.Add("one\r\n\x1b[31m\xff\x01\x0b\x1b[1;2C\x15\x19\x1b[1;\x03\x1b", uint8(0))
	f.Fuzz(func(t *testing.T, typed string, width uint8) {
		field := NewField("> ", "")
		field.Update(Page{Width: int(width), Height: 9})
		typeInto(field, typed[:min(len(typed), 300)])
		var footer Footer
		footer.AddField(field)
		footer.tighten()
		if got := field.Text(); !utf8.ValidString(got) || strings.ContainsAny(got, "\x00\a\b\r\x1b\x7f\u009b") {
			t.Errorf("the field holds %q", got)
		}
	})
}
