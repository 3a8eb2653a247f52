package markup_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/coach/coach/cli/markup"
	"github.com/coach/coach/cli/ui"
)

func draw(source string, width int, color bool) string {
	return strings.Join(markup.Lines(&ui.Streams{Color: color}, source, width), "\n")
}

func TestMarkdownIsDrawn(t *testing.T) {
	for _, c := range []struct{ source, want string }{
		{"## Costs\n\n**Dead** rows, *mostly*.", "Costs\n\nDead rows, mostly."},
		{"- one two three four five six seven\n  - eight\n- nine", "• one two three four five six\n  seven\n  • eight\n• nine"},
		{"Steps:\n\n9. a\n9. b", "Steps:\n\n9. a\n10. b"},
		{"Run:\n```go\nif a {\n\treturn first(argument, second)\n\n}\n```", "Run:\n  if a {\n      return first(argument,\n↳ second)\n  \n  }"},
		{"> Quoted\n> `twice`", "> Quoted\n> `twice`"},
		{"See [docs](https://a.io/b).", "See docs (https://a.io/b)."},
		{"| Op | Cost |\n|--|--|\n| 挿入 | O(1) |", "Op    Cost\n挿入  O(1)"},
		{"| Op | Cost |\n|--|--|\n| insert | constant, amortised over all |\n| find |", "Op: insert\nCost: constant, amortised over\nall\n\nOp: find\nCost:"},
	} {
		if got := draw(c.source, 30, false); got != c.want {
			t.Errorf("%q gave\n%s\nwant\n%s", c.source, got, c.want)
		}
	}
	if got, want := draw("a **bold pair** `x`", 7, true), "a \x1b[1mbold\x1b[0m\n\x1b[1mpair\x1b[0m \x1b[36mx\x1b[0m"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPlainTextAndBareCodeStayAsTyped(t *testing.T) {
	for _, source := range []string{
		"One line.\nAnother.\n\nA third.",
		"List<T> and <div>\n\n<script>alert(1)</script>",
		"a*b*c and (n-1)*2**k*m, *args, **kwargs",
		"__init__ calls snake_case_name",
		`\d+\.\d+ in C:\\temp, &lt; &#27;[2J`,
		"handlers[i](x) and grid[0][1]",
		"[1,2]: sorted",
		"# of nodes\ncurl \\\n  -v",
		"def f(n):\n    if n:\n        return 1\n    return 0",
	} {
		if got := draw(source, 60, false); got != source {
			t.Errorf("%q gave %q", source, got)
		}
	}
}

// wantSound checks that every line fits, and that only styles are obeyed.
func wantSound(t *testing.T, source string, width int) {
	t.Helper()
	drawn := draw(source, width, true)
	for _, style := range []string{"0", "1", "2", "3", "34", "36"} {
		drawn = strings.ReplaceAll(drawn, "\x1b["+style+"m", "")
	}
	if strings.ContainsAny(drawn, "\x00\a\b\t\r\x1b\u009b\u202e") {
		t.Fatalf("%q gave %q", source, drawn)
	}
	for line := range strings.SplitSeq(drawn, "\n") {
		if ui.Cells(line) > width {
			t.Fatalf("%q gave %q, which is wider than %d", source, line, width)
		}
	}
}

func TestAnyTextFitsAndLosesNoWord(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(5, 6))
	pieces := []string{"Z", "Z ", "語", " ", "\n", "\n\n", "\t", "- ", "1. ", "> ", "## ", "*", "**", "_", "`", "\n```\n", "[", "](https://a.io)", "<", "\\", "\x1b[2J", "&#27;", "\n---\n"}
	for range 2000 {
		var source strings.Builder
		for range rng.IntN(25) {
			source.WriteString(pieces[rng.IntN(len(pieces))])
		}
		width := 10 + rng.IntN(40)
		wantSound(t, source.String(), width)
		if got := draw(source.String(), width, false); strings.Count(got, "Z") != strings.Count(source.String(), "Z") {
			t.Fatalf("%q gave %q", source.String(), got)
		}
	}
}

func TestTextsAtTheLimitAreDrawn(t *testing.T) {
	t.Parallel()
	for _, source := range []string{
		strings.Repeat("> ", 5000) + "deep",
		strings.Repeat("a|", 8000) + "\n" + strings.Repeat("-|", 8000) + strings.Repeat("\nb", 8000),
		strings.Repeat("1. a\n", 5000),
		strings.Repeat("x", 64000),
	} {
		wantSound(t, source, 40)
	}
}

func FuzzLines(f *testing.F) {
	f.Add("## a\n- **b** `c`\n\n| d | e |\n|-|-|\n| [f](http://g) |\n\n```\n\th\n```", uint8(3))
	f.Fuzz(func(t *testing.T, source string, width uint8) { wantSound(t, source, 10+int(width)) })
}

func TestKeyPoints(t *testing.T) {
	for rubric, want := range map[string]string{
		"":             "",
		"Paris.":       "",
		"a. b()\nc. D": "",
		"Reads see a snapshot, e.g. at 99.9% load. Rows die.":        "Reads see a snapshot, e.g. at 99.9% load.|Rows die.",
		"Covers:\n- **one**\n  - within\n\nAnd:\n1. two":             "one • within|two",
		"Needs:\n- a\n\n**Key points**\n- b\n- c\n\nFollow-ups\n- d": "b|c",
	} {
		if got := strings.Join(markup.NewChecklist(rubric).Points, "|"); got != want {
			t.Errorf("%q gave %q, want %q", rubric, got, want)
		}
	}
}
