package plain_test

import (
	"encoding/csv"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/transfer"
)

// A table is our CSV export in a spreadsheet. Row 0 is the header.
type table [][]string

func (b bench) table() table {
	b.t.Helper()
	rows, err := csv.NewReader(strings.NewReader(b.export(format.CSV))).ReadAll()
	b.must(rows, err)
	return rows
}

func (t table) set(row int, heading, value string) { t[row][slices.Index(t[0], heading)] = value }

func (t table) without(headings ...string) (cut table) {
	for _, row := range t {
		var kept []string
		for i, cell := range row {
			if !slices.Contains(headings, t[0][i]) {
				kept = append(kept, cell)
			}
		}
		cut = append(cut, kept)
	}
	return cut
}

// saved returns the table as a European spreadsheet saves it.
func (t table) saved() string {
	var out strings.Builder
	w := csv.NewWriter(&out)
	w.Comma, w.UseCRLF = ';', true
	_ = w.WriteAll(t) // a strings.Builder never fails
	return "\ufeff" + out.String()
}

func TestOurTableEditedMovesAndRenames(t *testing.T) {
	b := newBench(t)
	b.Add("S", "T", "A", "B", "C", "D", "E")
	b.Add("Other", "U", "F")
	rows := b.table()
	rows.set(1, "name", "B")
	rows.set(2, "name", "A")
	rows.set(2, "minutes", "0,5")
	rows.set(2, "paused", "x")
	rows.set(3, "study", "Other")
	rows.set(3, "topic", "New")
	copied := slices.Clone(rows[5])
	rows[4] = copied // D's row is gone, and E's is there twice
	rows.set(4, "name", "A copy")

	b.counts(b.loadFreely("x.csv", rows.saved()), 1, 3, 2, 1)
	b.want("1 S/T/B", "2 S/T/A", "4 S/T/D", "5 S/T/E", "7 S/T/A copy", "6 Other/U/F", "3 Other/New/C")
	if c := b.cards()[1]; c.Minutes != 0.5 || !c.Paused {
		t.Errorf("%+v", c)
	}
	b.counts(b.loadFreely("x.csv", rows.saved()), 0, 0, 6, 1)

	rows.set(3, "name", "C again")
	rows.set(3, "topic", "U")
	b.counts(b.loadFreely("x.csv", rows.saved()), 0, 1, 5, 1)
	b.want("1 S/T/B", "2 S/T/A", "4 S/T/D", "5 S/T/E", "7 S/T/A copy", "3 Other/U/C again", "6 Other/U/F")
}

func TestOurTableRevertsNothing(t *testing.T) {
	b := newBench(t)
	b.Add("S", "T", "Here", "Apart", "Both")
	rows := b.table()
	b.edit(1, item.Edit{Name: new("Here, renamed")})
	b.edit(2, item.Edit{Description: new("mine")})
	b.edit(3, item.Edit{Name: new("Both, mine")})
	b.must(b.UpdateTopic(t.Context(), prep.UpdateTopicInput{TopicID: 1, Name: "My topic"}))
	rows.set(2, "name", "Apart, theirs")
	rows.set(3, "name", "Both, theirs")

	r := b.loadFreely("x.csv", rows.saved())
	b.counts(r, 0, 1, 2, 0)
	b.want("1 S/My topic/Here, renamed", "2 S/My topic/Apart, theirs", "3 S/My topic/Both, mine")
	kept := slices.ContainsFunc(r.Notes, func(n format.Remark) bool { return n.Line == 4 && strings.Contains(n.Reason, "your version was kept") })
	if b.cards()[1].Description != "mine" || !kept || r.TopicsAdded > 0 {
		t.Errorf("%+v", r)
	}
}

func TestOurOutlineFollowsRenamesOnBothSides(t *testing.T) {
	b := newBench(t)
	b.Add("S", "T", "Here", "There", "Paused")
	b.must(prep.Write(t.Context(), b.Service, func(tx *prep.Tx) (none struct{}, err error) { return none, tx.Store.SetPaused(3, true) }))
	outline := strings.Replace(b.export(format.Markdown), "- There", "- Quite another name", 1) + "\n- New\n"
	b.edit(1, item.Edit{Name: new("Mine now")})

	b.counts(b.loadFreely("x.md", outline), 1, 1, 2, 0)
	b.counts(b.loadFreely("x.md", outline), 0, 0, 4, 0)
	b.want("1 S/T/Mine now", "2 S/T/Quite another name", "3 S/T/Paused", "4 S/T/New")
	if !b.cards()[2].Paused {
		t.Error("the outline, which says nothing of pauses, ended one")
	}
}

func TestOurTableRenamesATopicAndAStudy(t *testing.T) {
	b := newBench(t)
	b.Add("S", "T", "A", "B")
	rows := b.table()
	for row := 1; row <= 2; row++ {
		rows.set(row, "study", "S2")
		rows.set(row, "topic", "T2")
	}
	r := b.loadFreely("x.csv", rows.saved())
	b.want("1 S2/T2/A", "2 S2/T2/B")
	if r.TopicsAdded > 0 || r.Studies[0].ID != 1 {
		t.Errorf("the goals that cover them would lose their material: %+v", r)
	}
}

