package markdown

import (
	"bytes"
	"sort"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	extast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/sheet"
	"github.com/coach/coach/prep/text"
)

const (
	maxNesting    = 100
	maxTableCells = 1_000_000

	// Lines that work as headings rank below the six real levels.
	levelAsked = 7 // a <summary>, or a bold question
	levelLabel = 8 // a bold line above a list
)

var checkBox = format.Pattern(`^(\[[ xX]?\](\s+|$)|\[[-/>!?]\]\s+|[☐☑☒✅⬜✔✓❌🔲□•]\x{FE0F}?\s*)`)

// A section is a heading and what lies under it.
type section struct {
	title    inline
	level    int
	line     int
	from, to int // its body in the source, subsections included
	parent   *section
	children []*section

	parts   []part
	leftOut []format.Remark // unless the section turns out to be a card
	prose   bool            // the body opens with something other than items
}

// A part is a list entry, a card or a table.
type part struct {
	format.Item
	table   *sheet.Table
	checked bool   // has a check box, or is a Q:/A: card: surely an item
	below   []part // the entries of a plain bullet's own list
}

// A document is Markdown being sorted into sections. What is an item is decided afterwards.
type document struct {
	src       []byte
	starts    []int // of each line
	firstLine int
	parser    parser.Parser
	exact     bool // coach wrote it
	habits
	current *section
	floor   int // inside "1. ### Question", no heading outranks the question
}

func parseDocument(src string, flashcards bool) (*document, *section, error) {
	root := &section{to: len(src)}
	d := newDocument(src, 1, parser.New(parser.WithExtensions(extension.NewTableParser())), root)
	visible := d.src
	if d.exact = IsExported(src); d.exact {
		visible = blankIndented(d.src)
	}
	if tableCells(string(visible)) > maxTableCells {
		return nil, nil, format.ErrPastLimit(text.Number(maxTableCells) + " cells in Markdown tables")
	}
	tree := d.parser.Parse(visible)
	if !d.exact {
		d.habits = d.habitsOf(tree)
		d.hasFlashcards = flashcards
	}
	d.blocks(tree.FirstChild(), len(d.src), 0)
	return d, root, nil
}

// blankIndented hides an export's descriptions from the parser, so that nothing
// in one can end its item. Offsets stay the same.
func blankIndented(src []byte) []byte {
	src = bytes.Clone(src)
	for line := range bytes.Lines(src) {
		if bytes.HasPrefix(line, []byte("  ")) {
			for i := range bytes.TrimSuffix(line, []byte("\n")) {
				line[i] = ' '
			}
		}
	}
	return src
}

// tableCells counts before parsing, because the parser pads every short row to
// its table's width: 20 KB can ask for gigabytes.
func tableCells(src string) (cells int) {
	width := 0
	for line := range strings.Lines(src) {
		if rest := strings.Trim(line, "-:|> \t\r\n"); strings.TrimSpace(line) == "" {
			width = 0
		} else if rest == "" {
			width = max(width, strings.Count(line, "|")-1)
		}
		cells += width
	}
	return cells + strings.Count(src, "<td") + strings.Count(src, "<th") + strings.Count(src, "<tr")
}

func newDocument(src string, firstLine int, p parser.Parser, in *section) *document {
	d := &document{src: []byte(src), firstLine: firstLine, parser: p, current: in}
	at := 0
	for line := range strings.Lines(src) {
		d.starts = append(d.starts, at)
		at += len(line)
	}
	return d
}

func (d *document) line(at int) int { return d.firstLine + max(sort.SearchInts(d.starts, at+1)-1, 0) }

func (d *document) lineStart(at int) int {
	return bytes.LastIndexByte(d.src[:min(max(at, 0), len(d.src))], '\n') + 1
}

func (d *document) nextLine(at int) int {
	at = min(max(at, 0), len(d.src))
	if i := bytes.IndexByte(d.src[at:], '\n'); i >= 0 {
		return at + i + 1
	}
	return len(d.src)
}

func (d *document) slice(from, to int) string { return string(d.src[min(from, to):to]) }

