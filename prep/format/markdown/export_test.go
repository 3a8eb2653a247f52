package markdown_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/formattest"
	"github.com/coach/coach/prep/format/markdown"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

func checkReadsBack(t *testing.T, c item.Content) {
	t.Helper()
	row := format.SubtopicRow{Study: "S", Topic: "T", Content: c}
	last := format.SubtopicRow{Study: "S", Topic: "U", Name: "Last"}
	src := formattest.Written(t, markdown.Write, row, last)
	want := item.Classify(c, item.Hints{})
	if got := formattest.Items(formattest.Read(t, "-", src, format.Options{})); len(got) != 2 || got[0].Content != want {
		t.Fatalf("got  %+v\nwant %+v\nfrom %q", got, want, src)
	}
}

func TestEveryFieldReadsBack(t *testing.T) {
	t.Parallel()
	pieces := []string{"a", " ", "\t", "\n", "\n\n", "\r", "\u00a0", "- ", "# ", "```", "```text\n", "\n```\n", "~~~", "<b>Answer:</b>", "\n<b>Type:</b> fact\n", "[a](b)", "*_", "`", `\`}
	rng := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var c item.Content
		for _, field := range item.Fields {
			var value strings.Builder
			for range rng.IntN(6) {
				value.WriteString(pieces[rng.IntN(len(pieces))])
			}
			if field.IsFreeText() {
				_ = field.Set(&c, value.String())
			}
		}
		c.Type, c.Minutes = item.Types[rng.IntN(len(item.Types))], float64(rng.IntN(3))/2
		if c, err := c.Check(); err == nil {
			checkReadsBack(t, c)
		}
	}
	// A link would make it a problem, and has more marks than a line may.
	address := text.Optional("https://leetcode.com/problems/" + strings.Repeat("_[*", 600))
	checkReadsBack(t, item.Content{Name: strings.Repeat("*", 500), URL: address, Type: item.Concept})
}

// A field that is added to items must be given a label here, or exports would lose it.
func TestExportHasEveryField(t *testing.T) {
	t.Parallel()
	c := item.Content{Type: item.Design}
	for _, field := range item.Fields {
		if field.Get(c) == "" {
			_ = field.Set(&c, "7")
		}
	}
	checkReadsBack(t, c)
}

func TestAnOutlineEditedByHand(t *testing.T) {
	t.Parallel()
	const start = "<!-- coach outline -->\n# S\n## T\n"
	o := formattest.Read(t, "m.md", start+"- [x] Done\n* Why?\n\t<b>Question:</b> Really.\n\t<b>Answer:</b> So.\n\nA note.\n", format.Options{})
	formattest.Expect(t, o, "S > T > Done\nS > T > Why? ?\"Really.\" \"So.\"")
	if got := formattest.Remarks(o.LeftOut); got != "9: prose" {
		t.Error(got)
	}
	formattest.Refused(t, "m.md", start+"- a\n  <b>Minutes:</b> soon\n", format.Options{}, "line 4", "soon")
	formattest.Refused(t, "m.md", start+"- a\n  <b>Answer:</b> b\n  <b>Answer:</b> c\n", format.Options{}, "line 4", "twice")
}
