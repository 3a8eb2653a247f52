package markup

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/ast"

	"github.com/coach/coach/cli/ui"
)

// A passage is text with a style for each of its bytes. It is painted after it
// is wrapped, so that every line stands alone.
type passage struct {
	text   []byte
	styles []ui.Style
}

func (p *passage) add(style ui.Style, s string) {
	p.text = append(p.text, s...)
	for range len(s) {
		p.styles = append(p.styles, style)
	}
}

func (p *passage) wrap(streams *ui.Streams, width int) []string {
	lines := ui.Wrap(string(p.text), width)
	at := 0
	for i, line := range lines {
		at += bytes.Index(p.text[at:], []byte(line)) // past the spaces that wrapping dropped
		lines[i] = p.paint(streams, at, at+len(line))
		at += len(line)
	}
	return lines
}

func (p *passage) paint(streams *ui.Streams, from, to int) string {
	var painted strings.Builder
	for from < to {
		end := from
		for end < to && p.styles[end] == p.styles[from] {
			end++
		}
		painted.WriteString(streams.Paint(p.styles[from], string(p.text[from:end])))
		from = end
	}
	return painted.String()
}

// prose returns the text of a paragraph, a heading or a table's cell.
func (d document) prose(block ast.Node, style ui.Style) *passage {
	w := inlineWriter{document: d}
	if block.HasChildren() {
		w.margin = d.column(block.FirstChild().Pos())
	}
	if heading, ok := block.(*ast.Heading); ok && heading.Level == 1 && heading.HeadingKind == ast.HeadingKindATX {
		w.add(style, "# ") // as likely a comment, or "# of nodes"
	}
	w.children(block, style)
	return &w.passage
}

type inlineWriter struct {
	document
	passage
	margin    int  // the column at which the block begins
	lineEnded bool // the next node begins a line
}

func (w *inlineWriter) children(parent ast.Node, style ui.Style) {
	for node := range parent.Children() {
		if w.lineEnded {
			w.add(ui.Plain, "\n"+strings.Repeat(" ", max(0, w.column(node.Pos())-w.margin)))
			w.lineEnded = false
		}
		w.node(node, style)
	}
}

func (w *inlineWriter) node(node ast.Node, style ui.Style) {
	switch node := node.(type) {
	case *ast.Text:
		w.add(style, node.Value.Str(w.source)) // undecoded, so that an entity cannot become a control
		if node.HardLineBreak() && bytes.HasPrefix(w.source[node.Value.Index().Stop:], []byte(`\`)) {
			w.add(style, `\`)
		}
		w.lineEnded = node.SoftLineBreak() || node.HardLineBreak()
	case *ast.CodeSpan:
		code := node.Value.Value(w.source)
		if !w.streams.Color {
			code = "`" + code + "`"
		}
		w.add(ui.Cyan, code)
	case *ast.Emphasis:
		w.emphasis(node, 1, style, ui.Italic)
	case *ast.Strong:
		w.emphasis(node, 2, style, ui.Bold)
	case *ast.Link:
		w.link(node, "[", node.Destination.Str(w.source), style)
	case *ast.Image:
		w.link(node, "![", node.Destination.Str(w.source), style)
	}
}

// emphasis keeps its marks where they are more likely code: a*b*c, or __init__.
func (w *inlineWriter) emphasis(node ast.Node, marks int, plain, stressed ui.Style) {
	at := node.Pos()
	mark := strings.Repeat(string(w.source[at]), marks)
	if mark != "__" && (at == 0 || !endsOperand(w.source[at-1])) {
		w.children(node, stressed)
		return
	}
	w.add(plain, mark)
	w.children(node, plain)
	w.add(plain, mark)
}

func endsOperand(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == ')' || c == ']'
}

// link shows a web address after its label. Anything else, such as handlers[i](x), stays as typed.
func (w *inlineWriter) link(node ast.Node, opening, address string, style ui.Style) {
	if !ui.IsWebAddress(address) {
		w.add(style, opening)
		w.children(node, style)
		w.add(style, "]("+address+")")
		return
	}
	w.children(node, style)
	w.add(style, " (")
	w.add(ui.Blue, address)
	w.add(style, ")")
}

// column returns how many bytes stand before a node's position on its line. A code
// span's position is inside its backticks, so those do not count.
func (d document) column(at int) int {
	before := bytes.TrimRight(d.source[:max(at, 0)], "`")
	return len(before) - (bytes.LastIndexByte(before, '\n') + 1)
}
