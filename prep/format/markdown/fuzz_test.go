package markdown_test

import (
	"testing"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/formattest"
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
