// Package formattest helps to test the readers and writers of package format.
package formattest

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coach/coach/cli/nextstep" //nolint:depguard // only tests import this, and they check the flags that a refusal names
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/files"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

// Read reads src as a file at path, and checks the promises of the outline.
func Read(t testing.TB, path, src string, opt format.Options) *format.Outline {
	t.Helper()
	o, err := files.Read(t.Context(), strings.NewReader(src), path, opt)
	if err != nil {
		t.Fatalf("%v\nin %q", err, text.Cut(src, 600))
	}
	CheckPromises(t, o)
	return o
}

// Refused checks that reading fails as bad input, and that a command would say every one of the words.
func Refused(t *testing.T, path, src string, opt format.Options, words ...string) {
	t.Helper()
	_, err := files.Read(t.Context(), strings.NewReader(src), path, opt)
	if !fault.Is(err, fault.Invalid) {
		t.Fatalf("got %v, want a refusal", err)
	}
	worded := nextstep.Fault(err).Error()
	for _, w := range words {
		if !strings.Contains(worded, w) {
			t.Errorf("%q does not mention %q", worded, w)
		}
	}
}

// Show writes one line an item: study > topic > name <url> ?"question" "description".
func Show(o *format.Outline) string {
	var lines []string
	for _, s := range o.Studies {
		for _, topic := range s.Topics {
			for _, it := range topic.Items {
				line := s.Name + " > " + topic.Name + " > " + it.Name
				if it.URL != "" {
					line += " <" + string(it.URL) + ">"
				}
				if it.Question != "" {
					line += fmt.Sprintf(" ?%q", it.Question)
				}
				if it.Description != "" {
					line += fmt.Sprintf(" %q", it.Description)
				}
				lines = append(lines, line)
			}
		}
	}
	return strings.Join(lines, "\n")
}

// Expect compares an outline with what [Show] should write of it.
func Expect(t *testing.T, o *format.Outline, want string) {
	t.Helper()
	if got := Show(o); got != strings.TrimSpace(want) {
		t.Errorf("got\n%s\nwant\n%s", got, strings.TrimSpace(want))
	}
}

// Items lists an outline's items.
func Items(o *format.Outline) (all []format.Item) {
	for _, s := range o.Studies {
		for _, topic := range s.Topics {
			all = append(all, topic.Items...)
		}
	}
	return all
}

// Remarks writes one line a remark: its line and reason.
func Remarks(list []format.Remark) string {
	var lines []string
	for _, r := range list {
		lines = append(lines, fmt.Sprintf("%d: %s", r.Line, r.Reason))
	}
	return strings.Join(lines, "\n")
}

// CheckPromises holds an outline to the store's own rules.
func CheckPromises(t testing.TB, o *format.Outline) {
	t.Helper()
	seen := map[string]bool{}
	unique := func(place, name string) string {
		if got, err := item.CheckName("item", name); err != nil || got != name {
			t.Fatalf("the store would not take the name %q as it is: %v", name, err)
		}
		place += "\x00" + text.Key(name)
		if seen[place] {
			t.Fatalf("%q is there twice", name)
		}
		seen[place] = true
		return place
	}
	for _, s := range o.Studies {
		study := unique("", s.Name)
		for _, topic := range s.Topics {
			place := unique(study, topic.Name)
			for _, it := range topic.Items {
				unique(place, it.Name)
				if it.GUID != "" && seen["guid "+it.GUID] {
					t.Fatalf("%q repeats the guid %q", it.Name, it.GUID)
				}
				seen["guid "+it.GUID] = true
				if stored, err := it.Check(); err != nil || stored != it.Content {
					t.Fatalf("the store would not take %q as it is: %v", it.Name, err)
				}
			}
		}
	}
}

// FuzzReader feeds one reader any input, which wrap may first put in an archive.
func FuzzReader(f *testing.F, kind format.Format, wrap func(*testing.T, string) string, seeds ...string) {
	for _, s := range seeds {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, src string) {
		if wrap != nil {
			src = wrap(t, src)
		}
		CheckAnyInput(t, kind, src)
	})
}

// CheckAnyInput wants an outline that the store would take, or a refusal.
func CheckAnyInput(t *testing.T, kind format.Format, src string) {
	t.Helper()
	o, err := files.Read(t.Context(), strings.NewReader(src), "-", format.Options{Format: kind})
	if err == nil {
		CheckPromises(t, o)
	} else if !fault.Is(err, fault.Invalid) {
		t.Fatalf("not a refusal: %v\nin %q", err, src)
	}
}

// Rows feeds a writer.
func Rows[T any](rows ...T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for _, r := range rows {
			if !yield(r, nil) {
				return
			}
		}
	}
}

// Written returns what a writer makes of the rows.
func Written[T any](t testing.TB, write func(io.Writer, iter.Seq2[T, error]) error, rows ...T) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out, Rows(rows...)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// Sample reads a real file from a folder shared/samples above the repository,
// and skips the test where there is none. The other tests hold small twins of each.
func Sample(t *testing.T, name string) (*format.Outline, string) {
	t.Helper()
	for above := 1; above <= 8; above++ {
		src, err := os.ReadFile(strings.Repeat("../", above) + "shared/samples/" + name)
		if err == nil {
			return Read(t, name, string(src), format.Options{}), string(src)
		}
	}
	t.Skipf("there is no sample %s", name)
	return nil, ""
}

// Content returns an item's content with the three fields that most tests need.
func Content(name, description, url string) item.Content {
	return item.Content{Name: name, Description: text.Optional(description), URL: text.Optional(url), Type: item.Concept}
}

// Folder makes a temporary folder of that name with the files, by their paths below it.
func Folder(t testing.TB, name string, files map[string]string) string {
	t.Helper()
	root := filepath.Join(t.TempDir(), name)
	for path, content := range files {
		path = filepath.Join(root, path)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return root
}
