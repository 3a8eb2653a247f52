package format_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
)

func fuzzReader(f *testing.F, kind format.Format, wrap func(*testing.T, string) string, seeds ...string) {
	for _, s := range seeds {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, src string) {
		if wrap != nil {
			src = wrap(t, src)
		}
		checkAnyInput(t, kind, src)
	})
}

// checkAnyInput wants an outline that the store would take, or a refusal.
func checkAnyInput(t *testing.T, kind format.Format, src string) {
	t.Helper()
	o, err := format.Read(t.Context(), strings.NewReader(src), "-", format.Options{Format: kind})
	if err == nil {
		checkPromises(t, o)
	} else if !fault.Is(err, fault.Invalid) {
		t.Fatalf("not a refusal: %v\nin %q", err, src)
	}
}

func TestReadersTakeAnyJumble(t *testing.T) {
	pieces := slices.Concat(awkward, slices.Repeat([]string{"\n", "\n\n", "\n- ", "\n  - ", "\n## ", ","}, 5), []string{
		"<summary>", "</summary>", "</details>", "<a href='u'>", "</a>", "<h2>", "</h2>", "|a|b|\n|-|-|\n", "[Link](https://a.example)", "**Why?**", "Topic",
		"<table>", "<tr><th>Name", "<tr><td>", "</table>", "\n\n1. Why?\n\n", "#flashcards\n", "::", "\n?\n", "\n> [!question] ", "[[a|b]]", "\t",
	})
	rng := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		var src strings.Builder
		for range rng.IntN(30) {
			src.WriteString(pieces[rng.IntN(len(pieces))])
		}
		for _, kind := range []format.Format{"", format.Markdown, format.CSV, format.Text, format.Anki} {
			checkAnyInput(t, kind, src.String())
		}
	}
}

func FuzzDetect(f *testing.F) {
	fuzzReader(f, "", nil, "a,b\n", "# a\n- b", "#html:true\na\tb", "\xff\xfea\x00", "PK\x03\x04")
}

func FuzzMarkdown(f *testing.F) {
	fuzzReader(f, format.Markdown, nil,
		"---\ntitle: T\n---\n# A\n- ### B\n\t- [ ] [c](https://a.example) - *d* <a href='x'>e</a>\n      - f\n",
		"| Name | Link |\n|---|---|\n| a | [b](#c) |\n\nQ: a\nA: b\n\n**Why?**\n\n> Q: c\n\n✅ d\n",
		"<details><summary>How?</summary>\n\n    - x\n</details>\n\nT\n=\n",
		"<!-- coach outline -->\n# S\n## T\n- [x] [a](<b>)\n\n  ```text\n  c\n  ```\n")
}

func FuzzCSV(f *testing.F) {
	fuzzReader(f, format.CSV, nil, "Title\n#,Problem,Topics,Link\n1,\"a\"\"\nb\",\"c, d\",www.a.example\nTotal,1\n", "sep=;\nA;;\nb;c;'=d\n")
}

func FuzzText(f *testing.F) {
	fuzzReader(f, format.Text, nil, "1. a (https://a.example)\nQ: b\n\nA: c\n", "a\tb\n")
}

func FuzzAnkiText(f *testing.F) {
	fuzzReader(f, format.Anki, nil,
		"#separator:tab\n#html:true\n#guid column:1\n#deck column:2\n#columns:a\tb\tc\ng\tA::B\t{{c1::a::b}}<sup>2</sup>\t<ol><li><a href=http://a>b</a><pre> c</pre>[sound:d]\n")
}

func FuzzWorkbook(f *testing.F) {
	fuzzReader(f, format.XLSX, func(t *testing.T, sheet string) string { return workbook(t, richStrings, sheet) }, textRow("Name", "Notes")+richRows)
}

func FuzzPackage(f *testing.F) {
	fuzzReader(f, format.APKG, func(t *testing.T, db string) string { return zipped(t, map[string]string{"collection.anki21": db}) },
		collection(f, schema11), collection(f, schema18))
}

func FuzzRoundTrip(f *testing.F) {
	f.Add("S", "# T", "1. [a]", "- b\n\n<c>", "https://a.example/(d)")
	f.Fuzz(func(t *testing.T, study, topic, name, description, url string) {
		r, storable := format.SubtopicRow{GUID: "g"}, true
		keep := func(s string, err error) string {
			storable = storable && err == nil
			return s
		}
		r.Study, r.Topic, r.Name = keep(prep.CheckName("study", study)), keep(prep.CheckName("topic", topic)), keep(prep.CheckName("subtopic", name))
		r.Description, r.URL = keep(prep.CheckText("description", description, prep.MaxDescription)), keep(prep.CheckText("url", url, prep.MaxURL))
		if storable {
			checkRoundTrip(t, []format.SubtopicRow{r})
		}
	})
}