// end returns where a block stops: at the next one, or else where its parent does.
func (d *document) end(n ast.Node, parentEnd int) int {
	if next := n.NextSibling(); next != nil {
		return d.lineStart(next.Pos())
	}
	return parentEnd
}

// fragment renders a piece of a paragraph. The leading space keeps it from opening a block.
func (d *document) fragment(s string) inline {
	src := []byte("\u00a0" + text.Tidy(s))
	return renderInline(src, d.parser.Parse(src).FirstChild())
}

func (d *document) leaveOut(n ast.Node, reason string) {
	d.skip(n.Pos(), d.slice(d.lineStart(n.Pos()), d.nextLine(n.Pos())), reason)
}

func (d *document) skip(at int, excerpt, reason string) {
	s := d.current
	s.prose = s.prose || len(s.parts) == 0
	s.leftOut = append(s.leftOut, format.NewRemark(d.line(at), excerpt, reason))
}

// open starts a section whose heading is at one offset and whose body is at another.
func (d *document) open(title inline, level, at, body int) {
	above := d.current.title.text
	if answerTitle().MatchString(title.text) && (d.current.level > 1 || isQuestion(above)) ||
		level <= d.current.level && strings.HasSuffix(above, "?") && answerPartTitle().MatchString(title.text) && !d.exact {
		d.current.prose = true
		return
	}
	level = max(level, d.floor)
	d.closeFrom(level, at)
	s := &section{title: title, level: level, line: d.line(at), from: body, to: len(d.src), parent: d.current}
	d.current.children = append(d.current.children, s)
	d.current = s
}

func (d *document) closeFrom(level, at int) {
	for ; d.current.level >= level; d.current = d.current.parent {
		d.current.to = at
	}
}

// blocks sorts n and the blocks after it.
func (d *document) blocks(n ast.Node, end, depth int) {
	defer func(floor int) { d.floor = floor }(d.floor)
	for ; n != nil; n = n.NextSibling() {
		switch block := n.(type) {
		case *ast.Heading:
			body := d.nextLine(n.Pos())
			if block.HeadingKind == ast.HeadingKindSetext {
				body = d.end(n, end)
			}
			d.open(renderInline(d.src, n), block.Level, d.lineStart(n.Pos()), body)
			if n.PreviousSibling() == nil && n.Parent().Kind() == ast.KindListItem {
				d.floor = min(d.current.level+1, levelAsked-1)
			}
		case *ast.List:
			before := len(d.current.parts)
			d.list(block, d.end(n, end), depth)
			if len(d.current.parts) == before+1 {
				n = d.answerBelow(block, end)
			}
		case *extast.Table:
			d.table(block)
		case *ast.Paragraph:
			n = d.paragraph(block, end)
		case *ast.HTMLBlock:
			n = d.html(block, end)
		case *ast.CodeBlock:
			d.code(block, depth)
		case *ast.Blockquote:
			switch quoted := unquote(d.slice(d.lineStart(n.Pos()), d.end(n, end))); {
			case d.opensCard(n.FirstChild()):
				d.cards(quoted, d.line(n.Pos()))
			case !d.callout(quoted, d.line(n.Pos())):
				d.leaveOut(n, "prose")
			}
		}
	}
}

func unquote(s string) string {
	var out strings.Builder
	for line := range strings.Lines(s) {
		out.WriteString(strings.TrimPrefix(strings.TrimPrefix(line, ">"), " "))
	}
	return out.String()
}

// code rescues a list that was indented so far that it parses as code.
func (d *document) code(n *ast.CodeBlock, depth int) {
	src := dedent(n.Value.Str(d.src))
	if n.CodeBlockKind != ast.CodeBlockKindIndented || !format.ListMarker().MatchString(src) || depth > maxNesting {
		d.leaveOut(n, "code")
		return
	}
	found := &section{}
	inner := newDocument(src, d.line(n.Pos()), d.parser, found)
	inner.blocks(d.parser.Parse(inner.src).FirstChild(), len(src), depth+maxNesting/4)
	for pending := []*section{found}; len(pending) > 0; pending = append(pending[0].children, pending[1:]...) {
		d.current.parts = append(d.current.parts, pending[0].parts...)
		d.current.leftOut = append(d.current.leftOut, pending[0].leftOut...)
	}
}

