package files_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/formattest"
	"github.com/coach/coach/prep/item"
)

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
			formattest.CheckAnyInput(t, kind, src.String())
		}
	}
}

func FuzzDetect(f *testing.F) {
	formattest.FuzzReader(f, "", nil, "a,b\n", "# a\n- b", "#html:true\na\tb", "\xff\xfea\x00", "PK\x03\x04")
}

func FuzzRoundTrip(f *testing.F) {
	f.Add("S", "# T", "1. [a]", "- b\n\n<c>", "https://a.example/(d)")
	f.Fuzz(func(t *testing.T, study, topic, name, description, url string) {
		study, studyErr := item.CheckName("study", study)
		topic, topicErr := item.CheckName("topic", topic)
		content, err := formattest.Content(name, description, url).Check()
		if errors.Join(studyErr, topicErr, err) == nil {
			checkRoundTrip(t, []format.SubtopicRow{{GUID: "g", Study: study, Topic: topic, Content: content}})
		}
	})
}
