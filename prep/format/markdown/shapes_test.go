package markdown_test

import (
	"testing"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/formattest"
)

type shape struct{ src, want string }

func testShapes(t *testing.T, path string, shapes map[string]shape) {
	t.Helper()
	for name, c := range shapes {
		t.Run(name, func(t *testing.T) {
			formattest.Expect(t, formattest.Read(t, path, ticks.Replace(c.src), format.Options{}), ticks.Replace(c.want))
		})
	}
}

func TestUnits(t *testing.T) {
	t.Parallel()
	testShapes(t, "m.md", map[string]shape{
		"a language with no word that the reader knows": {"## Verkot\n### Reitityksen perusteet\nPaketit kulkevat.\n### Portit\n- Numero valitsee prosessin.\n- Niitä on monta.\n", `
m > Verkot > Reitityksen perusteet "Paketit kulkevat."
m > Verkot > Portit "- Numero valitsee prosessin.\n- Niitä on monta."`},

		"between rules": {"Mutex\n\nA lock.\n\nOne owner.\n\n---\n\nSemaphore\nA counter.\n\n---\n\nWhy lock?\n\n- Races\n", `
m > General > Mutex "A lock.\n\nOne owner."
m > General > Semaphore "A counter."
m > General > Why lock? "- Races"`},

		"a template's labels": {"## Two Sum\n### Idea\nA map.\n### Cost\nLinear.\n## LRU\n### Idea\nA list.\n### Cost\nConstant.\n## Trie\n### Idea\nA tree.\n### Cost\nLength.\n", `
m > General > Two Sum "### Idea\nA map.\n### Cost\nLinear."
m > General > LRU "### Idea\nA list.\n### Cost\nConstant."
m > General > Trie "### Idea\nA tree.\n### Cost\nLength."`},

		"a template's fields": {"## Two Sum\n- Time: O(n)\n- Idea: a map\n## LRU\n- Time: O(1)\n- Idea: a list\n## Trie\n- Time: O(L)\n- Idea: a tree\n", `
m > General > Two Sum "- Time: O(n)\n- Idea: a map"
m > General > LRU "- Time: O(1)\n- Idea: a list"
m > General > Trie "- Time: O(L)\n- Idea: a tree"`},

		"contents that link to the page's full address": {"## All\n- [Why A?](https://a.example/#a)\n- [Why B?](https://a.example/#b)\n- Why C?\n## Answers\n### Why A?\nBecause of all that A is for.\n### Why B?\nBecause of all that B is for.\n### Why C?\nBecause of all that C is for.\n### Weiterlesen\n- https://a.example\n", `
m > Answers > Why A? "Because of all that A is for."
m > Answers > Why B? "Because of all that B is for."
m > Answers > Why C? "Because of all that C is for."`},

		"instructions after the questions": {"## Go\n- Why A?\n- Why B?\n- Name a C\n## Getting started\n- Clone it\n## Running\n- Open it\n", "m > Go > Why A?\nm > Go > Why B?\nm > Go > Name a C"},

		"a statement with follow-ups": {"## Go\n1. Sprechen Sie über Maps.\n   - Warum?\n   - Wann?\n2. Wozu Slices?\n", "m > Go > Sprechen Sie über Maps. \"- Warum?\\n- Wann?\"\nm > Go > Wozu Slices?"},

		"labels that ask": {"## Heap\n**Why use it?**\nMinimum.\n## Trie\n**Why use it?**\nPrefixes.\n## Set\n**Why use it?**\nLookups.\n", `
m > General > Heap "**Why use it?**\nMinimum."
m > General > Trie "**Why use it?**\nPrefixes."
m > General > Set "**Why use it?**\nLookups."`},

		"topics at the level of the questions": {"## Basics\n## 1. Why Go?\nSpeed.\n## 2. Why maps?\nLookups.\n## Aside\nThey grow.\n## 3. Why slices?\nViews.\n## Tools\n## 4. Why vet?\nBugs.\n## Thanks\nTo all.\n", `
m > Basics > Why Go? "Speed."
m > Basics > Why maps? "Lookups.\n## Aside\nThey grow."
m > Basics > Why slices? "Views."
m > Tools > Why vet? "Bugs."`},

		"parts with shapes of their own": {"## Theory\n### Why A?\na\n### Why B?\nb\n### Why C?\nc\n### Puzzles\n#### Why D?\nd\n#### Why E?\ne\n## To ask\n- Who leads?\n- What next?\n- How big?\n## Links\n- [Blog](https://a.example)\n", `
m > Theory > Why A? "a"
m > Theory > Why B? "b"
m > Theory > Why C? "c"
m > Puzzles > Why D? "d"
m > Puzzles > Why E? "e"
m > To ask > Who leads?
m > To ask > What next?
m > To ask > How big?`},

		"bullets that go on after a heading's answer": {"## Go\n- Why A?\n- Why B?\n- Why C?\n- Why D?\n- Why E?\n### Why F?\nFor all that F is good for.\n- Why G?\n### Why H?\nFor all that H is good for.\n- Speed\n### Why I?\nFor all that I is good for.\n", `
m > Go > Why A?
m > Go > Why B?
m > Go > Why C?
m > Go > Why D?
m > Go > Why E?
m > Go > Why F? "For all that F is good for."
m > Go > Why G?
m > Go > Why H? "For all that H is good for.\n- Speed"
m > Go > Why I? "For all that I is good for."`},

		"a link that asks, after the questions": {"## Go\n- Why A?\n- Why B?\n## Getting involved\n- [How to help](https://a.example)\n", "m > Go > Why A?\nm > Go > Why B?"},

		"questions that are links": {"Why A?\n\nBecause.\n\n[Why B?](https://a.example)\n\nSo.\n", "m > General > Why A? \"Because.\"\nm > General > Why B? <https://a.example> \"So.\""},

		"a preface's bullets, of which one asks": {"## Käyttö\nTämä lista on koottu monesta haastattelusta, eikä kaikkea tarvitse kysyä kerralla, vaan valitse omasi.\n- Miksi lukea?\n- Valitse\n- Kysy\n## Tiimi\n- Kuka johtaa?\n- Kuinka iso?\n",
			"m > Tiimi > Kuka johtaa?\nm > Tiimi > Kuinka iso?"},

		"a legend before numbered questions": {"## Key\n- Easy\n## Go\n1. Why A?\n2. Why B?\n3. Why C?\n4. Why D?\n", "m > Go > Why A?\nm > Go > Why B?\nm > Go > Why C?\nm > Go > Why D?"},

		"a legend before a table": {"Selite:\n- punainen\n\n| Nr | Aihe |\n|-|-|\n| 1 | Keko |\n| 2 | Pino |\n| 3 | Jono |\n| 4 | Puu |\n",
			"m > General > Keko\nm > General > Pino\nm > General > Jono\nm > General > Puu"},

		"sources before questions that are links": {"## Alkusanat\nTämä lista on koottu kahdesta muusta, ja kiitos kuuluu niiden tekijöille.\n- [Blogi](https://a.example)\n## Go\n- [Miksi A?](a.md)\n- [Miksi B?](b.md)\n- [Kanavat](c.md)\n",
			"m > Go > Miksi A? \"a.md\"\nm > Go > Miksi B? \"b.md\"\nm > Go > Kanavat \"c.md\""},

		"bullets that answer, before bullets that ask": {"# You\n**Why us?**\n- The team\n\n**Why now?**\n- To grow\n# Web\n- What is a cookie for?\n- What is a token for?\n- What is a session for?\n- What is a nonce for?\n- What is a salt for?\n", `
m > You > Why us? "- The team"
m > You > Why now? "- To grow"
m > Web > What is a cookie for?
m > Web > What is a token for?
m > Web > What is a session for?
m > Web > What is a nonce for?
m > Web > What is a salt for?`},

		"contents that are worded apart": {"## Contents\n- Why A? 🔥\n  - And not B?\n- Why B? 🔥\n- Why C? 🔥\n- Why D? 🔥\n## Go\n### Why A?\nFor all that A is good for.\n### Why B?\nFor all that B is good for.\n", `
m > Go > Why A? "For all that A is good for."
m > Go > Why B? "For all that B is good for."`},

		"a scenario among questions": {"## Net\n1. Why A?\n2. You are on call (at night)\n   - What first?\n   - Whom to wake?\n3. Why B?\n",
			"m > Net > Why A?\nm > Net > You are on call (at night) \"- What first?\\n- Whom to wake?\"\nm > Net > Why B?"},

		"a label among questions": {"## Net\n- Why A?\n- Why B?\n- DNS\n  - Why C?\n  - Why D?\n", "m > Net > Why A?\nm > Net > Why B?\nm > DNS > Why C?\nm > DNS > Why D?"},

		"contents in a table of full addresses": {"## Contents\n| Question |\n|-|\n| [Why a?](https://a.example/#a) |\n| [Why b?](https://a.example/#b) |\n| [Why c?](https://a.example/#c) |\n## Why A?\nFor all that A is good for.\n## Why B?\nFor all that B is good for.\n", `
m > General > Why A? "For all that A is good for."
m > General > Why B? "For all that B is good for."`},

		"a bare Q and number": {"### Q1\nWhy A?\n\nSo.\n### Q2\nName a B.\n\nThis.\n", "m > General > Why A? \"So.\"\nm > General > Name a B. \"This.\""},

		"an answer's label, and a last word": {"## Why A?\na\n## Esimerkki:\nx\n## Why B?\nb\n## Why C?\nc\n## Why D?\nd\n## Why E?\n## Why F?\n## Why G?\n## Why H?\n## Kiitos\nKaikille.\n", `
m > General > Why A? "a\n## Esimerkki:\nx"
m > General > Why B? "b"
m > General > Why C? "c"
m > General > Why D? "d"
m > General > Why E?
m > General > Why F?
m > General > Why G?
m > General > Why H?`},

		"a heading that asks, after numbered questions": {"## 1. Why A?\n## 2. Why B?\n## 3. Why C?\n## 4. Why D?\n## Want more?\nBuy the book.\n",
			"m > General > Why A?\nm > General > Why B?\nm > General > Why C?\nm > General > Why D?"},

		"contents with no links": {"## All\n- Why A?\n- Why B?\n- Why C?\n## Go\n### Why A?\nFor all that A is good for.\n### Why B?\nFor all that B is good for.\n### Why C?\nFor all that C is good for.\n", `
m > Go > Why A? "For all that A is good for."
m > Go > Why B? "For all that B is good for."
m > Go > Why C? "For all that C is good for."`},

		"a numbered list in which the answered ones are headings": {"1. ### Why A?\n   For all that A is good for.\n2. ### Why B?\n   For all that B is good for.\n3. Why C?\n4. Why D?\n5. Why E?\n", `
m > General > Why A? "For all that A is good for."
m > General > Why B? "For all that B is good for."
m > General > Why C?
m > General > Why D?
m > General > Why E?`},

		"a bold question that wraps": {"**1) Why is it that\nthis wraps?**\n\na\n\n**2) Why not?**\n\nb\n", "m > General > Why is it that this wraps? \"a\"\nm > General > Why not? \"b\""},

		"one task, set again and again": {"### Explain this code\na\n### Explain this code\nb\n### Explain this code\nc\n", `
m > General > Explain this code "a"
m > General > Explain this code (2) "b"
m > General > Explain this code (3) "c"`},

		"the author's plans": {"## Go\n### Why A?\nFor all that A is good for.\n### Why B?\nFor all that B is good for.\n## Roadmap\n- [ ] Maps\n- [ ] Sets\n- [ ] Tests\n", `
m > Go > Why A? "For all that A is good for."
m > Go > Why B? "For all that B is good for."`},

		"a task with no answer is no topic": {"## Why A?\na\n## Why B?\nb\n## Name the parts of a C\n## Why D?\nd\n## Why E?\ne\n", `
m > General > Why A? "a"
m > General > Why B? "b"
m > General > Name the parts of a C
m > General > Why D? "d"
m > General > Why E? "e"`},

		"follow-ups stay with their question": {"### Why index?\nSpeed.\n- When not?\n- Which kind?\n### Why shard?\nSize.\n- By what?\n", `
m > General > Why index? "Speed.\n- When not?\n- Which kind?"
m > General > Why shard? "Size.\n- By what?"`},

		"bold labels in bold questions": {"**Why A?**\n\na\n\n**Example**\n\nx\n\n**Name the parts of a B**\n\nb\n\n**Why C?** c\n\n**1. First** one\n\n**Why D?**\nd\n\n**Why E?**\ne\n", `
m > General > Why A? "a\n\n**Example**\n\nx"
m > General > Name the parts of a B "b"
m > General > Why C? "c\n\n**1. First** one"
m > General > Why D? "d"
m > General > Why E? "e"`},

		"numbers in bold": {"## SQL\n**1)** Count the ads.\n\n´´´sql\nSELECT 1\n´´´\n\n**2)** List them.\n\nSELECT 2\n", `
m > SQL > Count the ads. "´´´sql\nSELECT 1\n´´´"
m > SQL > List them. "SELECT 2"`},

		"details in details, and one left open": {"<details><summary>Go</summary>\n<details><summary>Why?</summary>a</details>\n<details><summary>How?</summary>\nb\n<details><summary>When?</summary>c</details>\n</details>\n", `
m > Go > Why? "a"
m > Go > How? "b"
m > Go > When? "c"`},

		"a folded list": {"## Arrays\n<details><summary>Click to expand</summary>\n\n- Two Sum\n- 3Sum\n</details>\n", "m > Arrays > Two Sum\nm > Arrays > 3Sum"},

		"a fence left open": {"### Why?\n´´´go\nx\n### How?\n´´´go\ny\n´´´\n", `
m > General > Why? "´´´go\nx"
m > General > How? "´´´go\ny\n´´´"`},

		"questions in quotations":     {"> Why A?\n\nBecause.\n\n> Why B?\n\nSo.\n", "m > General > Why A? \"Because.\"\nm > General > Why B? \"So.\""},
		"one question to a file":      {"# What is a trie?\n\nA tree.\n\n## Uses\n\n- Prefixes\n", `m > General > What is a trie? "A tree.\n\n## Uses\n\n- Prefixes"`},
		"numbers against code":        {"1.Why A?\n\na\n\n2.´B´ or C?\n\nb\n", "m > General > Why A? \"a\"\nm > General > B or C? \"b\""},
		"a number over each question": {"### Pytanie 1\n#### Czym jest lista?\nCiąg.\n### Pytanie 2\n#### Czym jest zbiór?\nKlucze.\n", "m > General > Czym jest lista? \"Ciąg.\"\nm > General > Czym jest zbiór? \"Klucze.\""},
		"rules under headings":        {"# Enum\n---\nNames.\n# Struct\n---\nFields.\n# Class\n---\nMethods.\n", "m > General > Enum \"Names.\"\nm > General > Struct \"Fields.\"\nm > General > Class \"Methods.\""},
		"Notion's callouts":           {"<aside>\n📌 **Why A?**\n</aside>\n\na\n\n---\n\n<aside>\n📌 **Why B?**\n</aside>\n\nb\n", "m > General > 📌 Why A? \"a\"\nm > General > 📌 Why B? \"b\""},
		"numbers with no space":       {"1、什么是锁？\n\n一种机制。\n\n2、线程的状态\n\n答：五种。\n", "m > General > 什么是锁？ \"一种机制。\"\nm > General > 线程的状态 \"五种。\""},
		"labels in Russian":           {"Вопрос: Что такое мьютекс\nОтвет: Замок.\n\nВопрос: Зачем он\nОтвет: От гонок.\n", "m > General > Что такое мьютекс \"Замок.\"\nm > General > Зачем он \"От гонок.\""},
		"links around questions": {"## Languages\n- [French](fr.md)\n## Team\n- Who leads?\n- How big?\n- Name a risk\n## Elsewhere\n- [A blog](https://a.example)\n",
			"m > Team > Who leads?\nm > Team > How big?\nm > Team > Name a risk"},
	})
}

