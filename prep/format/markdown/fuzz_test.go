package markdown_test

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/files"
	"github.com/coach/coach/prep/format/formattest"
	"github.com/coach/coach/prep/format/markdown"
)

func FuzzMarkdown(f *testing.F) {
	formattest.FuzzReader(f, format.Markdown, nil,
		"---\ntitle: T\n---\n# A\n- ### B\n\t- [ ] [c](https://a.example) - *d* <a href='x'>e</a>\n      - f\n",
		"| Name | Link |\n|---|---|\n| a | [b](#c) |\n\nQ: a\nA: b\n\n**Why?**\n\n> Q: c\n\n✅ d\n",
		"<details><summary>How?</summary>\n\n    - x\n</details>\n\nT\n=\n",
		"#flashcards\n### a\n?\nb\n<!--SR:!2027-01-01,1,250-->\n\nc::d ==e==\nC: [f]\n> [!question] g\n", "- a #card\n\t- {{cloze b}}\n", "- a >> b\n  - c ;; d\n",
		"## 1. Why?\n```\na\n```\n- [x] A: b\n- [ ] B: c\n<details>\n\n#### Answer\n</details>\n\n---\n1. How?\n\nd\n\n<table><tr><th>Name<tr><td>e</table>\n",
		"<!-- coach outline -->\n# S\n## T\n- [x] [a](<b>)\n\n  ```text\n  c\n  ```\n  <b>Minutes:</b> 2\n")
}

func FuzzText(f *testing.F) {
	formattest.FuzzReader(f, format.Text, nil, "1. a (https://a.example)\nQ: b\n\nA: c\n", "a\tb\n", "T\n1. Why\nnot?\nSo.\n\nPage 2\n2. How?\n- a\n", "a - b\nc - d\ne - f\n")
}

// Random bytes seldom make a tree, so this shuffles whole lines of every shape, under every unit.
func TestAnyJumbleOfLines(t *testing.T) {
	t.Parallel()
	shapes := []string{
		"", "", "", "word", "A sentence.", "Why?", "# T", "## T", "## Why?", "### 1. Why?", "### 2. B", "## License", "## Contents", "## Intro", "#### Answer", "#",
		"- a", "- Why?", "1. Why?", "2. b", "- [x] a", "- [ ] b", "-", "- Time: 1", "- [a](#b)", "- [a](https://a.example)", "1. ### Why?", "- A: a", "- B: b",
		"**Why?**", "**Bold**", "**1.** a", "Q: Why?", "Q:", "Question 3", "A: a", "Solution:", "C: [a]", "---", "=", "```", "```go", "|a|b|", "|-|-|", "|Name|",
		"<details>", "<summary>Why?</summary>", "<details><summary>Answer</summary>", "<summary>", "</details>", "<table><tr><th>Name", "<tr><td>a</table>", "<br>", "<!--", "-->",
		"?", "a::b", "a >> b", "<< a", "a ;; b", "a #card", "==a==", "#flashcards", "<!--SR:!2027-01-01,1,250-->", "> [!question] Why?", ">", "a - b", "https://a.example",
	}
	rounds := 2000
	if os.Getenv("COACH_TEST_FULL") != "" {
		rounds = 100_000
	}
	units := markdown.Units()
	rng := rand.New(rand.NewPCG(3, 4))
	for range rounds {
		var src strings.Builder
		few := rng.Perm(len(shapes))[:2+rng.IntN(12)]
		for range rng.IntN(25) {
			src.WriteString(strings.Repeat("  ", max(rng.IntN(8)-5, 0)) + shapes[few[rng.IntN(len(few))]] + "\n")
		}
		for _, opt := range []format.Options{{Format: format.Markdown}, {Format: format.Text}, {Format: format.Markdown, Items: units[rng.IntN(len(units))]}} {
			o, err := files.Read(t.Context(), strings.NewReader(src.String()), "-", opt)
			if err == nil {
				formattest.CheckPromises(t, o)
			} else if !fault.Is(err, fault.Invalid) {
				t.Fatalf("%v in %q", err, src.String())
			}
		}
	}
}
