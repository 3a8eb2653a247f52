package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	extast "github.com/yuin/goldmark/v2/extension/ast"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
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

// addCard adds a question with its answer.
func (d *document) addCard(question, answer string, line int) {
	card := part{Item: d.fragment(question).item(false), checked: true}
	card.Line, card.Description = line, text.Optional(format.Paragraphs(dropAnswerLabel(tidyBody(answer)), string(card.Description)))
	d.current.parts = append(d.current.parts, card)
}

// answerBelow gives a numbered question the answer that was typed below it
// with no indent, which ends its list. It returns the last block that it used up.
func (d *document) answerBelow(list *ast.List, end int) ast.Node {
	var last ast.Node = list
	asked := &d.current.parts[len(d.current.parts)-1]
	if d.exact || !list.IsOrdered() || list.ChildCount() > 1 || !isQuestion(asked.Name) {
		return last
	}
	for next := last.NextSibling(); next != nil && !d.endsAnswer(next); next = next.NextSibling() {
		last = next
	}
	asked.Description = text.Optional(format.Paragraphs(string(asked.Description), dropAnswerLabel(tidyBody(d.slice(d.end(list, end), d.end(last, end))))))
	return last
}

func (d *document) endsAnswer(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.Heading, *ast.ThematicBreak:
		return true
	case *ast.List: // the next question, or else the steps of this answer
		return n.IsOrdered() && (n.Start != 1 || isQuestion(d.slice(n.Pos(), d.nextLine(n.Pos()))))
	case *ast.Paragraph:
		return d.opensCard(n) || d.boldHeading(n, strings.TrimSpace(d.slice(n.Pos(), d.nextLine(n.Pos())))) == levelAsked
	}
	return false
}

// cards splits text that starts at the given line into Q:/A: cards.
func (d *document) cards(src string, line int) {
	var body []string
	var question string
	asked := 0 // the question's line
	flush := func() {
		if asked > 0 {
			d.addCard(question, strings.Join(body, ""), asked)
		} else if len(body) > 0 {
			d.current.leftOut = append(d.current.leftOut, format.NewRemark(line-len(body), body[0], "prose"))
		}
	}
	fenced := false
	for l := range strings.Lines(src) {
		fenced = fenced != strings.HasPrefix(strings.TrimSpace(l), "```")
		if rest, ok := cutQuestionLabel(l[len(numbering().FindString(l)):]); ok && !fenced {
			flush()
			front, back, _ := strings.Cut(rest, " A: ")
			question, body, asked = front, []string{back + "\n"}, line
		} else if asked > 0 && question == "" { // "Q:" stood alone
			question = strings.TrimSpace(l)
		} else {
			body = append(body, l)
		}
		line++
	}
	flush()
}