func TestWhatGoesInTheQuestion(t *testing.T) {
	t.Parallel()
	testShapes(t, "m.md", map[string]shape{
		"ticked options": {"#### Q1. Which sorts?\n- [ ] ls\n- [x] sort\n\nSee the manual.\n#### Q2. Pick a shell.\n- [x] sh\n- [ ] vi\n", `
m > General > Which sorts? ?"- ls\n- sort" "- sort\n\nSee the manual."
m > General > Pick a shell. ?"- sh\n- vi" "- sh"`},
		"code that is asked about": {"### What is the output?\n´´´\nprint(1)\n´´´\nOne.\n### Why print?\nTo see.\n### How do you print?\nCall it.\n", `
m > General > What is the output? ?"´´´\nprint(1)\n´´´" "One."
m > General > Why print? "To see."
m > General > How do you print? "Call it."`},
		"requirements over a solution": {"## 1. Parking lot\nThree floors.\n### Solution\nA heap.\n## 2. Lift\nTwo cars.\n### Solution\nA queue.\n", `
m > General > Parking lot ?"Three floors." "A heap."
m > General > Lift ?"Two cars." "A queue."`},
		"a solution within one answer": {"### Why leak?\nReferences.\n\n**Solution:** drop them.\n### Why not?\nScopes.\n", `
m > General > Why leak? "References.\n\n**Solution:** drop them."
m > General > Why not? "Scopes."`},
		"a title over a labelled question": {"### 1. Locks\n**Question:** Why lock?\n\n**Answer:** Races.\n### 2. Maps\n**Question:** Why hash?\n\n**Answer:** Speed.\n", `
m > General > Locks ?"Why lock?" "Races."
m > General > Maps ?"Why hash?" "Speed."`},
		"options under Q":   {"Q: Pick one\nA: red\nB: blue\nAnswer: B\n", `m > General > Pick one ?"A: red\nB: blue" "B"`},
		"answers in a fold": {"1. Name a lock\n<details><summary>Antwoord</summary>Mutex</details>\n\n2. Name a map\n<details><summary>Antwoord</summary>Hash</details>\n\n3. Name a tree\n<details><summary>Antwoord</summary>AVL</details>\n", "m > General > Name a lock \"Mutex\"\nm > General > Name a map \"Hash\"\nm > General > Name a tree \"AVL\""},
	})
}

