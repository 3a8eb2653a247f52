package markdown_test

import (
	"strings"
	"testing"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/formattest"
)

func TestQuizletSeparators(t *testing.T) {
	const set = "Mutex\ta lock - one owner\nWrite-ahead log\tredo, then data\nCAP\tpick two\n"
	const want = `
l > General > Mutex "a lock - one owner"
l > General > Write-ahead log "redo, then data"
l > General > CAP "pick two"`
	for _, sides := range []string{"\t", " - ", " — ", ",", "::", ": ", " = "} {
		src := strings.ReplaceAll(set, "\t", sides)
		for _, rows := range []string{"\n", "\n\n"} {
			formattest.Expect(t, formattest.Read(t, "l.txt", strings.ReplaceAll(src, "\n", rows), format.Options{}), want)
		}
		for _, path := range []string{"l.txt", "l.csv", "-"} {
			formattest.Refused(t, path, strings.ReplaceAll(src, "\n", ";"), format.Options{}, "several cards on one line", `";"`, "New line")
		}
	}
}

func TestListsThatAreNoGlossary(t *testing.T) {
	for _, src := range []string{
		"Day 1 - Arrays\nDay 2 - Trees\nDay 3 - Graphs",
		"Graphs - BFS\nGraphs - DFS\nTrees - LCA\nHeaps - Top K",
		"vector::at\nmap::find\nstd::move",
		"Locks, latches\nTCP, UDP\nHeaps, stacks",
	} {
		formattest.Expect(t, formattest.Read(t, "l.txt", src, format.Options{}), "l > General > "+strings.ReplaceAll(src, "\n", "\nl > General > "))
	}
}

func TestAGlossaryReportsHowItWasRead(t *testing.T) {
	o := formattest.Read(t, "l.txt", "a - w\nb - x\nand more\nc - y\nd - z\n", format.Options{})
	if !strings.Contains(o.Reading, `split at its first " - "`) {
		t.Error(o.Reading)
	}
	const want = "3: has no definition, so the whole line is a name"
	if got := formattest.Remarks(o.Changed); got != want {
		t.Error(got)
	}
}
