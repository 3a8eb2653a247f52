package markdown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/htmltext"
	"github.com/coach/coach/prep/format/sheet"
	"github.com/coach/coach/prep/text"
)

var htmlHeading = format.Pattern(`(?is)<summary[^>]*>(.*?)</summary>|<h([1-6])[^>]*>(.*?)</h[1-6]>|</details>`)

// html sorts a block of HTML, and returns the last block that it used up.
func (d *document) html(n ast.Node, end int) ast.Node {
	from := d.lineStart(n.Pos())
	src := d.slice(from, d.end(n, end))
	if strings.HasPrefix(strings.TrimSpace(src), "<!--") {
		return n
	}
	start := strings.Index(src, "<table")
	if start < 0 {
		d.htmlHeadings(from, d.end(n, end))
		return n
	}
	// A blank line ends a block, but not a table.
	last := n
	for !strings.Contains(src, "</table>") && last.NextSibling() != nil && last.NextSibling().Kind() != ast.KindHeading {
		next := last.NextSibling()
		if src = d.slice(d.end(last, end), d.end(next, end)); strings.Contains(src, "<table") {
			break
		}
		last = next
	}
	start, stop := from+start, d.end(last, end)
	rows, size := htmlRows(d.src[min(start, stop):stop], d.line(start))
	if len(rows) < 2 || !sheet.HasNameHeading(rows[0]) { // it only lays out logos or columns
		d.htmlHeadings(from, d.end(n, end))
		return n
	}
	d.htmlHeadings(from, start)
	d.addTable(&sheet.Table{Header: rows[0].Cells, Rows: rows[1:]}, d.line(start))
	d.htmlHeadings(start+size, stop)
	return last
}

// htmlRows reads the table that src opens with, and says how many bytes it took.
func htmlRows(src []byte, line int) (rows []sheet.Row, size int) {
	var written strings.Builder // the open cell
	z := html.NewTokenizer(bytes.NewReader(src))
	for kind := z.Next(); kind != html.ErrorToken; kind = z.Next() {
		line, size = line+bytes.Count(z.Raw(), []byte("\n")), size+len(z.Raw())
		t, opens := z.Token(), kind == html.StartTagToken
		if t.DataAtom == atom.Table && !opens {
			break
		}
		if t.DataAtom == atom.Tr && opens || rows == nil {
			rows = append(rows, sheet.Row{Line: line, Links: map[int]string{}})
		}
		r := &rows[len(rows)-1]
		switch cell := len(r.Cells) - 1; {
		case opens && (t.DataAtom == atom.Td || t.DataAtom == atom.Th):
			r.Cells = append(r.Cells, "")
			written.Reset()
		case cell < 0:
			continue
		case kind == html.TextToken:
			written.WriteString(t.Data)
		case t.DataAtom == atom.Br, t.DataAtom == atom.Li, t.DataAtom == atom.P:
			written.WriteByte(' ')
		case t.DataAtom == atom.A:
			if i := slices.IndexFunc(t.Attr, func(a html.Attribute) bool { return a.Key == "href" }); i >= 0 && r.Links[cell] == "" {
				r.Links[cell] = t.Attr[i].Val
			} else if i >= 0 {
				written.WriteString(" (" + t.Attr[i].Val + ") ")
			}
		}
		r.Cells[len(r.Cells)-1] = written.String()
	}
	for _, r := range rows {
		for i, cell := range r.Cells {
			r.Cells[i] = text.Tidy(cell)
		}
	}
	return slices.DeleteFunc(rows, func(r sheet.Row) bool { return r.Filled() == 0 }), size
}

// htmlHeadings finds the headings in a stretch of HTML; <details> is the usual way to hide an answer.
func (d *document) htmlHeadings(from, to int) {
	src := d.slice(from, to)
	at := 0
	between := func(stop int) {
		// A component such as <Banner /> is no text.
		if shown, _ := htmltext.Convert(src[at:stop]); shown != "" && shown[0] != '<' {
			d.skip(from+at, shown, "HTML")
		}
	}
	for _, m := range htmlHeading().FindAllStringSubmatchIndex(src, -1) {
		between(m[0])
		at = m[1]
		level, title := levelAsked, ""
		switch {
		case m[2] >= 0:
			title, _ = htmltext.Convert(src[m[2]:m[3]])
		case m[4] >= 0:
			level = int(src[m[4]] - '0')
			title, _ = htmltext.Convert(src[m[6]:m[7]])
		default:
			d.closeSummary(from + m[0])
		}
		if title != "" && (!revealLabel().MatchString(title) || asideTitle().MatchString(title)) {
			d.open(inline{text: title}, level, from+m[0], from+m[1])
			d.current.prose = level == levelAsked && isQuestion(title)
		}
	}
	between(len(src))
}

// closeSummary ends the section that a <summary> opened, if one is open.
func (d *document) closeSummary(at int) {
	for s := d.current; s.level >= levelAsked; s = s.parent {
		if bytes.HasSuffix(bytes.ToLower(d.src[max(s.from-10, 0):s.from]), []byte("</summary>")) {
			d.closeFrom(s.level, at)
			return
		}
	}
}
