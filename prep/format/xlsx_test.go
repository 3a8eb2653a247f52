package format_test

import (
	"archive/zip"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/coach/coach/prep/format"
)

func zipped(t testing.TB, files map[string]string) string {
	t.Helper()
	var out strings.Builder
	z := zip.NewWriter(&out)
	for name, content := range files {
		w, err := z.Create(name)
		if err == nil {
			_, err = io.WriteString(w, content)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := z.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// workbook wraps sheets, named One, Two, Hidden and Read me, in the parts that they need.
func workbook(t testing.TB, shared string, sheets ...string) string {
	files := map[string]string{
		"xl/sharedStrings.xml": "<sst>" + shared + "</sst>",
		"xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0 &quot;days&quot;"/></numFmts>
			<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
			<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="10"/><xf numFmtId="164"/></cellXfs></styleSheet>`,
		"xl/worksheets/_rels/s0.xml.rels": `<Relationships><Relationship Id="h" Target="https://a.example/1"/></Relationships>`,
	}
	var tabs, rels string
	for i, s := range sheets {
		tabs += fmt.Sprintf(`<sheet %s r:id="r%d"/>`, []string{`name="One"`, `name="Two"`, `name="Hidden" state="hidden"`, `name="Read me"`}[i], i)
		rels += fmt.Sprintf(`<Relationship Id="r%d" Target="%sworksheets/s%d.xml"/>`, i, []string{"", "/xl/"}[i%2], i)
		files[fmt.Sprintf("xl/worksheets/s%d.xml", i)] = `<worksheet xmlns:r="r">` + s + "</worksheet>"
	}
	files["xl/workbook.xml"] = `<workbook xmlns:r="r"><sheets>` + tabs + "</sheets></workbook>"
	files["xl/_rels/workbook.xml.rels"] = "<Relationships>" + rels + "</Relationships>"
	return zipped(t, files)
}

func textRow(cells ...string) string {
	return `<row><c t="inlineStr"><is><t>` + strings.Join(cells, `</t></is></c><c t="inlineStr"><is><t>`) + "</t></is></c></row>"
}

const (
	richStrings = `<si><r><t xml:space="preserve">Two </t></r><r><t>Sum</t></r><rPh><t>reading</t></rPh></si><si><t>one_x000D_
two</t></si>`
	richRows = `<row r="4"><c r="A4" t="s"><v>0</v></c><c r="B4" t="s"><v>1</v></c><c r="C4" s="1"><v>46023</v></c><c r="D4" s="2"><v>0.456</v></c></row>
		<row r="5"><c r="A5" t="str"><f>HYPERLINK("https://a.example/2","LRU")</f><v>LRU</v></c><c r="C5" t="b"><v>1</v></c><c s="3"><v>2.0999999999999996</v></c></row>
		<hyperlinks><hyperlink ref="A4" r:id="h" location="top"/></hyperlinks>`
)

func TestWorkbookCells(t *testing.T) {
	src := workbook(t, richStrings, textRow("Problem", "Notes", "Done", "Rate")+richRows)
	o := read(t, "w.xlsx", src, format.Options{})
	expect(t, o, `
w > General > Two Sum <https://a.example/1#top> "one\ntwo\n\nDone: 2026-01-01\nRate: 45.6%"
w > General > LRU <https://a.example/2> "Done: TRUE\nRate: 2.1"`)
	if line := items(o)[1].Line; line != 5 {
		t.Errorf("LRU is on row %d, want 5", line)
	}
	refused(t, "w.xlsx", src[:len(src)/2], format.Options{}, "cut short")
}

func TestEachSheetIsATopic(t *testing.T) {
	o := read(t, "-", workbook(t, "", textRow("Name")+textRow("A"), textRow("B"), textRow("secret"), textRow("Made by Sam")), format.Options{})
	expect(t, o, "Imported > One > A\nImported > Two > B")
	if got := remarks(o.LeftOut); got != "0: a hidden sheet\n0: a sheet about the workbook itself" {
		t.Error(got)
	}
	refused(t, "w.xlsx", workbook(t, "", textRow("A"), textRow("Name", "Title")+textRow("b", "c")), format.Options{}, `Sheet "Two"`, "--name-column")
}

func TestWorkbookBombs(t *testing.T) {
	for name, c := range map[string]struct{ shared, sheet, limit string }{
		"large part":      {strings.Repeat(" ", 64<<20), "", "64 MiB"},
		"repeated string": {"<si><t>" + strings.Repeat("x", 1<<20) + "</t></si>", strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, 100), "64 MiB"},
	} {
		t.Run(name, func(t *testing.T) { refused(t, "w.xlsx", workbook(t, c.shared, c.sheet), format.Options{}, c.limit) })
	}
}
