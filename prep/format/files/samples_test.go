package files_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/formattest"
)

func TestSampleCounts(t *testing.T) {
	for name, want := range map[string]struct{ items, links int }{
		"blind75-headerless.csv":    {75, 75},
		"tih-practice-tables.md":    {62, 62}, // one is a bullet that recommends a course
		"anki-export-excerpt.txt":   {17, 0},
		"system-design-legacy.apkg": {42, 0},
		"demo-current.apkg":         {20, 0},
	} {
		t.Run(name, func(t *testing.T) {
			o, _ := formattest.Sample(t, name)
			linked := slices.DeleteFunc(formattest.Items(o), func(it format.Item) bool { return it.URL == "" })
			if o.Len() != want.items || len(linked) != want.links {
				t.Errorf("%d items with %d links, want %v", o.Len(), len(linked), want)
			}
			if markup := regexp.MustCompile(`<br|<div|<span|&nbsp;|&lt;|(?i:please update)`).FindString(formattest.Show(o)); markup != "" {
				t.Errorf("the text has %q", markup)
			}
		})
	}
}
