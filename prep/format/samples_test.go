package format_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
)

// sample reads a real file from beside the repository. The other tests hold small twins of each.
func sample(t *testing.T, name string) (*format.Outline, string) {
	t.Helper()
	src, err := os.ReadFile("../../../shared/samples/" + name)
	if err != nil {
		t.Skip(err)
	}
	return read(t, name, string(src), format.Options{}), string(src)
}

func TestSampleCounts(t *testing.T) {
	for name, want := range map[string]struct{ items, links int }{
		"blind75-headerless.csv":    {75, 75},
		"tih-practice-tables.md":    {62, 62}, // one is a bullet that recommends a course
		"anki-export-excerpt.txt":   {17, 0},
		"system-design-legacy.apkg": {42, 0},
		"demo-current.apkg":         {20, 0},
	} {
		t.Run(name, func(t *testing.T) {
			o, _ := sample(t, name)
			linked := slices.DeleteFunc(items(o), func(it format.Item) bool { return it.URL == "" })
			if o.Len() != want.items || len(linked) != want.links {
				t.Errorf("%d items with %d links, want %v", o.Len(), len(linked), want)
			}
			if markup := regexp.MustCompile(`<br|<div|<span|&nbsp;|&lt;|(?i:please update)`).FindString(show(o)); markup != "" {
				t.Errorf("the text has %q", markup)
			}
		})
	}
}

func TestSampleRoadmapKeepsEveryCheckBox(t *testing.T) {
	o, src := sample(t, "ciu-roadmap.md")
	target := regexp.MustCompile(`\]\((?:[^()]|\([^()]*\))*\)`)
	bare := func(s string) string {
		return text.Tidy(strings.NewReplacer("[", "", "]", "", "*", "", "`", "", `\`, "").Replace(target.ReplaceAllString(s, "")))
	}
	var all strings.Builder
	for _, it := range items(o) {
		all.WriteString(bare(it.Name) + "\n" + bare(it.Description) + "\n")
	}
	boxes := regexp.MustCompile(`(?m)^\s*- \[ \] (.*)`).FindAllStringSubmatch(src, -1)
	for _, box := range boxes {
		if !strings.Contains(all.String(), bare(box[1])) {
			t.Errorf("lost %q", box[1])
		}
	}
	if tree := show(o); len(boxes) != 463 || !strings.Contains(tree, "> Linked Lists >") || strings.Contains(tree, "> Why use it?\n") {
		t.Errorf("%d check boxes, or the wrong topics", len(boxes))
	}
}
