package transfer

import (
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// FuzzJSON holds that the reader refuses a file as a fault of its own, or else
// gives a tree that the store would take. It opens no store, only the stage.
func FuzzJSON(f *testing.F) {
	for _, path := range []string{"testdata/interview-prep.json", "testdata/format-1.json"} {
		content, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(content))
	}
	f.Add(`{"studies":[{"id":1,"name":""},{"id":2,"name":" "}],"gaps":[{}],"interviews":null}`)
	f.Fuzz(func(t *testing.T, content string) {
		b, err := newBundle(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		defer b.stage.Close()
		if err = b.readJSON(t.Context(), strings.NewReader(content), 0, ""); err == nil {
			err = b.link()
		}
		if fault.Is(err, fault.Internal) {
			t.Fatal(err)
		} else if err != nil {
			return
		}
		for kind, l := range b.levels {
			for _, it := range l.items {
				if name, err := item.CheckName(string(kind), it.Name); err != nil || name != it.Name || it.study().kind != store.KindStudy {
					t.Fatalf("the store would not take %s %d, %q: %v", kind, it.ID, it.Name, err)
				}
			}
		}
		for _, it := range b.levels[store.KindSubtopic].items {
			d, err := b.description(it)
			if err != nil || !utf8.ValidString(d) || strings.Contains(d, "\x00") || text.Len(d) > item.MaxText {
				t.Fatalf("subtopic %d has the description %q: %v", it.ID, d, err)
			}
		}
	})
}
