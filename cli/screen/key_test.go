package screen

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// keys decodes input as it would arrive in reads of the given sizes.
func keys(input string, size func() int) (all []Key) {
	var typed []byte
	for input != "" {
		n := min(size(), len(input))
		typed, input = append(typed, input[:n]...), input[n:]
		for key, used := decode(typed); used > 0; key, used = decode(typed) {
			all, typed = append(all, key), typed[used:]
		}
	}
	return all
}

func TestKeysSurviveAnySplit(t *testing.T) {
	const input = "a語\r\x7f\x03\x1b[A\x1bOD\x1b[1;5C\x1b[6~\x1b[15~\x1bb\x1b[200~1\r\x1b[Aq\x1b[201~\x1b\x04"
	want := []Key{
		{"a", "a"}, {"語", "語"}, {Name: "enter"}, {Name: "backspace"}, {Name: "ctrl+c"}, {Name: "up"}, {Name: "left"},
		{Name: "alt+f"}, {Name: "pgdown"}, {}, {Name: "alt+b"}, {"paste", "1\r\x1b[Aq"}, {Name: "esc"}, {Name: "ctrl+d"},
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for most := 1; most < 100; most++ {
		if got := keys(input, func() int { return 1 + rng.IntN(most) }); !slices.Equal(got, want) {
			t.Fatalf("got %q", got)
		}
	}
}

func TestCtrlCEndsAnUnfinishedSequence(t *testing.T) {
	if got := keys("\x1b[1;\x03", func() int { return 1 }); !slices.Contains(got, Key{Name: "ctrl+c"}) {
		t.Errorf("got %q", got)
	}
}

// FuzzKeys types anything into a field, in reads of any size, and draws it at any width.
func FuzzKeys(f *testing.F) {
	f.Add("a語e\u0301 👩‍💻\r\t\x1b[A\x1b[1;5D\x17\x19\x7f\x1b[B\x1b[3~", uint8(1), uint8(9))
	f.Add("\x1b[200~one\r\n\x1b[31m\xff\x1b[201~\x01\x0b\x1b[1;\x03\x1b", uint8(200), uint8(0))
	f.Fuzz(func(t *testing.T, input string, size, width uint8) {
		var field Field
		for _, key := range keys(input[:min(len(input), 300)], func() int { return int(size) + 1 }) {
			field.Press(key)
			frame := field.View("> ", int(width), 3)
			if y := frame.Cursor.Y; y < 0 || y >= len(frame.Lines) {
				t.Fatalf("the cursor is on row %d of %q", y, frame.Lines)
			}
		}
		if got := field.Text(); !utf8.ValidString(got) || strings.ContainsAny(got, "\x00\a\b\r\x1b\x7f\u009b") {
			t.Errorf("the field holds %q", got)
		}
	})
}
