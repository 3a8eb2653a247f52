package limit_test

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/coach/coach/mcpserver/limit"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// encode returns the limited result, decoded, after checking its size as a client would encode it.
func encode[T any](t *testing.T, result any) (out T) {
	t.Helper()
	object, _, err := limit.Encode(result)
	if err != nil {
		t.Fatal(err)
	}
	var escaped bytes.Buffer
	json.HTMLEscape(&escaped, object)
	if err := json.Unmarshal(object, &out); err != nil || escaped.Len() > limit.Max {
		t.Fatalf("%d bytes, %v", escaped.Len(), err)
	}
	return out
}

// awkward returns text of up to n characters, often the most, that swells as JSON.
func awkward(rng *rand.Rand, n int) string {
	unit := []string{"x", "<", "🙂", "\x01", `"`, "\u2028"}[rng.IntN(6)]
	return strings.Repeat(unit, []int{1, 1 + rng.IntN(n), n}[rng.IntN(3)])
}

func TestASmallResultIsLeftAsItIs(t *testing.T) {
	object, whole, err := limit.Encode(struct{ B, A string }{"Vec<T>", strings.Repeat("x", 31000)})
	if err != nil || !whole || string(object) != `{"B":"Vec<T>","A":"`+strings.Repeat("x", 31000)+`"}` {
		t.Errorf("%.40s, %v, %v", object, whole, err)
	}
}

// A shape is a result that the limiter has never heard of.
type shape struct {
	Summary   string        `json:"summary"`
	Essay     text.Optional `json:"essay"`
	Chars     int           `json:"essay_chars,omitempty"`
	Remarks   []string      `json:"remarks"`
	Inner     []shape       `json:"inner"`
	BigNumber int64         `json:"big_number"`
}

func randomShape(rng *rand.Rand, depth int) shape {
	s := shape{Summary: "Done.", Essay: text.Optional(awkward(rng, []int{40000, 9000, 20}[depth])), BigNumber: 1<<62 + 1}
	for range rng.IntN(4) {
		s.Remarks = append(s.Remarks, awkward(rng, 1000))
	}
	for range rng.IntN([]int{12, 12, 1}[depth]) {
		s.Inner = append(s.Inner, randomShape(rng, depth+1))
	}
	return s
}

func TestAnyShapeFitsAndSaysWhatItLost(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 2))
	for range 15 {
		want := randomShape(rng, 0)
		got := encode[shape](t, want)
		var compare func(got, want shape) (dropped bool)
		compare = func(got, want shape) bool {
			essay, shown := string(want.Essay), string(got.Essay)
			isStart := shown != "" && strings.HasPrefix(essay, strings.TrimSuffix(shown, "…"))
			if !isStart || (shown != essay) != (got.Chars == text.Len(essay)) || got.BigNumber != want.BigNumber {
				t.Fatalf("an essay of %d characters has %d, and says %d", text.Len(essay), text.Len(shown), got.Chars)
			}
			dropped := len(got.Inner) < len(want.Inner) || len(got.Remarks) < len(want.Remarks)
			for i := range got.Inner {
				dropped = compare(got.Inner[i], want.Inner[i]) || dropped
			}
			return dropped
		}
		if dropped := compare(got, want); dropped != strings.Contains(got.Summary, "Only the first") {
			t.Errorf("lists were shortened: %v; the summary is %q", dropped, got.Summary)
		}
	}
}

type row struct {
	ID    int    `json:"id"`
	Name  string `json:"name"`
	Notes string `json:"notes"`
	Reply string `json:"reply"`
}

type document struct {
	Preface string `json:"preface"`
	Rows    []row  `json:"rows"`
	prep.Paging
}

func TestContinuedTextsJoinToTheWhole(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(3, 4))
	for range 20 {
		want := document{Preface: awkward(rng, 64000), Rows: []row{}}
		for id := range rng.IntN(8) {
			want.Rows = append(want.Rows, row{ID: id, Name: "n", Notes: awkward(rng, 8000), Reply: awkward(rng, 8000)})
		}
		got := document{Rows: make([]row, len(want.Rows))}
		page := prep.Page{Limit: new(1 + rng.IntN(8))}
		for more := true; more; more = page.Cursor != "" {
			r, err := page.Range(len(want.Rows))
			if err != nil {
				t.Fatal(err)
			}
			rows := prep.Slice(want.Rows, r)
			part := encode[document](t, limit.Continued{
				Result: document{want.Preface, rows, prep.NewPaging(r, len(rows), len(want.Rows))},
				Cursor: page.Cursor, List: "rows", Texts: []string{"preface", "notes", "reply"},
			})
			if page.Cursor == "" && len(rows) > 0 && len(part.Rows) == 0 {
				t.Error("the first page has no row")
			}
			got.Preface += part.Preface
			for _, r := range part.Rows {
				got.Rows[r.ID] = row{ID: r.ID, Name: r.Name, Notes: got.Rows[r.ID].Notes + r.Notes, Reply: got.Rows[r.ID].Reply + r.Reply}
			}
			page.Cursor = part.NextCursor
		}
		if got.Preface != want.Preface {
			t.Errorf("the pages hold %d bytes of a preface of %d", len(got.Preface), len(want.Preface))
		}
		for i := range want.Rows {
			if got.Rows[i] != want.Rows[i] {
				t.Errorf("row %d did not come back whole", i)
			}
		}
	}
}

func TestAListLeavesWhatDoesNotFitToTheNextPage(t *testing.T) {
	rows := make([]row, 300)
	for i := range rows {
		rows[i] = row{ID: i, Name: strings.Repeat("名", 500)}
	}
	page := encode[prep.List[row]](t, prep.NewList("300 rows.", rows[100:], store.Range{Offset: 100}, len(rows)))
	next, err := prep.Page{Cursor: page.NextCursor}.Range(len(rows))
	if err != nil || len(page.Items) != 20 || next.Offset != 120 || page.Items[19] != rows[119] || page.Summary != "300 rows." {
		t.Errorf("%s %d items, then row %d; %v", page.Summary, len(page.Items), next.Offset, err)
	}
}

func BenchmarkEncode(b *testing.B) {
	for name, notes := range map[string]int{"fits": 100, "cut": 1500, "longest": 64000} {
		rows := make([]row, 50)
		for i := range rows {
			rows[i] = row{ID: i, Name: "A name", Notes: strings.Repeat("x", notes)}
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, _, err := limit.Encode(prep.NewList("", rows, store.Range{}, len(rows))); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
