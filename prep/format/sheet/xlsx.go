package sheet

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
)

var asideSheet = format.Pattern(`(?i)^[^\pL]*(read ?me|instructions?|about|info|intro(duction)?|cover|legend|how to use|summary|dashboard|stats|change ?log)[^\pL]*$`)

// A tab is a visible sheet of a workbook.
type tab struct {
	name string
	*sheet
}

// IsWorkbook reports whether an archive has the parts of a spreadsheet.
func IsWorkbook(archive *zip.Reader) bool {
	return slices.ContainsFunc(archive.File, func(f *zip.File) bool { return strings.Contains(partName(f.Name), "workbook") })
}

// ReadWorkbook reads each visible sheet of an .xlsx file. Of several, each names a topic.
func ReadWorkbook(b *format.Builder, archive *zip.Reader, file *io.SectionReader) error {
	tabs, err := readTabs(b, archive, file)
	if err != nil {
		return format.ErrDamaged(format.XLSX, err)
	}
	several := len(tabs) > 1
	tabs = slices.DeleteFunc(tabs, func(t tab) bool {
		aside := several && asideSheet().MatchString(t.name) && !slices.ContainsFunc(t.rows, HasNameHeading)
		if aside {
			b.LeaveOut(0, t.name, "a sheet about the workbook itself")
		}
		return aside
	})
	if len(tabs) == 1 {
		return addSheet(b, tabs[0].sheet, "")
	}
	for _, t := range tabs {
		t.oneOfMany = true
		if err := addSheet(b, t.sheet, t.name); err != nil {
			problem := fault.From(err)
			problem.Message = fmt.Sprintf("Sheet %q: %s", t.name, problem.Message)
			return problem
		}
	}
	b.Chose(fmt.Sprintf("each row of %d sheets as an item", len(tabs)))
	return nil
}

// A workbook is an open .xlsx file. excelize gives each cell's text as a
// spreadsheet shows it; the links behind the cells come from the survey.
type workbook struct {
	*excelize.File
	b     *format.Builder
	cells int
}

func readTabs(b *format.Builder, archive *zip.Reader, file *io.SectionReader) (tabs []tab, err error) {
	parts, err := survey(b, archive, file.Size())
	if err != nil {
		return nil, err
	}
	defer func() { // excelize indexes past the end of some damaged files
		if cause := recover(); cause != nil {
			tabs, err = nil, fmt.Errorf("%v", cause)
		}
	}()
	book, err := excelize.OpenReader(io.NewSectionReader(file, 0, file.Size()), excelize.Options{
		UnzipSizeLimit:    maxWithImages,
		UnzipXMLSizeLimit: maxWithImages, // so that nothing goes to a temporary file
		ShortDatePattern:  "yyyy-mm-dd",
		CultureInfo:       excelize.CultureNameEnUS, // with none, an East Asian date stays a number
	})
	if err != nil {
		return nil, err
	}
	defer book.Close()
	w := &workbook{File: book, b: b}
	w.joinSurrogates(parts)
	w.findParts(parts)

	for _, listed := range parts.workbook.sheets {
		if listed.hidden {
			b.LeaveOut(0, listed.name, "a hidden sheet")
			continue
		}
		part, err := parts.worksheet(listed)
		if err != nil {
			return nil, err
		}
		rows, err := w.readRows(listed.name, part)
		if err != nil {
			return nil, err
		}
		if len(rows) > 0 {
			tabs = append(tabs, tab{listed.name, &sheet{rows: rows}})
		}
	}
	return tabs, nil
}

// surrogatePair matches an emoji as some programs write it: _xD83D__xDE00_.
var surrogatePair = format.Pattern(`(?i)_x(D[89AB][0-9A-F]{2})__x(D[C-F][0-9A-F]{2})_`)

// joinSurrogates writes each such pair as its character, since excelize reads the halves one by one and drops both.
func (w *workbook) joinSurrogates(parts *surveyed) {
	for _, p := range parts.parts {
		stored, _ := w.Pkg.Load(p.path)
		content, ok := stored.([]byte)
		if !ok || !p.hasEscapes {
			continue
		}
		w.Pkg.Store(p.path, surrogatePair().ReplaceAllFunc(content, func(pair []byte) []byte {
			halves := surrogatePair().FindSubmatch(pair)
			high, _ := strconv.ParseUint(string(halves[1]), 16, 16) // the pattern admits only digits
			low, _ := strconv.ParseUint(string(halves[2]), 16, 16)
			return utf8.AppendRune(nil, utf16.DecodeRune(rune(high), rune(low)))
		}))
	}
}

// findParts shows excelize the two parts that it looks for only under their usual names.
func (w *workbook) findParts(parts *surveyed) {
	for relation, usual := range map[string]string{"sharedStrings": "xl/sharedStrings.xml", "styles": "xl/styles.xml"} {
		if p := parts.related(parts.workbook, relation); p != nil && p.path != usual {
			content, _ := w.Pkg.Load(p.path)
			w.Pkg.Store(usual, content)
			w.Styles = nil // read again when they are needed
		}
	}
}

func (w *workbook) readRows(name string, part *part) (rows []Row, err error) {
	lines, err := w.Rows(name)
	if err != nil {
		return nil, err
	}
	defer lines.Close()
	for line := 1; line <= part.lastFilledRow && lines.Next(); line++ {
		cells, err := lines.Columns()
		w.cells += len(cells) + 1
		if w.cells > format.MaxCells {
			return nil, format.ErrTooManyCells()
		}
		if err := cmp.Or(err, w.b.Err()); err != nil {
			return nil, err
		}
		r := Row{Line: line, Cells: cells}
		for i, cell := range cells {
			r.Cells[i] = strings.ReplaceAll(cell, "\r\n", "\n")
			r.addLink(i, part.links[cellAt{i + 1, line}])
		}
		if r.Filled() > 0 {
			rows = append(rows, r)
		}
	}
	return rows, lines.Error()
}

func (r *Row) addLink(column int, link hyperlink) {
	if link.label != "" && (r.Cell(column) == "" || r.Cell(column) == "0") {
		r.Cells[column] = link.label // written by a script, so never calculated
	}
	if link.address == "" || r.Cell(column) == "" {
		return
	}
	if r.Links == nil {
		r.Links = map[int]string{}
	}
	r.Links[column] = strings.ReplaceAll(strings.TrimSpace(link.address), " ", "%20")
}