func TestCardSyntaxes(t *testing.T) {
	t.Parallel()
	testShapes(t, "m.md", map[string]shape{
		"Obsidian": {"#flashcards\n\nA note.\n\nWhat prints?\n´´´\nstd::cout\n´´´\n??\nNothing.\n\nAt all.\n<!--SR:!2027-01-01,1,250-->\n\nTCP is ==ordered==.\n\nUse ´a::b´ freely.\n", `
m > General > What prints? ?"´´´\nstd::cout\n´´´" "Nothing.\n\nAt all."
m > General > TCP is [...]. "TCP is ordered."`},
		"Obsidian with no blank lines": {"#flashcards\nOne\n?\n1\nTwo\n?\n2\n", "m > General > One \"1\"\nm > General > Two \"2\""},
		"Obsidian with no tag":         {"Why?::So\nHow?::Thus\n", "m > General > Why? \"So\"\nm > General > How? \"Thus\""},
		"Logseq": {"- Locks\n\t- A note\n\t- Mutex #card\n\t  card-repeats:: 2\n\t\t- One owner\n\t- A {{cloze semaphore}} counts #card\n", `
m > Locks > Mutex "- One owner"
m > Locks > A [...] counts "A semaphore counts"`},
		"RemNote": {"- Trees\n    - Heap :: A tree\n        - top ;; The least\n    - Orders >>>\n        - Pre\n        - Post\n    - A leaf << No children\n    - AVL ↔ Balanced\n    - Trie→Prefixes\n", `
m > Trees > Heap "A tree"
m > Trees > Heap: top "The least"
m > Trees > Orders "- Pre\n- Post"
m > Trees > No children "A leaf"
m > Trees > AVL "Balanced"
m > Trees > Trie "Prefixes"`},
		"code that looks like cards": {"## C++\n- cin >> x\n- std::map\n- Templates\n- Moves\n", "m > C++ > cin >> x\nm > C++ > std::map\nm > C++ > Templates\nm > C++ > Moves"},
		"any one separator":          {"## Terms\nHeap ~> a tree\nTrie ~> prefixes\nSet ~> keys\n", "m > Terms > Heap \"a tree\"\nm > Terms > Trie \"prefixes\"\nm > Terms > Set \"keys\""},
		"a separator in bullets":     {"- Heap - a tree\n- Trie - prefixes\n- Set - keys\n", "m > General > Heap \"a tree\"\nm > General > Trie \"prefixes\"\nm > General > Set \"keys\""},
		"a link after a dash":        {"- Heap - https://a.example/1\n- Trie - https://a.example/2\n- Set - https://a.example/3\n", "m > General > Heap <https://a.example/1>\nm > General > Trie <https://a.example/2>\nm > General > Set <https://a.example/3>"},
	})
}

