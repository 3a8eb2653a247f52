package main

import (
	"strings"
	"testing"

	"github.com/coach/coach/cli/internal/dev/synthetic"
)

func TestEverySceneRunsAndEveryToolIsTimed(t *testing.T) {
	b, err := configure([]string{"-cache", t.TempDir(), "-stores", "30", "-budget", "1ms"})
	if err != nil {
		t.Fatal(err)
	}
	if err := b.run(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, f := range b.results.failures {
		t.Errorf("%s: %v", f.row, f.err)
	}
	if untimed := b.results.untimed(); len(untimed) > 0 || len(b.results.tools) == 0 {
		t.Errorf("of %d tools, these need a scene in tools.go: %v", len(b.results.tools), untimed)
	}
}

func TestVerdicts(t *testing.T) {
	b := &bench{shapes: []synthetic.Shape{synthetic.Typical(10_000), synthetic.Typical(100_000)}}
	history := row{historyRow, "tools", flat}
	for _, outlier := range []float64{1, 1, 90} {
		b.results.add(history, "10000", coach, outlier)
	}
	b.results.add(history, "10000", prepPeer, 2.5)
	b.results.add(history, "100000", coach, 2)
	b.results.add(history, "100000", prepPeer, 3.9)
	b.results.add(row{startRow, "start", flat}, "10000", coach, 5)
	b.results.add(row{startRow, "start", flat}, "10000", prepPeer, 300)

	var report strings.Builder
	b.report(&report)
	for _, want := range []string{
		"| History at 10,000 | 1.00 ms | 2.50 ms | 2.50× | 2× | met |",
		"| History at 100,000 | 2.00 ms | 3.90 ms | 1.95× | 2× | **missed** |",
		"2.0×, flat: **missed**",
	} {
		if !strings.Contains(report.String(), want) {
			t.Errorf("no %q in:\n%s", want, &report)
		}
	}
	if strings.Contains(report.String(), "the faster peer") {
		t.Error("a target that needs both peers was judged with one")
	}
}
