package plain_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/transfer"
	"github.com/coach/coach/store"
)

// A bench is a store that files are imported into.
type bench struct {
	*preptest.Store
	t testing.TB
}

func newBench(t *testing.T) bench {
	t.Parallel()
	return bench{preptest.New(t), t}
}

func (b bench) must(_ any, err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b bench) run(in transfer.ImportInput) transfer.Report {
	b.t.Helper()
	report, err := transfer.Import(b.t.Context(), b.Service, in)
	b.must(report, err)
	return report
}

// load imports a text as the file of that name, into the study S.
func (b bench) load(name, content string) transfer.Report {
	b.t.Helper()
	return b.run(transfer.ImportInput{Path: name, Reader: strings.NewReader(content), Study: "S"})
}

// loadFreely is load where the file decides the study.
func (b bench) loadFreely(name, content string) transfer.Report {
	b.t.Helper()
	return b.run(transfer.ImportInput{Path: name, Reader: strings.NewReader(content)})
}

func (b bench) export(f format.Format) string {
	b.t.Helper()
	var out strings.Builder
	b.must(nil, transfer.Export(b.t.Context(), b.Service, &out, transfer.ExportInput{Format: f}))
	return out.String()
}

func (b bench) edit(id int64, edit item.Edit) {
	b.t.Helper()
	b.must(b.UpdateSubtopic(b.t.Context(), prep.UpdateSubtopicInput{SubtopicID: id, Edit: edit}))
}

func (b bench) cards() (cards []store.Card) {
	b.t.Helper()
	b.must(nil, b.DB().Read(b.t.Context(), b.Owner(), func(tx *store.Tx) error {
		return tx.EachCard(0, func(c *store.Card) error {
			cards = append(cards, *c)
			return nil
		})
	}))
	return cards
}

// want compares the live items with lines of "id study/topic/name".
func (b bench) want(lines ...string) {
	b.t.Helper()
	var got []string
	for _, c := range b.cards() {
		got = append(got, fmt.Sprintf("%d %s/%s/%s", c.ID, c.Study, c.Topic, c.Name))
	}
	if got, want := strings.Join(got, "\n"), strings.Join(lines, "\n"); got != want {
		b.t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// counts checks how many items were added, updated, unchanged and gone.
func (b bench) counts(r transfer.Report, added, updated, unchanged, gone int) {
	b.t.Helper()
	if r.Added != added || r.Updated != updated || r.Unchanged != unchanged || len(r.Gone) != gone {
		b.t.Errorf("%s Want %d added, %d updated, %d unchanged and %d gone.", r.Summary, added, updated, unchanged, gone)
	}
}

func TestSectionRowsInAColumnOfNumbers(t *testing.T) {
	b := newBench(t)
	b.run(transfer.ImportInput{Path: "testdata/number-column.csv", Study: "S"})
	b.want("1 S/HASHING/Pair with a target sum", "2 S/HASHING/First repeated letter", "3 S/GRAPHS/Count the islands")
}

func TestAJSONListGivesTypedProblems(t *testing.T) {
	b := newBench(t)
	r := b.run(transfer.ImportInput{Path: "testdata/list.json"})
	b.want("1 list/Arrays/Pair with a target sum", "2 list/Graphs/Count the islands")
	for i, c := range b.cards() {
		if c.Type != item.Problem || c.Minutes != []float64{18, 28}[i] || string(c.URL) != fmt.Sprint("https://example.com/p/", i+1) {
			t.Errorf("%+v", c.Content)
		}
	}
	const reading = `Read each entry as an item (names from "title", topics from "pattern", links from "url"): 2 items in 2 topics.`
	if r.Reading != reading || len(r.Samples) != 2 || r.Samples[1].Name != "Count the islands" || r.Types[item.Problem] != 2 {
		t.Errorf("%+v", r)
	}
}

func TestAFolderIsAStudy(t *testing.T) {
	b := newBench(t)
	b.counts(b.run(transfer.ImportInput{Path: "testdata/folder"}), 2, 0, 0, 0)
	b.want("1 folder/Databases/What is a join?", "2 folder/Networks/What is a hop?")
	b.counts(b.run(transfer.ImportInput{Path: "testdata/folder/"}), 0, 0, 2, 0)
}

func TestSeveralPathsAreOneTransaction(t *testing.T) {
	b := newBench(t)
	for _, last := range []string{"testdata/missing.md", "../testdata/interview-prep.json"} {
		_, err := transfer.Import(t.Context(), b.Service, transfer.ImportInput{Paths: []string{"testdata/list.json", last}})
		if err == nil || !strings.Contains(err.Error(), last) {
			t.Errorf("got %v", err)
		}
		b.want()
	}
	r := b.run(transfer.ImportInput{Paths: []string{"testdata/list.json", "testdata/folder", "testdata/list.json"}})
	if b.counts(r, 4, 0, 0, 0); len(r.Studies) != 2 || len(r.Files) != 3 || r.LeftOut != 0 {
		t.Errorf("%+v", r)
	}
}

func TestTheTypeThatWasGivenHolds(t *testing.T) {
	b := newBench(t)
	const list = "Name,Difficulty\nA conflict,Hard\nA failure,Easy\n"
	b.load("s.csv", list)
	b.edit(2, item.Edit{Type: new(item.Design)})
	in := transfer.ImportInput{Path: "s.csv", Reader: strings.NewReader(list), Study: "S", Type: "Stories"}
	b.run(in)
	r := b.load("s.csv", list)
	b.counts(r, 0, 0, 2, 0)
	if cards := b.cards(); cards[0].Type != item.Story || cards[0].Minutes != 0 || cards[1].Type != item.Design || len(r.Notes) > 0 {
		t.Errorf("%+v\n%v", cards, r.Notes)
	}
}

func TestAStarterLoadsInsideATransaction(t *testing.T) {
	b := newBench(t)
	add := func(s *prep.Service) (transfer.Report, error) {
		return prep.Write(t.Context(), s, func(tx *prep.Tx) (transfer.Report, error) { return transfer.AddStarter(tx, "backend", "Mine") })
	}
	r, err := add(b.Service)
	if b.must(r, err); r.Added < 40 || r.Studies[0].Name != "Mine" || r.Tree[0].Children[0].Children[0].ID != 1 {
		t.Errorf("%s", r.Summary)
	}
	b.counts(b.run(transfer.ImportInput{Starter: "backend"}), 0, 0, r.Added, 0)
}
