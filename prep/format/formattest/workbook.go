package formattest

import (
	"archive/zip"
	"fmt"
	"io"
	"strings"
	"testing"
)

const (
	sheetSpace    = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
	relationSpace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	packageSpace  = "http://schemas.openxmlformats.org/package/2006/relationships"
)

// Zipped returns a ZIP archive of the files.
func Zipped(t testing.TB, files map[string]string) string {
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

// Workbook wraps sheets, named One, Two, Hidden and Read me, in the parts that they need.
// The shared strings have an unusual name, which only their relationship tells.
func Workbook(t testing.TB, shared string, sheets ...string) string {
	files := map[string]string{
		"_rels/.rels": `<Relationships xmlns="` + packageSpace + `"><Relationship Id="w" Type="` + relationSpace + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
		"xl/text.xml": `<sst xmlns="` + sheetSpace + `">` + shared + "</sst>",
		"xl/styles.xml": `<styleSheet xmlns="` + sheetSpace + `"><numFmts><numFmt numFmtId="164" formatCode="0 &quot;days&quot;"/></numFmts>
			<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
			<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="10"/><xf numFmtId="164"/><xf numFmtId="46"/><xf numFmtId="31"/></cellXfs></styleSheet>`,
		"xl/worksheets/_rels/s0.xml.rels": `<Relationships><Relationship Id="h" Target="https://a.example/1"/></Relationships>`,
	}
	tabs, rels := "", `<Relationship Id="t" Type="`+relationSpace+`/sharedStrings" Target="text.xml"/>`
	for i, s := range sheets {
		tabs += fmt.Sprintf(`<sheet %s r:id="r%d"/>`, []string{`name="One"`, `name="Two"`, `name="Hidden" state="hidden"`, `name="Read me"`}[i], i)
		rels += fmt.Sprintf(`<Relationship Id="r%d" Target="%sworksheets/s%d.xml"/>`, i, []string{"", "/xl/"}[i%2], i)
		rows, links := s, ""
		if at := strings.Index(s, "<hyperlinks>"); at >= 0 {
			rows, links = s[:at], s[at:]
		}
		files[fmt.Sprintf("xl/worksheets/s%d.xml", i)] = `<worksheet xmlns="` + sheetSpace + `" xmlns:r="` + relationSpace + `"><sheetData>` + rows + "</sheetData>" + links + "</worksheet>"
	}
	files["xl/workbook.xml"] = `<workbook xmlns="` + sheetSpace + `" xmlns:r="` + relationSpace + `"><sheets>` + tabs + "</sheets></workbook>"
	files["xl/_rels/workbook.xml.rels"] = `<Relationships xmlns="` + packageSpace + `">` + rels + "</Relationships>"
	return Zipped(t, files)
}

// TextRow is the XML of a worksheet row.
func TextRow(cells ...string) string {
	return `<row><c t="inlineStr"><is><t>` + strings.Join(cells, `</t></is></c><c t="inlineStr"><is><t>`) + "</t></is></c></row>"
}
