package markdown

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/coach/coach/prep/format"
)

// nodeAt returns the node that line i opens, or nil.
func (t *nester) nodeAt(i int) *node {
	l := t.lines[i]
	switch l.kind {
	case ruleLine, fenceLine, detailsEnd:
		return nil
	case proseLine, headingLine:
		if isAnswerLine(l) || solutionLabel().MatchString(l.text) {
			return nil
		}
	}
	n := &node{at: i, title: l.text}
	n.title, n.number = cutNumber(n.title)
	numbered := n.title
	n.title, n.labelled = cutQuestionLabel(n.title)
	if n.labelled && n.title == "" {
		n.number, _ = strconv.Atoi(strings.TrimFunc(numbered, func(r rune) bool { return !unicode.IsDigit(r) }))
	}
	if l.kind == entryLine && !n.labelled {
		n.title, n.number = l.text, 0 // "- 1. Two Sum" is a problem's name
	}
	n.number = max(n.number, l.ordinal())
	t.shape(n, l)
	if n.rank == 0 {
		return nil
	}
	n.asks = n.labelled || asks(n.title) || l.kind == entryLine && wraps(l.text, t.after(i)) && endsInQuestionMark(t.after(i).text)
	n.template = n.template || n.rank < rankEntry && !n.asks && n.number == 0 && t.repeats[titleKey(l.text)] >= 3
	if t.isPartOfAnswer(n) {
		return nil
	}
	return n
}

// shape gives n its unit and rank, if its line has the look of one.
func (t *nester) shape(n *node, l line) {
	next, inEntry := t.after(n.at), t.open.rank == rankEntry
	_, beforeLabelled := cutQuestionLabel(next.text)
	switch {
	case l.kind == headingLine:
		n.unit, n.rank = unit{headings, l.level}, l.level
	case l.kind == detailsLine:
		n.unit, n.rank, n.template = unit{form: details}, rankDetails, t.isFold(l)
	case n.labelled && l.kind == entryLine && (l.indent > 0 || l.ordinal() == 0):
		n.unit, n.rank = unit{form: labelled}, rankEntry
	case n.labelled && t.open.labelled && t.open.title == "" && t.open.number > 0 && n.number == 0: // "Question:" under "Question 7"
	case n.labelled && !inEntry:
		n.unit, n.rank = unit{form: labelled}, rankLabelled
	case l.kind == entryLine:
		n.unit, n.rank = unit{entries, 1}, rankEntry
	case inEntry:
	case beforeLabelled && next.kind == proseLine && l.gap && (isBoldLine(l) || !next.gap && isLabel(l.text)):
		n.rank = rankDetails // a topic over "Q:" cards
	case t.ruled && t.opensBlock(n.at):
		n.unit, n.rank = unit{form: ruled}, rankRuled
	case isBoldLine(l):
		n.unit, n.rank = unit{form: bold}, rankBold
	case t.open.rank == rankLabelled:
	case isQuestionLine(l):
		n.unit, n.rank = unit{form: questions}, rankQuestion
	case !t.headed && l.gap && next.kind == entryLine && isLabel(l.text) && t.open.rank != rankQuestion:
		n.rank = rankBold // a topic over a list
	}
}

// opensBlock reports whether line i is the first of what stands between two rules.
func (t *nester) opensBlock(i int) bool {
	above := t.before(i).kind
	return above == ruleLine || above == headingLine || above == furnitureLine
}

// isFold reports whether a <details> hides part of something else, and has no title of its own.
func (t *nester) isFold(l line) bool {
	return isAnswerLine(l) || foldSummary().MatchString(l.text) || t.repeats[titleKey(l.text)] >= 3 && !asks(l.text)
}

// isPartOfAnswer reports whether a heading or a bold line outranks the question that it belongs to.
func (t *nester) isPartOfAnswer(n *node) bool {
	l := t.lines[n.at]
	if n.asks || n.unit.form != headings && n.unit.form != bold {
		return false
	}
	for open := t.open; open.parent != nil && t.lines[open.at].closer == 0; open = open.parent {
		opening := t.lines[open.at]
		if l.kind == headingLine && l.marker == "" && opening.marker != "" && l.indent >= opening.indent+2 {
			return true
		}
		if open.rank <= n.rank && open.asks && n.unit.form == bold && open.rank >= rankLabelled {
			return n.template || open.rank == rankLabelled || strings.ContainsRune(":：", lastRune(l.text))
		}
		if open.rank >= n.rank && open.asks && n.unit.form == headings && open.rank < rankEntry {
			return t.after(n.at).kind != headingLine && n.template && !dependentTitle().MatchString(n.title) || answerPartTitle().MatchString(n.title)
		}
	}
	return false
}

var boldLine = format.Pattern(`^[^\pL*_<]*(?:\*\*(.+?)\*\*|__(.+?)__|<(?:b|strong)>(.+?)</(?:b|strong)>)(.*)`)

// isBoldLine reports whether a line is all bold, or opens with a bold question or number.
func isBoldLine(l line) bool {
	if l.kind != proseLine || l.text == "" || isASCIILetter(l.text[0]) {
		return false
	}
	m := boldLine().FindStringSubmatch(l.text)
	if m == nil {
		return false
	}
	bold, rest := m[1]+m[2]+m[3], m[4]
	_, number := cutNumber(l.text)
	allBold := countLetters(layoutTags().ReplaceAllString(rest, "")) == 0 || strings.HasSuffix(rest, "**") && endsInQuestionMark(rest)
	return allBold || number > 0 || endsInQuestionMark(bold)
}

// isQuestionLine reports whether a plain line is a question and nothing else.
func isQuestionLine(l line) bool {
	return l.indent < 4 && (endsInQuestionMark(l.text) && (l.gap || !startsInLowerCase(l.text)) && asks(l.text) || l.gap && imperative().MatchString(l.text))
}

// isLabel reports whether a line is a few words and no sentence.
func isLabel(text string) bool {
	return len(text) < 200 && len(strings.Fields(text)) <= 8 && !isSentence(text) && !strings.ContainsAny(text, "?<|")
}
