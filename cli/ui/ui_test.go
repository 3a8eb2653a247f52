package ui

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func table(terminal bool, rows ...[]string) string {
	var out strings.Builder
	t := (&Streams{Out: &out, OutTerminal: terminal}).Table(Column{Title: "ID", Right: true}, Column{Title: "NAME"}, Column{Title: "DUE"})
	for _, row := range rows {
		t.Row(row...)
	}
	_ = t.Flush()
	return out.String()
}

func TestTableAlignsWideCharacters(t *testing.T) {
	got := table(true, []string{"7", "日本語", "today"}, []string{"123", "Go", "new"})
	if want := " ID  NAME    DUE\n  7  日本語  today\n123  Go      new\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestTableFitsTheTerminal(t *testing.T) {
	for line := range strings.Lines(table(true, []string{"1", strings.Repeat("語", 90), "today"})) {
		if Cells(strings.TrimSuffix(line, "\n")) > 80 {
			t.Errorf("too wide: %q", line)
		}
	}
}

func TestTableInAPipeIsPlain(t *testing.T) {
	if got, want := table(false, []string{"7", "a\tb\n\x1b[2J", ""}), "7\ta b \ufffd[2J\t\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWrapLosesNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	words := []string{"a ", "word ", "日本語", "🙂", "\n", "e\u0301", strings.Repeat("x", 30)}
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
	for range 500 {
		var s string
		for range rng.IntN(20) {
			s += words[rng.IntN(len(words))]
		}
		width := 2 + rng.IntN(30)
		lines := Wrap(s, width)
		for _, line := range lines {
			if Cells(line) > width {
				t.Fatalf("%q is wider than %d", line, width)
			}
		}
		if squeeze(strings.Join(lines, "")) != squeeze(s) {
			t.Fatalf("%q became %q", s, lines)
		}
	}
}

func TestConfirmWrapsBetweenWords(t *testing.T) {
	var shown strings.Builder
	s := &Streams{In: strings.NewReader("Y\n"), Err: &shown}
	agreed, err := s.Confirm(t.Context(), strings.Repeat("consequence ", 7)+"here.\nGo ahead?")
	want := strings.Repeat("consequence ", 5) + "consequence\nconsequence here.\nGo ahead? [y/N] "
	if !agreed || err != nil || shown.String() != want {
		t.Errorf("got %v, %v after\n%s", agreed, err, &shown)
	}
}

func TestWrapKeepsNamesAndFlagsWhole(t *testing.T) {
	if got, want := Wrap("use --per-day on TCP/IP [y/N]", 10), []string{"use", "--per-day", "on TCP/IP", "[y/N]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
