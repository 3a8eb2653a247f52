package sheet

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
)

var asideSheet = format.Pattern(`(?i)^[^\pL]*(read ?me|instructions?|about|info|intro(duction)?|cover|legend|how to use|summary|dashboard|stats|change ?log)[^\pL]*$`)

// A workbook reads the few parts of an .xlsx file that hold text and links.
// The general libraries cost a millisecond at every start, or drop hyperlinks,
// which is where problem sheets keep their addresses.
type workbook struct {
	ctx      context.Context
	files    map[string]*zip.File
	strings  []string
	formats  []numberFormat // by cell style
	date1904 bool

	// What has been read so far, for the limits.
	unpacked    uint64
	text, cells int
}

type tab struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	Rel   string `xml:"id,attr"`
	sheet *sheet
}

func ReadWorkbook(b *format.Builder, files map[string]*zip.File) error {
	w := &workbook{ctx: b.Context(), files: files}
	tabs, err := w.tabs()
	if err != nil {
		return format.ErrDamaged(format.XLSX, err)
	}
	tabs = slices.DeleteFunc(tabs, func(t tab) bool {
		switch {
		case t.sheet == nil:
			b.LeaveOut(0, t.Name, "a hidden sheet")
		case len(t.sheet.rows) == 0:
		case len(tabs) > 1 && asideSheet().MatchString(t.Name) && !slices.ContainsFunc(t.sheet.rows, HasNameHeading):
			b.LeaveOut(0, t.Name, "a sheet about the workbook itself")
		default:
			return false
		}
		return true
	})
	if len(tabs) == 1 {
		return addSheet(b, tabs[0].sheet, "")
	}
	for _, t := range tabs {
		t.sheet.oneOfMany = true
		if err := addSheet(b, t.sheet, t.Name); err != nil {
			f := fault.From(err)
			f.Message = fmt.Sprintf("Sheet %q: %s", t.Name, f.Message)
			return f
		}
	}
	return nil
}

// tabs reads the workbook's sheets. A hidden one is left unread.
func (w *workbook) tabs() (tabs []tab, err error) {
	err = w.scan("xl/workbook.xml", func(d *xml.Decoder, e xml.StartElement) error {
		switch e.Name.Local {
		case "workbookPr":
			w.date1904, _ = strconv.ParseBool(attr(e, "date1904"))
		case "sheet":
			tabs = append(tabs, tab{})
			return d.DecodeElement(&tabs[len(tabs)-1], &e)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	targets, err := w.relations("xl/workbook.xml")
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(w.readStrings(), w.readStyles()); err != nil {
		return nil, err
	}
	for i, t := range tabs {
		if t.State != "" && t.State != "visible" {
			continue
		}
		part, absolute := strings.CutPrefix(targets[t.Rel], "/")
		if !absolute {
			part = path.Join("xl", part)
		}
		if w.files[strings.ToLower(part)] == nil {
			return nil, fmt.Errorf("sheet %s is missing", t.Name)
		}
		if tabs[i].sheet, err = w.readSheet(part); err != nil {
			return nil, err
		}
	}
	return tabs, nil
}

// scan calls visit for each element of a part, if the part exists.
func (w *workbook) scan(part string, visit func(*xml.Decoder, xml.StartElement) error) error {
	f := w.files[strings.ToLower(part)]
	if f == nil {
		return nil
	}
	// archive/zip fails a part that outgrows its declared size.
	if w.unpacked += min(f.UncompressedSize64, format.MaxText+1); w.unpacked > format.MaxText {
		return format.ErrPastLimit("64 MiB for an unpacked workbook")
	}
	r, err := f.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	d := xml.NewDecoder(format.Interruptible(w.ctx, r))
	for {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if e, ok := token.(xml.StartElement); ok {
			err = visit(d, e)
		}
		if err != nil {
			return err
		}
	}
}

func attr(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// relations returns what a part refers to, by id.
func (w *workbook) relations(part string) (map[string]string, error) {
	targets := map[string]string{}
	return targets, w.scan(path.Join(path.Dir(part), "_rels", path.Base(part)+".rels"), func(_ *xml.Decoder, e xml.StartElement) error {
		if e.Name.Local == "Relationship" {
			targets[attr(e, "Id")] = attr(e, "Target")
		}
		return nil
	})
}

func (w *workbook) readStrings() error {
	return w.scan("xl/sharedStrings.xml", func(d *xml.Decoder, e xml.StartElement) error {
		if e.Name.Local != "si" {
			return nil
		}
		var s richText
		err := d.DecodeElement(&s, &e)
		w.strings = append(w.strings, s.String())
		return err
	})
}

func (w *workbook) readSheet(part string) (*sheet, error) {
	targets, err := w.relations(part)
	if err != nil {
		return nil, err
	}
	var rows []Row
	line, next := 0, 0
	err = w.scan(part, func(d *xml.Decoder, e xml.StartElement) error {
		switch e.Name.Local {
		case "row":
			n, _ := strconv.Atoi(attr(e, "r"))
			line, next = max(n, line+1), 0
		case "c":
			var c xlsxCell
			if err := d.DecodeElement(&c, &e); err != nil {
				return err
			}
			if col, _, ok := parseRef(c.Ref); ok {
				next = col
			}
			next++
			value := w.value(c)
			if strings.TrimSpace(value) == "" {
				return nil
			}
			if len(rows) == 0 || rows[len(rows)-1].Line != line {
				rows = append(rows, Row{Line: line})
			}
			return w.put(&rows[len(rows)-1], next-1, value, c.link())
		case "hyperlink":
			first, _, _ := strings.Cut(attr(e, "ref"), ":")
			col, n, ok := parseRef(first)
			i, found := slices.BinarySearchFunc(rows, n, func(r Row, n int) int { return r.Line - n })
			if link := targets[attr(e, "id")]; ok && found && link != "" && rows[i].Cell(col) != "" {
				return w.put(&rows[i], col, rows[i].Cells[col], format.JoinFilled("#", link, attr(e, "location")))
			}
		}
		return nil
	})
	return &sheet{rows: rows}, err
}

// put sets a cell. It counts the text, since a small file can repeat one long string without end.
func (w *workbook) put(r *Row, col int, value, link string) error {
	missing := max(0, col+1-len(r.Cells))
	if w.cells += missing; w.cells > format.MaxCells {
		return format.ErrTooManyCells()
	}
	if w.text += len(value) + len(link); w.text > format.MaxText {
		return format.ErrTooMuchText()
	}
	r.Cells = append(r.Cells, make([]string, missing)...)
	r.Cells[col] = value
	if link != "" {
		if r.Links == nil {
			r.Links = map[int]string{}
		}
		r.Links[col] = strings.ReplaceAll(strings.TrimSpace(link), " ", "%20")
	}
	return nil
}

// parseRef splits a reference such as B7 into a column from 0 and a row from 1.
func parseRef(ref string) (col, line int, ok bool) {
	digits := strings.TrimLeft(ref, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	letters := ref[:len(ref)-len(digits)]
	for _, c := range letters {
		col = col*26 + int(c-'A') + 1
	}
	line, err := strconv.Atoi(digits)
	return col - 1, line, err == nil && letters != "" && len(letters) <= 3
}
