package format_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
)

func read(t testing.TB, path, src string, opt format.Options) *format.Outline {
	t.Helper()
	o, err := format.Read(t.Context(), strings.NewReader(src), path, opt)
	if err != nil {
		t.Fatalf("%v\nin %q", err, text.Cut(src, 600))
	}
	checkPromises(t, o)
	return o
}

// refused checks that reading fails as bad input, with a message that has every word.
func refused(t *testing.T, path, src string, opt format.Options, words ...string) {
	t.Helper()
	_, err := format.Read(t.Context(), strings.NewReader(src), path, opt)
	if !fault.Is(err, fault.Invalid) {
		t.Fatalf("got %v, want a refusal", err)
	}
	for _, w := range words {
		if !strings.Contains(err.Error(), w) {
			t.Errorf("%q does not mention %q", err, w)
		}
	}
}

// show writes one line an item: study > topic > name <url> "description".
func show(o *format.Outline) string {
	var lines []string
	for _, s := range o.Studies {
		for _, topic := range s.Topics {
			for _, it := range topic.Items {
				line := s.Name + " > " + topic.Name + " > " + it.Name
				if it.URL != "" {
					line += " <" + it.URL + ">"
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

func expect(t *testing.T, o *format.Outline, want string) {
	t.Helper()
	if got := show(o); got != strings.TrimSpace(want) {
		t.Errorf("got\n%s\nwant\n%s", got, strings.TrimSpace(want))
	}
}

func items(o *format.Outline) (all []format.Item) {
	for _, s := range o.Studies {
		for _, topic := range s.Topics {
			all = append(all, topic.Items...)
		}
	}
	return all
}

func remarks(list []format.Remark) string {
	var lines []string
	for _, r := range list {
		lines = append(lines, fmt.Sprintf("%d: %s", r.Line, r.Reason))
	}
	return strings.Join(lines, "\n")
}

// checkPromises holds an outline to the store's own rules.
func checkPromises(t testing.TB, o *format.Outline) {
	t.Helper()
	seen := map[string]bool{}
	unique := func(place, name string) string {
		if got, err := prep.CheckName("item", name); err != nil || got != name {
			t.Fatalf("the store would not take the name %q as it is: %v", name, err)
		}
		if place += "\x00" + text.Key(name); seen[place] {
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
				if it.Key == "" || seen[it.Key] {
					t.Fatalf("%q has the empty or repeated key %q", it.Name, it.Key)
				}
				seen[it.Key] = true
				for s, limit := range map[*string]int{&it.Description: prep.MaxDescription, &it.URL: prep.MaxURL} {
					if got, err := prep.CheckText("text", *s, limit); err != nil || got != *s {
						t.Fatalf("the store would not take %q as it is: %v", text.Cut(*s, 80), err)
					}
				}
			}
		}
	}
}

func TestLongNameIsKeptWhole(t *testing.T) {
	name := strings.Repeat("é", 700)
	o := read(t, "s.csv", "name,notes\n"+name+",why\n"+name+"!,why\n", format.Options{})
	for i, it := range items(o) {
		if want := name + []string{"", "!"}[i] + "\n\nwhy"; it.Description != want {
			t.Errorf("item %d lost its name: %q", i, it.Description)
		}
	}
	if o.Len() != 2 || len(o.Changed) != 3 {
		t.Errorf("%d items; changed:\n%s", o.Len(), remarks(o.Changed))
	}
}

func TestLongDescriptionIsReported(t *testing.T) {
	o := read(t, "s.csv", "name,notes\nBig,"+strings.Repeat("x", 70000), format.Options{})
	if got := remarks(o.LeftOut); got != "2: the part of a description past 64,000 characters" {
		t.Error(got)
	}
}

func TestSameNames(t *testing.T) {
	o := read(t, "s.csv", "front,back\nHeap,tree\nHEAP,memory\nheap,tree\nHeap,memory\nHeap (2),third\n", format.Options{})
	expect(t, o, `
s > General > Heap "tree"
s > General > HEAP (2) "memory"
s > General > Heap (2) (2) "third"`)
	if got := remarks(o.LeftOut); got != "4: repeats an earlier item\n5: repeats an earlier item" {
		t.Error(got)
	}
}

func TestKeySurvivesEditsElsewhere(t *testing.T) {
	before := items(read(t, "p.md", "## Graphs\n- BFS\n", format.Options{}))
	after := items(read(t, "p.md", "## Graphs\n- DFS\n- [x] bfs\n  - uses a queue\n", format.Options{}))
	if before[0].Key != after[1].Key {
		t.Errorf("key changed from %q to %q", before[0].Key, after[1].Key)
	}
}

func TestChoiceOfStudy(t *testing.T) {
	const deck = "#deck column:1\nGo\tchannels\nSQL::Joins\tanti-join\n"
	expect(t, read(t, "", deck, format.Options{Study: "Mine"}), "Mine > Go > channels\nMine > Joins > anti-join")
	expect(t, read(t, "-", "one", format.Options{}), "Imported > General > one")
	expect(t, read(t, "dir/My list.txt", "one", format.Options{}), "My list > General > one")
	expect(t, read(t, "x.txt", "one", format.Options{FallbackStudy: "Else"}), "Else > General > one")
}