// paragraph sorts one paragraph, and returns the last block that it used up.
func (d *document) paragraph(n *ast.Paragraph, end int) ast.Node {
	if d.opensCard(n) {
		last := d.lastOfCards(n, end)
		d.cards(d.slice(d.lineStart(n.Pos()), d.end(last, end)), d.line(n.Pos()))
		return last
	}
	lines := n.Source()
	if len(lines) == 0 || d.hasFlashcards && d.flashcards(n) {
		return n
	}
	first := strings.TrimSpace(d.slice(lines[0].Start, lines[0].Stop))
	if checkBox().MatchString(first) {
		for _, l := range lines {
			line := strings.TrimSpace(d.slice(l.Start, l.Stop))
			it := d.fragment(line[len(checkBox().FindString(line)):]).item(false)
			it.Line = d.line(l.Start)
			d.current.parts = append(d.current.parts, part{Item: it, checked: true})
		}
		return n
	}
	in := renderInline(d.src, n)
	if in.isNavigation() || strings.TrimSpace(in.text) == "" {
		return n
	}
	if level := d.boldHeading(n, first); level > 0 {
		d.open(d.fragment(first), level, d.lineStart(n.Pos()), d.nextLine(n.Pos()))
		d.current.prose = len(lines) > 1
		return n
	}
	switch {
	case d.plainLabels && d.labelsList(n):
		d.open(in, levelLabel, d.lineStart(n.Pos()), d.nextLine(n.Pos()))
	case d.plainQuestions && d.asksAndAnswers(n):
		d.addCard(first, strings.Join(d.linesOf(n)[1:], "\n"), d.line(n.Pos()))
	default:
		d.leaveOut(n, "prose")
	}
	return n
}

func (d *document) linesOf(n *ast.Paragraph) (lines []string) {
	for _, l := range n.Source() {
		lines = append(lines, strings.TrimSpace(d.slice(l.Start, l.Stop)))
	}
	return lines
}

// boldHeading returns the level of a paragraph whose first line is bold and works as a heading, or 0.
func (d *document) boldHeading(n *ast.Paragraph, first string) int {
	if d.exact || !strings.HasPrefix(first, "**") {
		return 0
	}
	in := d.fragment(first)
	if in.lead == 0 || strings.ContainsFunc(in.text[in.lead:], isWordRune) {
		return 0
	}
	switch next := n.NextSibling(); {
	case isQuestion(in.text):
		return levelAsked
	case len(n.Source()) == 1 && next != nil && (next.Kind() == ast.KindList || next.Kind() == extast.KindTable) && text.Len(in.text) <= 60:
		return levelLabel
	}
	return 0
}

func (d *document) table(n *extast.Table) {
	s := &sheet.Table{}
	navigation := 0
	_ = ast.Walk(n, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || n.Kind() != extast.KindTableRow && n.Kind() != extast.KindTableHeader {
			return ast.WalkContinue, nil
		}
		r := sheet.Row{Line: d.line(n.Pos()), Links: map[int]string{}}
		for cell := range n.Children() {
			in := renderInline(d.src, cell)
			value := strings.TrimSpace(in.plain(in.text))
			if in.isNavigation() && len(r.Cells) < 2 {
				navigation++
			}
			for i, l := range in.links {
				if i == 0 && l.address != "" {
					r.Links[len(r.Cells)] = l.address
				} else if i > 0 {
					value += " (" + l.address + ")"
				}
			}
			r.Cells = append(r.Cells, value)
		}
		if n.Kind() == extast.KindTableHeader {
			s.Header = r.Cells
		} else if r.Filled() > 0 {
			s.Rows = append(s.Rows, r)
		}
		return ast.WalkSkipChildren, nil
	})
	if navigation*2 > len(s.Rows) {
		d.current.leftOut = append(d.current.leftOut, format.NewRemark(d.line(n.Pos()), sheet.Row{Cells: s.Header}.String(), "a table of contents"))
		return
	}
	d.addTable(s, d.line(n.Pos()))
}

func (d *document) addTable(s *sheet.Table, line int) {
	d.current.parts = append(d.current.parts, part{table: s, Item: format.Item{Line: line}})
}
