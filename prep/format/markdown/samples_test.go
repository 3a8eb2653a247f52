package markdown_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/coach/coach/prep/format/formattest"
	"github.com/coach/coach/prep/text"
)

func TestSampleRoadmapKeepsEveryCheckBox(t *testing.T) {
	o, src := formattest.Sample(t, "ciu-roadmap.md")
	target := regexp.MustCompile(`\]\((?:[^()]|\([^()]*\))*\)`)
	bare := func(s string) string {
		return text.Tidy(strings.NewReplacer("[", "", "]", "", "*", "", "`", "", `\`, "").Replace(target.ReplaceAllString(s, "")))
	}
	var all strings.Builder
	for _, it := range formattest.Items(o) {
		all.WriteString(bare(it.Name) + "\n" + bare(string(it.Description)) + "\n")
	}
	boxes := regexp.MustCompile(`(?m)^\s*- \[ \] (.*)`).FindAllStringSubmatch(src, -1)
	for _, box := range boxes {
		if !strings.Contains(all.String(), bare(box[1])) {
			t.Errorf("lost %q", box[1])
		}
	}
	if tree := formattest.Show(o); len(boxes) != 463 || !strings.Contains(tree, "> Linked Lists >") || strings.Contains(tree, "> Why use it?\n") {
		t.Errorf("%d check boxes, or the wrong topics", len(boxes))
	}
}
