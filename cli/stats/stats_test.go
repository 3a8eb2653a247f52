package stats

import (
	"strings"
	"testing"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/mcpserver/view/report/reporttest"
	"github.com/coach/coach/prep"
)

func TestTheDrawingFitsEveryWidth(t *testing.T) {
	for _, name := range []string{"SQL", strings.Repeat("long name ", 50), strings.Repeat("分散システム👩‍💻", 20), "a\x1b[2J\nb"} {
		for width := narrowest; width <= widest+2; width++ {
			var out strings.Builder
			if err := Draw(&ui.Streams{Out: &out, Color: width%2 == 0}, width, reporttest.Full(name, 1+width%3*5000)); err != nil {
				t.Fatal(err)
			}
			for line := range strings.SplitSeq(out.String(), "\n") {
				if cells(line) > width || strings.Contains(line, "\x1b[2J") {
					t.Fatalf("at width %d, a line takes %d cells: %q", width, cells(line), line)
				}
			}
		}
	}
}

func TestABarShowsEveryShare(t *testing.T) {
	bar := canvas{Streams: &ui.Streams{}}.standingBar(prep.Standing{New: 1, Weak: 1, Learning: 1, Solid: 997}, 10)
	if bar != "███████▓▒·" {
		t.Errorf("bar = %s", bar)
	}
}
