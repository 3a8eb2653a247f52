package markdown_test

import (
	"strings"
	"testing"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/formattest"
	"github.com/coach/coach/prep/format/markdown"
)

func TestMarkdown(t *testing.T) {
	for name, c := range map[string]struct{ src, want string }{
		"headings and lists": {`
# Plan
## Graphs
1. [BFS](https://a.example/1) - level by level
2. **DFS**: go deep
   - with a stack
## Trees
* [x] Invert [Link](https://a.example/2)
* [ ] [Diameter][d] (easy)
* Tries https://a.example/4

[d]: https://a.example/3
`, `
Plan > Graphs > BFS <https://a.example/1> "level by level"
Plan > Graphs > DFS "go deep\n\n- with a stack"
Plan > Trees > Invert <https://a.example/2>
Plan > Trees > Diameter (easy) <https://a.example/3>
Plan > Trees > Tries <https://a.example/4>`},

		"names that look like markup": {`
- __init__ and List<T>
- O(2*n*m) or *less*, 2<sup>n</sup> &amp; ´a|b´
- a sentence that is
  wrapped by hand
`, `
m > General > __init__ and List<T>
m > General > O(2*n*m) or less, 2^n & a|b
m > General > a sentence that is wrapped by hand`},

		"headings inside bullets, ragged indents": {`
## Structures
- ### Arrays
    - [ ] About:
    	- [ ] [Video](https://a.example/1)
        - reading
- ### Queues
        - [ ] Ring buffer
`, `
m > Arrays > About: "- [ ] [Video](https://a.example/1)\n- reading"
m > Queues > Ring buffer`},

		"tables, and headings that lean on another": {`
## Week 1
| # | Question | Level | Where |
|---|---|---|---|
| 1 | Two Sum | Easy | [Link](https://a.example/1) |
#### Optional
| Question | Level |
|---|---|
| [LRU](https://a.example/2) | Hard |
## Go
### Basics
- slices
## SQL
### Basics
- joins
`, `
m > Week 1 > Two Sum <https://a.example/1> "Level: Easy"
m > Week 1 > LRU <https://a.example/2> "Level: Hard\n\nOptional"
m > Go / Basics > slices
m > SQL / Basics > joins`},

		"cards": {`
## Locks
Q: What is a mutex?
A: A lock.
**Q2:** And a ´sync.Once´?

**A:** It runs:

´´´
Q: not a card
´´´

- once

> Q: Quoted?
> A: Yes.

Q: Last?
A: No.

- Q: In a list?
  A: Too.
- Q: Apart?
- A: Still.
`, `
m > Locks > What is a mutex? "A lock."
m > Locks > And a sync.Once? "It runs:\n\n´´´\nQ: not a card\n´´´\n\n- once"
m > Locks > Quoted? "Yes."
m > Locks > Last? "No."
m > Locks > In a list? "Too."
m > Locks > Apart? "Still."`},

		"questions as headings": {`
## Contents
| No. | Question |
|---|---|
| 1 | [What is a slice](#a) |
## Go
1. ### What is a slice
   A view.
   ## Parts
   - pointer

   **[⬆ Back to Top](#contents)**
2. ### What is a map
   A hash table.
`, `
m > Go > What is a slice "A view.\n## Parts\n- pointer"
m > Go > What is a map "A hash table."`},

		"an answer under its own heading": {"### 1. What prints?\n- 1\n- 2\n## Answer: 2\n---\n### 2. Why?\nIt does.\n", `
m > General > What prints? ?"- 1\n- 2" "2"
m > General > Why? "It does."`},

		"bold questions and hidden answers": {`
## ML
**What is bias?**

Error from assumptions.

<br/>

## Git
<details>
<summary>What does <code>git pull</code> do?</summary><br><b>

Fetch, then merge.
</b></details>
<details><summary>Why rebase?</summary>A straight history.</details>
`, `
m > ML > What is bias? "Error from assumptions."
m > Git > What does git pull do? "Fetch, then merge."
m > Git > Why rebase? "A straight history."`},

		"headings alone": {"# Plan\n## Caching\n### Eviction\nLRU or LFU.\n### Stampedes\n## Queues\n### Ordering\n", `
Plan > Caching > Eviction "LRU or LFU."
Plan > Caching > Stampedes
Plan > Queues > Ordering`},

		"numbered questions, answers at the margin": {"1. What is a JVM?\n\nA machine.\n\n1. Load\n2. Run\n\nThat is all.\n\n2. Why a JIT?\n- speed\n", `
m > General > What is a JVM? "A machine.\n\n1. Load\n2. Run\n\nThat is all."
m > General > Why a JIT? "- speed"`},

		"a heading too high inside an answer": {"## JS\n### What is a closure?\nA scope.\n## Example\n- counter\n### What is this?\nThe receiver.\n", `
m > JS > What is a closure? "A scope.\n## Example\n- counter"
m > JS > What is this? "The receiver."`},

		"the preface of a check list": {"# Plan\nMy rules:\n- An hour a day\n## How to use this\n- Fork it\n## Basics\n- Big-O\n## SQL\n- [ ] Joins\n",
			"Plan > Basics > Big-O\nPlan > SQL > Joins"},

		"HTML tables": {`
<table><tr><td>A logo</td></tr><tr><td>Another</td></tr></table>

## Arrays
<table>
<tr><th>#</th><th>Problem</th><th>Level</th></tr>
<tr><td>1</td><td><a href="https://a.example/1">Two &amp; Sum</a></td><td>Easy</td></tr>

    <tr><td>2</td><td>3Sum</td><td>Hard</td></tr>
</table>

- Rotate
`, `
m > Arrays > Two & Sum <https://a.example/1> "Level: Easy"
m > Arrays > 3Sum "Level: Hard"
m > Arrays > Rotate`},

		"Obsidian": {`
## [[Arrays]]
- [x] [[Problems/3Sum|3Sum]] ✅ 2026-01-02
- [/] ==Sliding window== ^abc123
- [-] ~~[[1. Two Sum]]~~
- Merge [[1,2]] if a == b == c
- Why ´[[nodiscard]]´?

> [!question]- What is amortised cost?
> An average.
`, `
m > Arrays > 3Sum "✅ 2026-01-02"
m > Arrays > Sliding window
m > Arrays > 1. Two Sum
m > Arrays > Merge [[1,2]] if a == b == c
m > Arrays > Why [[nodiscard]]?
m > Arrays > What is amortised cost? "An average."`},

		"Obsidian flash cards": {"#flashcards/os\n\nProcess::A program\nWhat is std::map?:::A tree\n\nfork returns\n?\n0\nor a pid\n\n- std::set :: Keys\n", `
m > General > Process "A program"
m > General > What is std::map? "A tree"
m > General > fork returns "0\nor a pid"
m > General > std::set "Keys"`},

		"questions with no labels": {"What is a mutex?\nA lock.\n\nAnd a semaphore?\nA counter.\n", "m > General > What is a mutex? \"A lock.\"\nm > General > And a semaphore? \"A counter.\""},
		"numbered cards":           {"Q: One?\nA: 1\n\n2. Q: Two?\n   A: 2\n\nQ: Three?\nA: 3\n", "m > General > One? \"1\"\nm > General > Two? \"2\"\nm > General > Three? \"3\""},
		"plain lines as topics":    {"Arrays:\n- Two Sum\n\nWeek 2\n1. Invert\n", "m > Arrays > Two Sum\nm > Week 2 > Invert"},
		"bullets alone":            {"- Arrays\n  - Two Sum\n    - map\n- Trees\n  - Invert\n", "m > Arrays > Two Sum \"- map\"\nm > Trees > Invert"},
		"bold lines as topics":     {"**Arrays**\n- Two Sum\n\n**Trees:**\n- Invert\n", "m > Arrays > Two Sum\nm > Trees > Invert"},
		"pasted from a chat":       {"```markdown\n##\u00a0Arrays\n-\u00a0Two Sum\n```\n", "m > Arrays > Two Sum"},
		"several top headings":     {"# Arrays\n- Two Sum\n# Trees\n- Invert\n", "m > Arrays > Two Sum\nm > Trees > Invert"},
		"ticks without bullets": {
			"## Arrays\n✅ [Two Sum](https://a.example/1)\n⬜ 3Sum\n",
			"m > Arrays > Two Sum <https://a.example/1>\nm > Arrays > 3Sum",
		},
	} {
		t.Run(name, func(t *testing.T) {
			ticks := strings.NewReplacer("´", "`")
			formattest.Expect(t, formattest.Read(t, "m.md", ticks.Replace(c.src), format.Options{}), ticks.Replace(c.want))
		})
	}
}

