package sheet

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
	"golang.org/x/net/html/charset"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
)

// The limits on a part. Each is well past what Excel itself writes.
const (
	maxNesting       = 100
	maxSheets        = 1000
	maxRelations     = 200_000
	maxNumberFormats = 1000
	maxEscapes       = 1000 // in one cell; excelize copies the text once for each
)

// A part is a file in a workbook, as far as the survey reads it.
type part struct {
	path    string
	err     error // why it is not sound XML; an image need not be
	claimed bool  // it has been read as a sheet

	relations     map[string]relation  // of a .rels part, by id
	sheets        []listedSheet        // of the workbook
	stringSizes   []int                // of the shared strings
	stringUses    []int                // of a sheet: the shared strings in its cells
	links         map[cellAt]hyperlink // of a sheet
	lastFilledRow int
	values        int  // of a sheet: the cells that have one
	longestFormat int  // of the styles: the longest code of a number format
	hasEscapes    bool // such as _x000D_

	// Where the reading stands.
	cell          cellAt
	sharedCell    bool
	numberFormats int
	escapes       int // in this cell or string
}

type relation struct{ kind, target string }

type listedSheet struct {
	name, relation string
	hidden         bool
}

type cellAt struct{ column, row int } // from 1

// A hyperlink comes from a relation, with a fragment, or from a formula, with a label.
type hyperlink struct{ address, relation, fragment, label string }

var hyperlinkFormula = format.Pattern(`(?i)^\s*HYPERLINK\(\s*"([^"]+)"\s*(?:\)|[,;]\s*(?:"(.*)"\s*\))?)`)

// read surveys the part if it is XML, after asking admit.
func (p *part) read(ctx context.Context, f *zip.File, admit func() error) error {
	content, err := f.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	in := bufio.NewReader(format.Interruptible(ctx, content))
	head, _ := in.Peek(64) // a failure comes again below
	if bytes.IndexByte(head, 0) >= 0 || !utf8.Valid(head[:min(len(head), 4)]) {
		return errors.New("it is not XML in UTF-8")
	}
	if err := admit(); err != nil {
		return err
	}

	p.relations, p.links = map[string]relation{}, map[cellAt]hyperlink{}
	decoder := xml.NewDecoder(in)
	decoder.CharsetReader = charset.NewReaderLabel
	var open []string
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		switch t := token.(type) {
		case xml.StartElement:
			open = append(open, t.Name.Local)
			p.element(t)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if len(open) > 0 {
				p.text(open[len(open)-1], t)
			}
		}
		if err := cmp.Or(err, p.checkLimits(len(open))); err != nil {
			return err
		}
	}
}

func (p *part) checkLimits(depth int) error {
	switch {
	case depth > maxNesting:
		return format.ErrPastLimit(text.Number(maxNesting) + " levels of nesting in a workbook")
	case len(p.sheets) > maxSheets:
		return format.ErrPastLimit(text.Number(maxSheets) + " sheets")
	case len(p.relations) > maxRelations:
		return format.ErrPastLimit(text.Number(maxRelations) + " links in a sheet")
	case p.numberFormats > maxNumberFormats:
		return format.ErrPastLimit(text.Number(maxNumberFormats) + " number formats")
	case p.escapes > maxEscapes:
		return format.ErrPastLimit(text.Number(maxEscapes) + " escaped characters in a cell")
	case p.cell.column > format.MaxColumns:
		return format.ErrPastLimit(text.Number(format.MaxColumns) + " columns")
	}
	return nil
}

func (p *part) element(e xml.StartElement) {
	switch e.Name.Local {
	case "Relationship":
		p.relations[attribute(e, "Id")] = relation{attribute(e, "Type"), attribute(e, "Target")}
	case "sheet":
		state := attribute(e, "state")
		p.sheets = append(p.sheets, listedSheet{attribute(e, "name"), attribute(e, "id"), state != "" && state != "visible"})
	case "numFmt":
		p.numberFormats++
		p.longestFormat = max(p.longestFormat, len(attribute(e, "formatCode")))
	case "r":
		if last := len(p.stringSizes) - 1; last >= 0 {
			p.stringSizes[last]++ // even an empty run is gone through at each use
		}
	case "si":
		p.stringSizes, p.escapes = append(p.stringSizes, 0), 0
	case "row":
		n, _ := strconv.Atoi(attribute(e, "r"))
		p.cell = cellAt{row: cmp.Or(n, p.cell.row+1)}
	case "c":
		column, _, _ := excelize.CellNameToCoordinates(attribute(e, "r")) // a cell may leave its place out
		p.cell.column = max(column, p.cell.column+1)
		p.sharedCell, p.escapes = attribute(e, "t") == "s", 0
	case "hyperlink":
		first, _, _ := strings.Cut(attribute(e, "ref"), ":")
		column, row, _ := excelize.CellNameToCoordinates(first)
		link := p.links[cellAt{column, row}]
		link.relation, link.fragment = attribute(e, "id"), attribute(e, "location")
		p.links[cellAt{column, row}] = link
	}
}

func (p *part) text(element string, data xml.CharData) {
	switch {
	case element != "t" && element != "v" && element != "f":
		return
	case element == "t" && len(p.stringSizes) > 0:
		p.stringSizes[len(p.stringSizes)-1] += len(data)
	case element == "v" && p.sharedCell:
		index, _ := strconv.Atoi(string(bytes.TrimSpace(data)))
		p.stringUses = append(p.stringUses, index)
	case element == "f":
		if m := hyperlinkFormula().FindStringSubmatch(string(data)); m != nil {
			p.links[p.cell] = hyperlink{address: m[1], label: cmp.Or(strings.ReplaceAll(m[2], `""`, `"`), m[1])}
		}
	}
	p.values++
	p.escapes += bytes.Count(data, []byte("_x"))
	p.hasEscapes = p.hasEscapes || p.escapes > 0
	p.lastFilledRow = max(p.lastFilledRow, p.cell.row)
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
