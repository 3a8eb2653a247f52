package format

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	extast "github.com/yuin/goldmark/v2/extension/ast"
)

// opensCard reports whether n is a paragraph with a line that starts with "Q:".
func (d *document) opensCard(n ast.Node) bool {
	if p, ok := n.(*ast.Paragraph); ok {
		for _, l := range p.Source() {
			if _, ok := cutQuestionLabel(d.slice(l.Start, l.Stop)); ok {
				return true
			}
		}
	}
	return false
}

// lastOfCards returns the last block that belongs to the answer begun in n. A
// list or a table does only if the answer leads up to it, or another card follows.
func (d *document) lastOfCards(n ast.Node, end int) ast.Node {
	last, sure := n, true
	for next := n.NextSibling(); next != nil; n, next = next, next.NextSibling() {
		switch kind := next.Kind(); {
		case d.opensCard(next), kind == ast.KindBlockquote && d.opensCard(next.FirstChild()):
			return n
		case kind == ast.KindHeading, kind == ast.KindThematicBreak:
			return last
		case sure && (kind == ast.KindList || kind == extast.KindTable):
			before := strings.TrimRight(d.slice(d.lineStart(n.Pos()), d.end(n, end)), " *\n")
			sure = strings.HasSuffix(before, ":") || strings.HasSuffix(before, "?") || !next.(ast.BlockNode).HasBlankPreviousLines()
		}
		if sure {
			last = next
		}
	}
	return last
}

// cards splits text that starts at the given line into Q:/A: cards.
func (d *document) cards(src string, line int) {
	var body []string
	var card *part
	flush := func() {
		if card != nil {
			card.Description = paragraphs(dropAnswerLabel(tidyBody(strings.Join(body, ""))), card.Description)
			d.current.parts = append(d.current.parts, *card)
		} else if len(body) > 0 {
			d.current.leftOut = append(d.current.leftOut, remark(line-len(body), body[0], "prose"))
		}
	}
	fenced := false
	for l := range strings.Lines(src) {
		fenced = fenced != strings.HasPrefix(strings.TrimSpace(l), "```")
		if question, ok := cutQuestionLabel(l); ok && !fenced {
			flush()
			question, answer, _ := strings.Cut(question, " A: ")
			card, body = &part{Item: d.fragment(question).item(false), checked: true}, []string{answer + "\n"}
			card.Line = line
		} else if card != nil && card.Name == "" { // "Q:" stood alone
			card.Name = d.fragment(l).item(false).Name
		} else {
			body = append(body, l)
		}
		line++
	}
	flush()
}
