package sheet_test

import (
	"strings"
	"testing"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/formattest"
)

const (
	richStrings = `<si><r><t xml:space="preserve">Two </t></r><r><t>Sum</t></r><rPh><t>reading</t></rPh></si><si><t>one_x000D_
two</t></si>`
	richRows = `<row r="4"><c r="A4" t="s"><v>0</v></c><c r="B4" t="s"><v>1</v></c><c r="C4" s="1"><v>46023</v></c><c r="D4" s="2"><v>0.456</v></c></row>
		<row r="5"><c r="A5" t="str"><f>HYPERLINK("https://a.example/2","LRU")</f><v>LRU</v></c><c r="C5" t="b"><v>1</v></c><c s="3"><v>2.0999999999999996</v></c></row>
		<hyperlinks><hyperlink ref="A4" r:id="h" location="top"/></hyperlinks>`
)

func TestWorkbookCells(t *testing.T) {
	src := formattest.Workbook(t, richStrings, formattest.TextRow("Problem", "Notes", "Done", "Rate")+richRows)
	o := formattest.Read(t, "w.xlsx", src, format.Options{})
	formattest.Expect(t, o, `
w > General > Two Sum <https://a.example/1#top> "one\ntwo\n\nDone: 2026-01-01\nRate: 45.60%"
w > General > LRU <https://a.example/2> "Done: TRUE\nRate: 2 days"`)
	if line := formattest.Items(o)[1].Line; line != 5 {
		t.Errorf("LRU is on row %d, want 5", line)
	}
	formattest.Refused(t, "w.xlsx", src[:len(src)/2], format.Options{}, "cut short")
}

func TestEachSheetIsATopic(t *testing.T) {
	o := formattest.Read(t, "-", formattest.Workbook(t, "", formattest.TextRow("Name")+formattest.TextRow("A"), formattest.TextRow("B"), formattest.TextRow("secret"), formattest.TextRow("Made by Sam")), format.Options{})
	formattest.Expect(t, o, "Imported > One > A\nImported > Two > B")
	if got := formattest.Remarks(o.LeftOut); got != "0: a hidden sheet\n0: a sheet about the workbook itself" {
		t.Error(got)
	}
	formattest.Refused(t, "w.xlsx", formattest.Workbook(t, "", formattest.TextRow("A"), formattest.TextRow("Name", "Title")+formattest.TextRow("b", "c")), format.Options{}, `Sheet "Two"`, "--name-column")
}

func TestWorkbookBombs(t *testing.T) {
	for name, c := range map[string]struct{ shared, sheet, limit string }{
		"large part":         {strings.Repeat(" ", 8<<20), "", "64 MiB"},
		"nested elements":    {"", strings.Repeat("<a>", 1_000_000), "100 levels"},
		"escapes":            {"<si><t>" + strings.Repeat("_x0041_", 100_000) + "</t></si>", "", "escaped characters"},
		"empty runs":         {"<si>" + strings.Repeat("<r/>", 10_000) + "</si>", strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, 1000), "the text of a workbook"},
		"long number format": {`<numFmt formatCode="` + strings.Repeat("yyyy-", 2000) + `"/>`, strings.Repeat(`<row><c><v>1</v></c></row>`, 1000), "number format"},
		"far cells":          {"", strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 700), "10,000,000 cells"},
		"repeated string":    {"<si><t>" + strings.Repeat("x", 1<<20) + "</t></si>", strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, 100), "64 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			formattest.Refused(t, "w.xlsx", formattest.Workbook(t, c.shared, c.sheet), format.Options{}, c.limit)
		})
	}
}

func TestCellsReadAsASpreadsheetShowsThem(t *testing.T) {
	const rows = `<row><c t="s"><v>0</v></c><c s="4"><v>0.03125</v></c><c s="5"><v>46023</v></c></row>
		<row><c t="str"><f>HYPERLINK("https://a.example/2","Never calculated")</f></c></row>`
	o := formattest.Read(t, "w.xlsx", formattest.Workbook(t, "<si><t>Smile _xD83D__xDE00_</t></si>", formattest.TextRow("Name", "Duration", "Day")+rows), format.Options{})
	formattest.Expect(t, o, `
w > General > Smile 😀 "Duration: 0:45:00\nDay: 2026-01-01"
w > General > Never calculated <https://a.example/2>`)
	if minutes := formattest.Items(o)[0].Minutes; minutes != 45 {
		t.Errorf("%v minutes", minutes)
	}
}

func TestASheetCutShortIsRefused(t *testing.T) {
	formattest.Refused(t, "w.xlsx", formattest.Workbook(t, "", formattest.TextRow("A")+"<row><c>"+formattest.TextRow("B")), format.Options{}, "damaged")
}
