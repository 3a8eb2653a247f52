package screen

import (
	"math/rand/v2"
	"slices"
	"testing"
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