func TestADeletedColumnClearsNothing(t *testing.T) {
	b := newBench(t)
	b.Add("S", "T", "A", "B")
	b.edit(1, item.Edit{Description: new("kept"), Type: new(item.Story)})
	rows := b.table().without("description", "type", "id", "mastery_level", "study")
	rows.set(1, "name", "A2")
	b.counts(b.loadFreely("x.csv", rows.saved()), 0, 1, 1, 0)
	b.want("1 S/T/A2", "2 S/T/B")
	if c := b.cards()[0]; c.Description != "kept" || c.Type != item.Story {
		t.Errorf("%+v", c)
	}
}

func TestATableOlderThanAFieldStillEdits(t *testing.T) {
	b := newBench(t)
	b.Add("S", "T", "A")
	rows := b.table().without("my_answer")
	b.edit(1, item.Edit{MyAnswer: new("written since")})
	rows.set(1, "name", "A2")
	b.counts(b.loadFreely("x.csv", rows.saved()), 0, 1, 0, 0)
	if c := b.cards()[0]; c.Name != "A2" || c.MyAnswer != "written since" {
		t.Errorf("%+v", c)
	}
}

func TestAFormat1TableGoesByIDsOnlyAtHome(t *testing.T) {
	b := newBench(t)
	b.Add("S", "T", "A", "B", "C")
	b.edit(1, item.Edit{MyAnswer: new("kept")})
	rows := b.table().without("question", "type", "minutes", "my_answer", "paused", "origin")
	rows.set(1, "name", "Renamed")
	rows.set(2, "topic", "U")
	b.counts(b.loadFreely("x.csv", rows.saved()), 0, 2, 1, 0)
	b.want("1 S/T/Renamed", "3 S/T/C", "2 S/U/B")
	if c := b.cards()[0]; c.MyAnswer != "kept" {
		t.Errorf("%+v", c)
	}

	other := bench{preptest.New(t), t}
	other.Add("Mine", "Own", "X", "Y", "Z")
	other.counts(other.loadFreely("x.csv", rows.saved()), 3, 0, 0, 0)
}

func TestOurTableIsFollowedInAnotherDatabase(t *testing.T) {
	b, other := newBench(t), bench{preptest.New(t), t}
	b.Add("S", "T", "A", "B")
	rows := b.table()
	other.loadFreely("x.csv", rows.saved())
	rows.set(1, "name", "Quite another name")
	rows.set(1, "topic", "U")
	other.counts(other.loadFreely("y.csv", rows.saved()), 0, 1, 1, 0)
	other.want("2 S/T/B", "1 S/U/Quite another name")
}

func TestAnExportInACodeFenceImports(t *testing.T) {
	b, other := newBench(t), bench{preptest.New(t), t}
	_, _, ids := b.Add("S", "T", "A ``` B")
	b.Log(ids[0], 4)
	if r := other.loadFreely("", "```json\n"+b.export(format.JSON)+"```\nAnything else?\n"); r.Added != 1 || r.AttemptsAdded != 1 {
		t.Error(r.Summary)
	}
}

func TestOurTableUnderAnotherNameIsACopy(t *testing.T) {
	b := newBench(t)
	b.Add("Original", "T", "A")
	b.counts(b.load("x.csv", b.export(format.CSV)), 1, 0, 0, 0)
	b.want("1 Original/T/A", "2 S/T/A")
}

func TestExportsCarryEveryField(t *testing.T) {
	b := newBench(t)
	b.Add("S", "T", "A")
	var content item.Content
	for _, field := range item.Fields {
		if field.IsFreeText() {
			b.must(nil, field.Set(&content, "=<b>"+field.Name+"</b> {{c1::x}}, \"y\""))
		}
	}
	content.Question, content.Type, content.Minutes = "if x:\n\ty()", item.Design, 12.5
	b.must(prep.Write(t.Context(), b.Service, func(tx *prep.Tx) (none struct{}, err error) {
		return none, errors.Join(tx.Store.UpdateSubtopic(1, 1, content), tx.Store.SetPaused(1, true))
	}))
	for name, f := range map[string]format.Format{"x.csv": format.CSV, "x.txt": format.Anki} {
		other := bench{preptest.New(t), t}
		other.loadFreely(name, b.export(f))
		if got := other.cards()[0]; got.Content != content || !got.Paused {
			t.Errorf("%s:\ngot  %+v\nwant %+v", name, got, content)
		}
		b.counts(b.loadFreely(name, b.export(f)), 0, 0, 1, 0)
	}
}

func TestAnkiGetsNoGUIDButOurs(t *testing.T) {
	b := newBench(t)
	b.run(transfer.ImportInput{Path: "d.txt", Reader: strings.NewReader("#guid column:1\n#deck:D\nFoReIgN\tFront\tBack\n")})
	exported := b.export(format.Anki)
	if strings.Contains(exported, "FoReIgN") || !strings.Contains(exported, "\tcoach-") {
		t.Errorf("Anki would overwrite its own note:\n%s", exported)
	}
	b.counts(b.loadFreely("again.txt", exported), 0, 0, 1, 0)
}
