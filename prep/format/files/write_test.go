package files_test

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/anki"
	"github.com/coach/coach/prep/format/formattest"
	"github.com/coach/coach/prep/format/markdown"
	"github.com/coach/coach/prep/format/sheet"
	"github.com/coach/coach/prep/text"
)

type writer func(io.Writer, iter.Seq2[format.SubtopicRow, error]) error

var writers = map[string]writer{"out.csv": sheet.WriteSubtopics, "out.md": markdown.Write, "out.txt": anki.WriteText}

// awkward is text that means something in one of the formats.
var awkward = []string{
	"a", "Two Sum", "404", "é", "树", "👩‍💻", " ", "  ", "    ", "\t", "\n", "\n\n", "\r\n", "\r", "\u00a0", "\u200b", "\ufeff", "\u2060", "\x1b[31m", "\x1f", "\u0085",
	",", ";", `"`, `""`, "'", "=", "=1+1", "+", "-", "@", "＝", "|", `\`, "#", "# ", "## ", "- ", "* ", "1. ", "2) ", "> ", "---", "===", "`", "```", "```text\n", "~~~",
	"*", "**", "_", "__", "[", "]", "[x] ", "[ ] ", "(", ")", "![i](u)", "[a]: b", "[a](#b)", "|---|", "<", ">", "<br>", "</div>", "<!--", "-->", "<script>", "<details>",
	"&", "&amp;", "&#10;", "&copy", ":", "::", "{{c1::x}}", "[sound:a.mp3]", "::image-occlusion:", "Q: ", "A: ", "?", "✅", "https://a.example/x", "Optional", "Table of Contents",
	"License", "Default", "name", "Total", "#separator:tab", "sep=;", "<!-- coach outline -->", " (2)", strings.Repeat("> ", 120),
}

func randomRows(rng *rand.Rand) (rows []format.SubtopicRow) {
	some := func(most int) string {
		var s strings.Builder
		for range rng.IntN(most + 1) {
			s.WriteString(awkward[rng.IntN(len(awkward))])
		}
		return strings.TrimSpace(s.String())
	}
	names := func(most int) (list []string) {
		seen := map[string]bool{"": true}
		for len(list) == 0 || len(list) < most && rng.IntN(3) > 0 {
			if name := text.Tidy(text.Cut(some(4), 500)); !seen[text.Key(name)] {
				seen[text.Key(name)], list = true, append(list, name)
			}
		}
		return list
	}
	for _, study := range names(2) {
		for _, topic := range names(2) {
			for _, name := range names(4) {
				r := format.SubtopicRow{ID: int64(len(rows) + 1), GUID: fmt.Sprint("#g", len(rows)), Study: study, Topic: topic, Content: formattest.Content(name, some(9), "")}
				if rng.IntN(2) == 0 {
					r.URL = text.Optional(strings.TrimSpace([]string{"https://a.example/", ""}[rng.IntN(2)] + some(3)))
				}
				rows = append(rows, r)
			}
		}
	}
	return rows
}

func checkRoundTrip(t *testing.T, rows []format.SubtopicRow) {
	t.Helper()
	for path, write := range writers {
		src := formattest.Written(t, write, rows...)
		for _, from := range []string{path, "-"} {
			o, i := formattest.Read(t, from, src, format.Options{}), 0
			if o.Len() != len(rows) || len(o.LeftOut)+len(o.Changed) > 0 {
				t.Fatalf("%s from %s: %d of %d came back; %v %v\n%q", path, from, o.Len(), len(rows), o.LeftOut, o.Changed, src)
			}
			for _, s := range o.Studies {
				for _, topic := range s.Topics {
					for _, it := range topic.Items {
						r := rows[i]
						got, want := [5]string{s.Name, topic.Name, it.Name, string(it.Description), string(it.URL)}, [5]string{r.Study, r.Topic, r.Name, string(r.Description), string(r.URL)}
						if i++; got != want || path == "out.txt" && it.GUID != r.GUID {
							t.Fatalf("%s from %s, key %q:\ngot  %q\nwant %q", path, from, it.GUID, got, want)
						}
					}
				}
			}
		}
	}
}

func TestExportsImportBackExactly(t *testing.T) {
	for seed := range uint64(600) {
		checkRoundTrip(t, randomRows(rand.New(rand.NewPCG(seed, 5))))
	}
}

func TestNoCellIsAFormula(t *testing.T) {
	for _, s := range []string{"=1+1", "+1", "-1", "@A1", "\t=1", " =1", "＝1", "a;=1"} {
		for _, src := range []string{
			formattest.Written(t, sheet.WriteSubtopics, format.SubtopicRow{Study: s, Topic: s, Content: formattest.Content(s, s, s)}),
			formattest.Written(t, sheet.WriteAttempts, format.AttemptRow{Study: s, Topic: s, Subtopic: s, Question: s, Notes: s}),
			formattest.Written(t, sheet.WriteInterviews, format.InterviewRow{SessionID: s, Study: s, Role: s, Seniority: s, FocusAreas: []string{s}, Status: s, Summary: s}),
		} {
			records, err := csv.NewReader(strings.NewReader(src)).ReadAll()
			if err != nil {
				t.Fatal(err)
			}
			for _, cell := range records[1] {
				if first, _ := utf8.DecodeRuneInString(strings.TrimSpace(cell)); strings.ContainsRune("=+-@＝", first) {
					t.Errorf("a spreadsheet would evaluate %q", cell)
				}
			}
		}
	}
}

func TestHistoryTables(t *testing.T) {
	at := time.Date(2026, 3, 1, 10, 0, 0, 0, time.FixedZone("", 3600))
	attempts := formattest.Written(t, sheet.WriteAttempts,
		format.AttemptRow{ID: 9, SubtopicID: 2, Study: "S", Topic: "T", Subtopic: "N", At: at, Day: "2026-03-01", Score: 4, Answer: "a map", Minutes: 2.5, Notes: "slow, \"ok\""})
	if want := "\n9,2,S,T,N,2026-03-01T09:00:00Z,2026-03-01,4,false,,\"slow, \"\"ok\"\"\",a map,2.5\n"; !strings.HasSuffix(attempts, want) {
		t.Errorf("got %q", attempts)
	}
	interviews := formattest.Written(t, sheet.WriteInterviews,
		format.InterviewRow{SessionID: "s1", Role: "SRE", FocusAreas: []string{"a", "b"}, Status: "open", Source: "mock", StartedAt: at})
	if want := "\ns1,,SRE,,\"a; b\",open,2026-03-01T09:00:00Z,,,,mock,\n"; !strings.HasSuffix(interviews, want) {
		t.Errorf("got %q", interviews)
	}
	formattest.Refused(t, "a.csv", attempts, format.Options{}, "JSON")
}

func TestWritersStopAtAnError(t *testing.T) {
	for path, write := range writers {
		r, w := io.Pipe()
		r.Close()
		forever := func(yield func(format.SubtopicRow, error) bool) {
			for more := true; more; {
				more = yield(format.SubtopicRow{Content: formattest.Content("x", "", "")}, nil)
			}
		}
		if err := write(w, forever); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s to a closed pipe: %v", path, err)
		}
		failing := func(yield func(format.SubtopicRow, error) bool) { yield(format.SubtopicRow{}, io.ErrUnexpectedEOF) }
		if err := write(io.Discard, failing); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%s from failing rows: %v", path, err)
		}
	}
}
