package format_test

import (
	"strings"
	"testing"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/formattest"
)

func TestLongNameIsKeptWhole(t *testing.T) {
	name := strings.Repeat("é", 700)
	o := formattest.Read(t, "s.csv", "name,notes\n"+name+",why\n"+name+"!,why\n", format.Options{})
	for i, it := range formattest.Items(o) {
		if want := name + []string{"", "!"}[i] + "\n\nwhy"; string(it.Description) != want {
			t.Errorf("item %d lost its name: %q", i, it.Description)
		}
	}
	if o.Len() != 2 || len(o.Changed) != 3 {
		t.Errorf("%d items; changed:\n%s", o.Len(), formattest.Remarks(o.Changed))
	}
}

func TestLongDescriptionIsReported(t *testing.T) {
	o := formattest.Read(t, "s.csv", "name,notes\nBig,"+strings.Repeat("x", 70000), format.Options{})
	if got := formattest.Remarks(o.Changed); got != "2: lost the part of its description past 64,000 characters" {
		t.Error(got)
	}
}

func TestSameNames(t *testing.T) {
	o := formattest.Read(t, "s.csv", "front,back\nHeap,tree\nHEAP,memory\nheap,tree\nHeap,memory\nHeap (2),third\n", format.Options{})
	formattest.Expect(t, o, `
s > General > Heap "tree"
s > General > HEAP (2) "memory"
s > General > Heap (2) (2) "third"`)
	if got := formattest.Remarks(o.LeftOut); got != "4: repeats an earlier item\n5: repeats an earlier item" {
		t.Error(got)
	}
}

func TestChoiceOfStudy(t *testing.T) {
	const deck = "#deck column:1\nGo\tchannels\nSQL::Joins\tanti-join\n"
	formattest.Expect(t, formattest.Read(t, "", deck, format.Options{Study: "Mine"}), "Mine > Go > channels\nMine > Joins > anti-join")
	formattest.Expect(t, formattest.Read(t, "-", "one", format.Options{}), "Imported > General > one")
	formattest.Expect(t, formattest.Read(t, "dir/My list.txt", "one", format.Options{}), "My list > General > one")
	formattest.Expect(t, formattest.Read(t, "x.txt", "one", format.Options{FallbackStudy: "Else"}), "Else > General > one")
}
