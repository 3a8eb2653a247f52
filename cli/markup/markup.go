// Package markup draws Markdown on a terminal. Start at [Lines].
//
// Much of what people store is plain text or bare code, so whatever could be
// either stays as it was typed: line breaks, indentation, backslashes, List<T>,
// __init__ and a*b*c.
package markup

import (
	"strconv"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	extast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/text"
)

// Lines returns text from anywhere as safe lines of at most the given width.
func Lines(streams *ui.Streams, source string, width int) []string {
	d := parse(streams, source)
	return d.blocks(d.root, width)
}

type document struct {
	streams *ui.Streams
	source  []byte
	root    ast.Node
}

// parse reads CommonMark without HTML and link definitions, which would hide text.
func parse(streams *ui.Streams, source string) document {
	source = strings.ReplaceAll(text.Safe(source), "\t", "    ")
	options := []parser.Option{
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(inOrder(
			parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(), parser.NewListParser(), parser.NewListItemParser(),
			parser.NewCodeBlockParser(), parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser(),
			parser.NewBlockquoteParser(), parser.NewParagraphParser(),
		)...),
		parser.WithInlineParsers(inOrder(parser.NewCodeSpanParser(), parser.NewLinkParser(), parser.NewEmphasisParser())...),
	}
	// The parser fills every row to its table's width, so a short text can ask for gigabytes.
	const mostCells = 200_000
	if strings.Count(source, "|")*strings.Count(source, "\n") <= mostCells {
		options = append(options, parser.WithExtensions(extension.NewTableParser()))
	}
	d := document{streams: streams, source: []byte(source)}
	d.root = parser.New(options...).Parse(d.source)
	return d
}

func inOrder[T any](parsers ...T) (ranked []util.PrioritizedValue[T]) {
	for i, p := range parsers {
		ranked = append(ranked, util.Prioritized(p, i))
	}
	return ranked
}

// blocks draws a node's children, with a blank line wherever the source has one.
func (d document) blocks(parent ast.Node, width int) (lines []string) {
	for child := range parent.Children() {
		if lines != nil && spaced(child) {
			lines = append(lines, "")
		}
		lines = append(lines, d.block(child, width)...)
	}
	return lines
}

func spaced(node ast.Node) bool {
	block, ok := node.(ast.BlockNode)
	return node.Kind() == extast.KindTable || ok && block.HasBlankPreviousLines()
}

func (d document) block(node ast.Node, width int) []string {
	switch node := node.(type) {
	case *ast.Paragraph:
		return d.prose(node, ui.Plain).wrap(d.streams, width)
	case *ast.Heading:
		return d.prose(node, ui.Bold).wrap(d.streams, width)
	case *ast.CodeBlock:
		return d.code(node.Value.Str(d.source), width)
	case *ast.Blockquote:
		bar := d.streams.Paint(ui.Dim, "> ")
		return d.nested(node, bar, bar, 2, width)
	case *ast.ListItem:
		marker := d.marker(node)
		return d.nested(node, marker, ui.Pad("", ui.Cells(marker)), ui.Cells(marker), width)
	case *ast.ThematicBreak:
		return []string{d.streams.Paint(ui.Dim, strings.Repeat("─", min(width, 12)))}
	case *extast.Table:
		return d.table(node, width)
	}
	return d.blocks(node, width)
}

// marker is a list item's bullet, or its number.
func (d document) marker(item *ast.ListItem) string {
	list, ok := item.Parent().(*ast.List)
	if !ok || !list.IsOrdered() {
		return "• "
	}
	n := list.Start
	for before := item.PreviousSibling(); before != nil; before = before.PreviousSibling() {
		n++
	}
	return strconv.Itoa(n) + string(list.Marker) + " "
}

// nested draws a node's children after a margin of the given cells, while there is room for one.
func (d document) nested(node ast.Node, first, rest string, cells, width int) []string {
	const narrowest = 8
	if width-cells < narrowest {
		return d.blocks(node, width)
	}
	return Indent(d.blocks(node, width-cells), first, rest)
}

// Indent puts first before the first line, and rest before each of the others.
func Indent(lines []string, first, rest string) []string {
	if len(lines) == 0 {
		return []string{first}
	}
	for i := range lines {
		lines[i] = first + lines[i]
		first = rest
	}
	return lines
}

// code keeps every line's indentation, and marks where a long one was broken.
func (d document) code(source string, width int) (lines []string) {
	for line := range strings.SplitSeq(strings.TrimRight(source, "\n"), "\n") {
		rows := ui.Wrap(line, width-2)
		for i, row := range rows {
			rows[i] = d.streams.Paint(ui.Cyan, row)
		}
		lines = append(lines, Indent(rows, "  ", d.streams.Paint(ui.Dim, "↳ "))...)
	}
	return lines
}