func TestPastedText(t *testing.T) {
	t.Parallel()
	testShapes(t, "l.txt", map[string]shape{
		"numbered, with answers": {"Nursing questions\n\nSafety\n1. How do you check a dose before you\ngive it?\nAgainst the chart.\n\nPage 2\n\nAnd with a colleague.\n2. Describe a handover.\nSituation first.\n\nTeams\n3. Why ask for help?\nIt is safer.\n", `
l > Safety > How do you check a dose before you give it? "Against the chart.\n\nAnd with a colleague."
l > Safety > Describe a handover. "Situation first."
l > Teams > Why ask for help? "It is safer."`},
		"semicolons":          {"Hund; dog\nKatze; cat\nMaus; mouse\n", "l > General > Hund \"dog\"\nl > General > Katze \"cat\"\nl > General > Maus \"mouse\""},
		"no blank lines":      {"Why A?\nBecause.\nWhy B?\nSo.\n", "l > General > Why A? \"Because.\"\nl > General > Why B? \"So.\""},
		"answers indented":    {"Why A?\n  Because.\nName a B\nWhy C?\n  So.\n", "l > General > Why A? \"Because.\"\nl > General > Name a B\nl > General > Why C? \"So.\""},
		"bullets as answers":  {"Why A?\n- one\n- two\n\nWhy B?\n- three\n", "l > General > Why A? \"- one\\n- two\"\nl > General > Why B? \"- three\""},
		"questions in blocks": {"Why us?\n\nTell me about a failure.\n\nYour best day\n\nWhy now?\n\nA hard call\n", "l > General > Why us?\nl > General > Tell me about a failure.\nl > General > Your best day\nl > General > Why now?\nl > General > A hard call"},
		"wrapped, no numbers": {"How would you improve a timetable for people who\ncannot read it?\nWhy us?\n", "l > General > How would you improve a timetable for people who cannot read it?\nl > General > Why us?"},
		"between rules":       {"Mutex\nA lock.\n---\nSemaphore\nA counter.\n---\nLatch\nA gate.\n", "l > General > Mutex \"A lock.\"\nl > General > Semaphore \"A counter.\"\nl > General > Latch \"A gate.\""},
		"text stays as typed": {"a*b*c\n# of islands\n<T> and [x](y)\n", "l > General > a*b*c\nl > General > # of islands\nl > General > <T> and [x](y)"},
	})
}