func TestMarkdownReportsWhatIsNoItem(t *testing.T) {
	o := formattest.Read(t, "m.md", `---
title: "Plan"
tags:
  - not an item
---
- [Graphs](#graphs)
  - [BFS](#bfs)

## Why this plan?
Some prose.
## Graphs
~~~
- code
~~~
- BFS
## License
- MIT
`, format.Options{})
	formattest.Expect(t, o, "Plan > Graphs > BFS")
	const want = "1: front matter\n6: a table of contents\n10: prose\n12: code\n16: a section about the document itself"
	if got := formattest.Remarks(o.LeftOut); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if line := formattest.Items(o)[0].Line; line != 15 {
		t.Errorf("BFS is on line %d, want 15", line)
	}
}

func TestMarkdownReadsWellAndRunsNothing(t *testing.T) {
	got := formattest.Written(t, markdown.Write,
		format.SubtopicRow{Study: "Go", Topic: "Maps & sets", Content: formattest.Content("map[K]V", "Unordered.\n\n- O(1)", "https://a.example/?a&b")},
		format.SubtopicRow{Study: "Go", Topic: "Maps & sets", Content: formattest.Content("<img>", "<script>", "")})
	const want = "<!-- coach outline -->\n\n# Go\n\n## Maps & sets\n\n- [map\\[K\\]V](<https://a.example/?a&b>)\n\n  Unordered.\n\n  - O(1)\n\n" +
		"- \\<img>\n\n  ```text\n  <script>\n  ```\n"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
