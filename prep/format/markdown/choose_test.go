package markdown_test

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/files"
	"github.com/coach/coach/prep/format/formattest"
	"github.com/coach/coach/prep/format/markdown"
	"github.com/coach/coach/prep/item"
)

func TestTheReportSaysWhatWasChosen(t *testing.T) {
	t.Parallel()
	for src, want := range map[string]string{
		"## A\n### Why?\na\n## B\n### How?\nb\n":                                       "Read each ### heading as a question: 2 items in 2 topics.",
		"- a - w\n- b - x\n- c - y\n":                                                  `Read each line as an item, split at its first " - ": 3 items in 1 topic.`,
		"## A\n### Why?\na\n### How?\nb\n### Who?\nc\n## B\n**When?**\n\n**Where?**\n": "Read each ### heading as a question, and in places each bold line (2): 5 items in 2 topics.",
	} {
		if got := formattest.Read(t, "m.md", src, format.Options{}).Reading; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// notes could be headings with answers, or topics with items.
const notes = "## Heap\nA tree in an array\n- push an item\n- pop an item\n## Trie\nA prefix tree\n- insert a word\n- find a word\n## Set\nA table of keys\n- add one key\n- test one key\n"

func TestTwoLikelyReadingsStopTheImport(t *testing.T) {
	t.Parallel()
	formattest.Refused(t, "m.md", notes, format.Options{}, "more than one way", `h2 (each ## heading: 3 items, from "Heap")`, "list (each list entry: 6 items")
	if _, err := files.Read(t.Context(), strings.NewReader(notes), "m.md", format.Options{}); !errors.Is(err, markdown.ErrUnclear) {
		t.Errorf("got %v", err)
	}
}

func TestAFewSectionsOverALongListStopTheImport(t *testing.T) {
	t.Parallel()
	src := "## Muutokset\nKaikki ehdotukset ovat tervetulleita.\n## Koonti\nTeksti on yhdessä tiedostossa.\n## Aiheet\n"
	for i := 1; i <= 30; i++ {
		src += fmt.Sprintf("%d. Asian %d tärkeimmät osat.\n", i, i)
	}
	formattest.Refused(t, "m.md", src, format.Options{}, "more than one way", "list (each list entry: 30 items")
}

func TestNotesThatMayBeReadALevelTooDeepStopTheImport(t *testing.T) {
	t.Parallel()
	prose := strings.Repeat("Paketit kulkevat verkossa. ", 40) + "\n"
	for _, c := range []struct {
		own   string // the text right under each ## heading
		parts int
		stops bool
	}{{"", 2, true}, {prose[:270] + "\n", 5, true}, {"", 5, false}} {
		var src strings.Builder
		for section := range 4 {
			fmt.Fprintf(&src, "## Aihe %d\n%s", section, c.own)
			for part := range c.parts {
				fmt.Fprintf(&src, "### Osa %d-%d\n%s", section, part, prose)
			}
		}
		if c.stops {
			formattest.Refused(t, "m.md", src.String(), format.Options{}, "more than one way", "h3 (", "h2 (each ## heading: 4 items")
		} else if got := formattest.Read(t, "m.md", src.String(), format.Options{}); got.Len() != 20 {
			t.Error(got.Reading)
		}
	}
}

func TestAFewQuestionsOverManyStopTheImport(t *testing.T) {
	t.Parallel()
	src := "## Why Go?\nSpeed.\n## Why maps?\nLookups.\n\n"
	for i := 1; i <= 20; i++ {
		src += fmt.Sprintf("%d. Why %d?\n   For all that it is good for.\n", i, i)
	}
	formattest.Refused(t, "m.md", src, format.Options{}, "more than one way", "h2 (each ## heading: 2 items", "list (each list entry: 20 items")
}

func TestListsThatMayBeAdviceStopTheImport(t *testing.T) {
	t.Parallel()
	const src = "## Roles\n- Small firms want a coder\n## Team\n- Who leads?\n- How big?\n- Name a risk\n- Why now?\n- What next?\n- Who left?\n## Offer\n- Bargain hard\n- Ask for shares\n"
	formattest.Refused(t, "m.md", src, format.Options{}, "may be advice", "asking (", "6 items", "list (each list entry: 9 items")
	for items, want := range map[string]int{"asking": 6, "list": 9} {
		if got := formattest.Read(t, "m.md", src, format.Options{Items: items}); got.Len() != want {
			t.Errorf("%s gave\n%s", items, formattest.Show(got))
		}
	}
}

func TestTheFirstQuestionAtTheWrongLevel(t *testing.T) {
	t.Parallel()
	src := "# Go\n# Why 0?\nBecause.\n"
	for i := 1; i <= 10; i++ {
		src += fmt.Sprintf("## Why %d?\nBecause.\n", i)
	}
	if got := formattest.Read(t, "m.md", src, format.Options{}).Reading; got != "Read each ## heading as a question: 11 items in 1 topic." {
		t.Error(got)
	}
}

func TestLeavingOutMostOfTheTextStopsTheImport(t *testing.T) {
	t.Parallel()
	src := strings.Repeat("A paragraph of an essay that goes on and on.\n\n", 200) + "- one\n- two\n"
	formattest.Refused(t, "m.md", src, format.Options{}, "would leave out 100%", "list (each list entry")
	formattest.Expect(t, formattest.Read(t, "m.md", src, format.Options{Items: "list"}), "m > General > one\nm > General > two")
}

func TestItemsOverridesTheChoice(t *testing.T) {
	t.Parallel()
	const nested = "## T\n- a\n  - b\n  - c\n\n| Name |\n|---|\n| d |\n"
	for _, c := range []struct {
		src, items string
		want       int
	}{
		{notes, "h2", 3}, {notes, "##", 3}, {notes, "List", 6}, {notes, "lines", 9},
		{nested, "list", 2}, {nested, "list2", 2}, {nested, "table", 1},
		{"# A\na\n", "h1", 1},
		{"a::b\n\nprose\n\nmore prose\n", "cards", 1},
		{"a\n\nb\n\n---\n\n**c**\n\nd\n", "rules", 2},
	} {
		if got := formattest.Read(t, "m.md", c.src, format.Options{Items: c.items}); got.Len() != c.want {
			t.Errorf("%s gave\n%s\nwant %d items", c.items, formattest.Show(got), c.want)
		}
	}
	formattest.Refused(t, "m.md", notes, format.Options{Items: "details"}, "no <details> block", "h2 (")
	formattest.Refused(t, "m.md", notes, format.Options{Items: "chapters"}, "chapters", strings.Join(markdown.Units(), ", "))
}

func TestNotesInAFolderGiveNoItems(t *testing.T) {
	t.Parallel()
	for path, src := range map[string]string{"a.md": notes, "b.md": "## Monday\nRead a book.\n## Tuesday\nRested.\n", "c.txt": "numpy\npandas\n"} {
		if _, err := files.Read(t.Context(), strings.NewReader(src), path, format.Options{InFolder: true}); !errors.Is(err, format.ErrNoItems) {
			t.Errorf("%s: got %v", path, err)
		}
	}
	if o := formattest.Read(t, "m.md", "a = x\nb = y\nc = z\n", format.Options{InFolder: true}); o.Len() != 3 {
		t.Error(formattest.Show(o))
	}
	formattest.Expect(t, formattest.Read(t, "m.md", "- [ ] Two Sum\n", format.Options{InFolder: true}), "m > General > Two Sum")
}

func TestAQuestionAtTheWrongLevel(t *testing.T) {
	t.Parallel()
	var src strings.Builder
	for i := 1; i <= 24; i++ {
		fmt.Fprintf(&src, "%s %d. Why %d?\nBecause.\n", cmp.Or(map[int]string{5: "##", 9: "####"}[i], "###"), i, i)
	}
	if got := formattest.Read(t, "m.md", src.String(), format.Options{}).Reading; got != "Read each ### heading as a question: 24 items in 1 topic." {
		t.Error(got)
	}
}

func TestANumberedTaskAtTheWrongLevel(t *testing.T) {
	t.Parallel()
	const src = "### 1. Why A?\na\n### 2. Why B?\nb\n## 3. Sort a list\nc\n### 4. Why D?\nd\n"
	if got := formattest.Read(t, "m.md", src, format.Options{}).Reading; got != "Read each ### heading as a question: 4 items in 1 topic." {
		t.Error(got)
	}
}

func TestLeavingOutQuestionsStopsTheImport(t *testing.T) {
	t.Parallel()
	src := "## More\n- Who?\n- When?\n- Where?\n" + strings.Repeat("- a note\n", 7) + "## Go\n"
	for i := range 9 {
		src += fmt.Sprintf("### Why %d?\nFor all that it is good for.\n", i)
	}
	formattest.Refused(t, "m.md", src, format.Options{}, "would leave out 3 questions", "h3 (each ### heading: 9 items")
}

func TestAHeadingThatAsksOverManyQuestionsIsTheirTopic(t *testing.T) {
	t.Parallel()
	src := "### Ready for these?\n"
	for i := range 6 {
		src += fmt.Sprintf("<details><summary>Why %d?</summary>For all that it is good for.</details>\n", i)
	}
	if got := formattest.Read(t, "m.md", src, format.Options{}).Reading; got != "Read each <details> block as a question: 6 items in 1 topic." {
		t.Error(got)
	}
}

func TestQuestionsThatAreLinksAreNoFrame(t *testing.T) {
	t.Parallel()
	src := "## Often\n"
	for i := range 8 {
		src += fmt.Sprintf("- [Why %d?](https://a.example/%d)\n", i, i)
	}
	if got := formattest.Read(t, "m.md", src+"## Seldom\n- Why not?\n", format.Options{}); got.Len() != 9 {
		t.Error(formattest.Show(got))
	}
}

func TestManyQuestionsInOneAnswerAreReported(t *testing.T) {
	t.Parallel()
	src := "### Why?\nSo that all of it works as it should.\n- A?\n- B?\n- C?\n- D?\n- E?\n### How?\nWith care.\n"
	if got := formattest.Remarks(formattest.Read(t, "m.md", src, format.Options{}).Changed); got != "1: has 5 more questions, which are kept in its answer" {
		t.Error(got)
	}
}

func TestTypes(t *testing.T) {
	t.Parallel()
	for src, want := range map[string]item.Type{
		"Q: Why?\nA: So.\n":   item.Fact,
		"#flashcards\na::b\n": item.Fact,
		"### Why?\nSo.\n":     item.Concept,
		"- [Two Sum](https://leetcode.com/problems/two-sum/)\n":     item.Problem,
		"| Problem | Difficulty |\n|---|---|\n| Two Sum | Easy |\n": item.Problem,
	} {
		if got := formattest.Items(formattest.Read(t, "m.md", src, format.Options{}))[0].Type; got != want {
			t.Errorf("%q is a %s, want %s", src, got, want)
		}
	}
}

// One list of questions gives the same names and topics in whichever unit it is
// written, however its questions are worded and whatever its answers hold.
func TestEveryUnitGivesTheSameItems(t *testing.T) {
	t.Parallel()
	layouts := []string{
		"### %[2]s\n\n%[3]s\n\n", "#### %d. %s\n%s\n\n---\n\n", "%d. ### %s\n\n%s\n\n[back](#top)\n\n", "**%d. %s**\n\n%s\n\n",
		"<details>\n<summary>%[2]s</summary>\n\n%[3]s\n</details>\n\n", "Q%d: %s\nA: %s\n\n", "%d. %s\n\n%s\n\n", "%[2]s\n?\n%[3]s\n<!--SR:!2027-01-01,1,250-->\n\n",
	}
	wordings := []string{"What is thing %d?", "Почему вещь %d нужна?", "东西 %d 是什么？", "Mikä on asia %d?", "Thing %d against the other things", "Asian %d tärkeimmät osat lyhyesti"}
	answers := []string{"Plain words.", "Two.\n\nParagraphs.", "It has:\n\n- one\n- two", "Like so:\n\n```sh\n# no heading\n- no entry\n```", "Steps:\n\n1. First\n2. Second\n\nDone.", "Short.\n\n**Example:**\n\nLong."}
	for seed := range uint64(300) {
		rng := rand.New(rand.NewPCG(seed, 15))
		layout := layouts[rng.IntN(len(layouts))]
		var src strings.Builder
		var want []string
		for topic := range 2 + rng.IntN(3) {
			fmt.Fprintf(&src, "## Topic %d\n\n", topic)
			for i := range 4 + rng.IntN(5) {
				number := len(want) + 1
				// At least every other one asks.
				name := fmt.Sprintf(wordings[rng.IntN(4+2*(i%2))], number)
				fmt.Fprintf(&src, layout, number, name, answers[rng.IntN(len(answers))])
				want = append(want, fmt.Sprintf("Topic %d > %s", topic, name))
			}
		}
		var got []string
		for e := range formattest.Read(t, "m.md", src.String(), format.Options{}).Entries() {
			got = append(got, e.Topic+" > "+e.Name)
		}
		if strings.Join(got, "\n") != strings.Join(want, "\n") {
			t.Fatalf("seed %d: got\n%s\nfrom\n%s", seed, strings.Join(got, "\n"), src.String())
		}
	}
}
