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
		"<!-- coach outline -->\n# S\n## T\n- [x] [a](<b>)\n\n  ```text\n  c\n  ```\n")
}

func FuzzText(f *testing.F) {
	formattest.FuzzReader(f, format.Text, nil, "1. a (https://a.example)\nQ: b\n\nA: c\n", "a\tb\n")
}
