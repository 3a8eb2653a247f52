package markup

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"
	"github.com/yuin/goldmark/v2/ast"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/text"
)

// A Checklist is a rubric whose key points can be ticked off. They are the
// entries of its list headed "Key points" or, without one, of all its lists. A
// rubric that is one paragraph has a point for each sentence.
type Checklist struct {
	Points []string // each as one plain line

	document document
	lists    []ast.Node // that hold the points
}

// NewChecklist finds the key points of a rubric. There may be none.
func NewChecklist(rubric string) Checklist {
	d := parse(&ui.Streams{}, rubric)
	if d.root.ChildCount() == 1 && d.root.FirstChild().Kind() == ast.KindParagraph {
		d = parse(d.streams, sentencesAsList(rubric))
	}
	c := Checklist{document: d, lists: d.keyLists()}
	for _, list := range c.lists {
		for entry := range list.Children() {
			c.Points = append(c.Points, d.oneLine(entry))
		}
	}
	return c
}

// sentencesAsList leaves alone a single sentence, and a paragraph whose line breaks may matter.
func sentencesAsList(paragraph string) string {
	var entries []string
	for rest, state := paragraph, -1; rest != ""; {
		var sentence string
		sentence, rest, state = uniseg.FirstSentenceInString(rest, state)
		entries = append(entries, "- "+sentence)
	}
	if len(entries) < 2 || strings.ContainsAny(paragraph, "\n`") {
		return paragraph
	}
	return strings.Join(entries, "\n")
}

func (d document) keyLists() []ast.Node {
	var all, headed []ast.Node
	for block := range d.root.Children() {
		if block.Kind() != ast.KindList {
			continue
		}
		all = append(all, block)
		if above := block.PreviousSibling(); above != nil && strings.Contains(strings.ToLower(d.oneLine(above)), "key points") {
			headed = append(headed, block)
		}
	}
	if headed != nil {
		return headed
	}
	return all
}

func (d document) oneLine(node ast.Node) string {
	const unwrapped = 1 << 20
	if node.Kind() == ast.KindListItem {
		return text.Line(strings.Join(d.blocks(node, unwrapped), " "))
	}
	return text.Line(strings.Join(d.block(node, unwrapped), " "))
}

// Lines draws the rubric with a box before each point, in place of its bullet.
// starts has the line at which each point begins, and then the one after the last point.
func (c Checklist) Lines(streams *ui.Streams, width int, box func(point int) (drawn string, cells int)) (lines []string, starts []int) {
	d := c.document
	d.streams = streams
	end := 0
	for block := range d.root.Children() {
		if lines != nil && spaced(block) {
			lines = append(lines, "")
		}
		if !slices.Contains(c.lists, block) {
			lines = append(lines, d.block(block, width)...)
			continue
		}
		for entry := range block.Children() {
			drawn, cells := box(len(starts))
			starts = append(starts, len(lines))
			lines = append(lines, Indent(d.blocks(entry, max(2, width-cells)), drawn, ui.Pad("", cells))...)
		}
		end = len(lines)
	}
	return lines, append(starts, end)
}
