package snapshot

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/store"
)

// FuzzJSON holds that the reader refuses a file as a fault of its own, or else
// gives rows that the store would take. It opens no store.
func FuzzJSON(f *testing.F) {
	for _, path := range []string{"../testdata/interview-prep.json", "../testdata/format-1.json", "../testdata/format-2.json"} {
		content, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(content))
	}
	f.Add(`{"studies":[{"id":1,"name":""},{"id":2,"name":" "}],"gaps":[{}],"interviews":null}`)
	f.Fuzz(func(t *testing.T, content string) {
		s, err := Read(t.Context(), strings.NewReader(content), 0, func(string, int, int) {})
		if fault.Is(err, fault.Internal) {
			t.Fatal(err)
		} else if err != nil {
			return
		}
		for _, study := range s.studies {
			if name, err := item.CheckName("study", study.Name); err != nil || name != study.Name {
				t.Fatalf("the store would not take study %d, %q: %v", study.ID, study.Name, err)
			}
		}
		for _, sub := range s.subtopics {
			if content, err := sub.content().Check(); err != nil || content != sub.content() {
				t.Fatalf("the store would not take subtopic %d, %+v: %v", sub.ID, sub.content(), err)
			}
		}
	})
}

func names[R any](fields []field[R]) (texts, values []string) {
	for _, f := range fields {
		if f.isText {
			texts = append(texts, f.name)
		} else {
			values = append(values, f.name)
		}
	}
	return texts, values
}

// A field that only the store tracked would never be merged, and one that only the merge knew would have no stamps.
func TestTheStoreTracksWhatIsMerged(t *testing.T) {
	list := func(texts, values []string) string {
		return strings.Join(slices.Sorted(slices.Values(texts)), " ") + "; " + strings.Join(slices.Sorted(slices.Values(values)), " ")
	}
	merged := map[store.Table]string{
		store.Owners:     list(names(settingsFields())),
		store.Studies:    list(names(studyFields())),
		store.Topics:     list(names(topicFields())),
		store.Subtopics:  list(names(subtopicFields())),
		store.Goals:      list(names(goalFields())),
		store.Interviews: list(names(recordFields())),
	}
	for _, table := range store.TrackedTables() {
		if table.Links != nil {
			table.Values = append(table.Values, table.Links.Field)
		}
		if tracked := list(table.Texts, table.Values); tracked != merged[table.Table] {
			t.Errorf("of %s the store tracks %q, and the merge joins %q", table.Table, tracked, merged[table.Table])
		}
	}
}
