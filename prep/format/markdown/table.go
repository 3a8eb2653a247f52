package markdown

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/coach/coach/prep/format/sheet"
	"github.com/coach/coach/prep/text"
)

// maxTableCells counts every row at its table's width, which is what finding the columns costs.
const maxTableCells = 1_000_000

// tableAt returns the Markdown or HTML table that starts on line i, or nil.
func (d *document) tableAt(i int) *node {
	n := &node{unit: unit{form: tables}, rank: rankEntry, at: i}
	switch l := d.lines[i]; {
	case l.kind != proseLine || d.verbatim:
		return nil
	case strings.HasPrefix(l.text, "<table"):
		n.table, n.end = d.htmlTable(i)
	case strings.Contains(l.text, "|") && i+1 < len(d.lines) && isTableRule(d.lines[i+1]):
		n.table, n.end = d.pipeTable(i)
	default:
		return nil
	}
	if len(n.table.Rows) == 0 { // it only lays out logos or contents
		n.unit, n.table, n.title = unit{}, nil, d.lines[i].text
		return n
	}
	n.title = n.table.Rows[0].String()
	n.asks = countFunc(n.table.Rows, func(r sheet.Row) bool { return hasQuestionMark(r.String()) })*2 > len(n.table.Rows)
	return n
}

func isTableRule(l line) bool {
	rule := strings.TrimSpace(l.raw)
	return !l.gap && strings.Contains(rule, "|") && strings.Contains(rule, "-") && strings.Trim(rule, "|-:> \t") == ""
}

func (d *document) pipeTable(at int) (t *sheet.Table, end int) {
	t = &sheet.Table{Header: d.row(d.lines[at]).Cells}
	contents := 0
	for end = at + 2; end < len(d.lines) && !d.lines[end].gap && d.cells <= maxTableCells; end++ {
		l := d.lines[end]
		if l.kind == contentsLine {
			contents++
		} else if l.kind != proseLine {
			break
		}
		r := d.row(l)
		d.cells += max(len(t.Header), len(r.Cells))
		if r.Filled() > 0 {
			t.Rows = append(t.Rows, r)
		}
	}
	if contents*2 > len(t.Rows) {
		t.Rows = nil
	}
	return t, end
}

func (d *document) row(l line) sheet.Row {
	const escapedBar = "\x00"
	written := strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(l.text, "|"), "|"), `\|`, escapedBar)
	r := sheet.Row{Line: l.number, Links: map[int]string{}}
	for cell := range strings.SplitSeq(written, "|") {
		if len(r.Cells) > maxTableCells {
			break
		}
		in := d.render(strings.TrimSpace(strings.ReplaceAll(cell, escapedBar, "|")))
		value := strings.TrimSpace(in.plain(in.text))
		for i, link := range in.links {
			if i > 0 {
				value += " (" + link.address + ")"
			} else if link.address != "" {
				r.Links[len(r.Cells)] = link.address
			}
		}
		r.Cells = append(r.Cells, value)
	}
	return r
}

// htmlTable reads up to </table>. Only a table with a column of names has rows.
func (d *document) htmlTable(at int) (t *sheet.Table, end int) {
	var src strings.Builder
	for end = at; end < len(d.lines); end++ {
		l := d.lines[end]
		if end > at && (l.kind == headingLine || l.kind == detailsLine || strings.Contains(d.lines[end-1].raw, "</table>")) {
			break
		}
		if end > at {
			src.WriteString(strings.Repeat("\n", l.number-d.lines[end-1].number))
		}
		src.WriteString(l.raw)
	}
	d.cells += strings.Count(src.String(), "<t")
	if d.cells > maxTableCells {
		return &sheet.Table{}, end
	}
	rows := htmlRows(src.String(), d.lines[at].number)
	if len(rows) < 2 || !sheet.HasNameHeading(rows[0]) {
		return &sheet.Table{}, end
	}
	d.cells += len(rows) * len(rows[0].Cells)
	return &sheet.Table{Header: rows[0].Cells, Rows: rows[1:]}, end
}

// htmlRows reads the rows of an HTML table that starts on the given line.
func htmlRows(src string, line int) (rows []sheet.Row) {
	var written strings.Builder // the open cell
	z := html.NewTokenizer(strings.NewReader(src))
	for kind := z.Next(); kind != html.ErrorToken; kind = z.Next() {
		line += bytes.Count(z.Raw(), []byte("\n"))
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
	return slices.DeleteFunc(rows, func(r sheet.Row) bool { return r.Filled() == 0 })
}
