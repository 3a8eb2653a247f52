package markdown

import (
	"slices"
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
		if l.answers || l.solves {
			return nil
		}
	}
	n := titled(l)
	n.at = i
	t.shape(n, l)
	if n.rank == 0 {
		return nil
	}
	n.asks = n.labelled || asks(n.title)
	// "What is the output?" may come again and again, but "How to explain it" is then a label.
	surelyAsks := n.asks && (hasQuestionMark(n.title) || imperative.marks(n.title))
	if n.rank < rankEntry && !n.isNumbered() && !surelyAsks && t.repeats[lookOf(l)] >= often {
		n.template, n.asks = true, false
	}
	if t.isPartOfAnswer(n) {
		return nil
	}
	if n.unit.form == headings {
		n.rank = t.intendedLevel(n)
		n.unit.level, t.lastNumber[n.rank] = n.rank, n.number
	}
	return n
}

// titled returns a node with the line's title, and the number and label that it had.
func titled(l line) *node {
	n := &node{boxed: l.box != ""}
	unnumbered, number := cutNumber(l.text)
	n.title, n.labelled = cutQuestionLabel(unnumbered)
	switch {
	case n.labelled && n.title == "" && number == 0: // "Question 7"
		number, _ = strconv.Atoi(strings.TrimFunc(l.text, func(r rune) bool { return !unicode.IsDigit(r) }))
	case l.kind == entryLine && !n.labelled: // in "- 1. Two Sum" the number is part of the name
		n.title, number = l.text, 0
	}
	n.number = max(number, l.ordinal())
	return n
}

// intendedLevel mends the odd question that was typed at another level than the rest.
// Its number shows that, and so does its wording if it has a hash too few.
func (t *nester) intendedLevel(n *node) int {
	usual := slices.Index(t.asking[:], slices.Max(t.asking[:]))
	isNext := n.number > 2 && n.number == t.lastNumber[usual]+1
	tooHigh := n.asks && n.rank < usual && t.open.parent != nil
	if t.asking[n.rank]*10 <= t.asking[usual] && (isNext || tooHigh) && t.after(n.at).kind != headingLine {
		return usual
	}
	return n.rank
}

// shape gives n its unit and rank, if its line has the look of one.
func (t *nester) shape(n *node, l line) {
	inEntry := t.open.rank == rankEntry
	switch {
	case l.kind == headingLine:
		n.unit, n.rank = unit{headings, l.level}, l.level
	case l.kind == detailsLine && t.isFold(l):
		n.rank, n.template = rankDetails, true
	case l.kind == detailsLine:
		n.unit, n.rank = unit{form: details}, rankDetails
	case n.labelled && !inEntry:
		n.unit, n.rank = unit{form: labelled}, rankLabelled
	case l.kind == entryLine:
		n.unit, n.rank = list, rankEntry
	case inEntry: // the rest is only text there
	case t.ruled && t.opensBlock(n.at):
		n.unit, n.rank = unit{form: ruled}, rankRuled
	case isBoldLine(l):
		n.unit, n.rank = unit{form: bold}, rankBold
	case isQuestionLine(l):
		n.unit, n.rank = unit{form: questions}, rankQuestion
	case !t.headed && l.gap && t.after(n.at).kind == entryLine && isLabel(l.text):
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
	return l.answers || l.folds || t.repeats[lookOf(l)] >= often && !asks(l.text)
}

// isPartOfAnswer reports whether a heading outranks the question that it belongs to.
func (t *nester) isPartOfAnswer(n *node) bool {
	l := t.lines[n.at]
	if n.asks || n.unit.form != headings {
		return false
	}
	for open := t.open; open.parent != nil && t.lines[open.at].closer == 0; open = open.parent {
		opening := t.lines[open.at]
		switch {
		case l.marker == "" && opening.marker != "" && l.indent >= opening.indent+2:
			return true
		case open.asks && open.rank >= n.rank && open.rank < rankEntry:
			return n.template && t.after(n.at).kind != headingLine || answerPartTitle().MatchString(n.title)
		}
	}
	return false
}

var boldLine = format.Pattern(`^[^\pL*_<]*(?:\*\*(.+?)\*\*|__(.+?)__|<(?:b|strong)>(.+?)</(?:b|strong)>)(.*)`)

// isBoldLine reports whether a line is all bold, or opens with a bold question or number.
func isBoldLine(l line) bool {
	if l.kind != proseLine || l.text == "" || isASCIILetter(l.text[0]) || len(l.text) > longestTitle {
		return false
	}
	_, number := cutNumber(l.text)
	m := boldLine().FindStringSubmatch(l.text)
	if m == nil {
		return number > 0 && strings.HasPrefix(l.text, "**") // it wraps
	}
	bold, rest := m[1]+m[2]+m[3], m[4]
	allBold := countLetters(layoutTags().ReplaceAllString(rest, "")) == 0
	return allBold || number > 0 || endsInQuestionMark(bold)
}

// isQuestionLine reports whether a plain line is a question and nothing else.
func isQuestionLine(l line) bool {
	opensSentence := l.indent < 4 && (l.gap || !startsInLowerCase(l.text))
	label, _, _ := strings.Cut(l.text, "](") // the whole line may be a link
	endsAsking := endsInQuestionMark(l.text) || strings.HasPrefix(label, "[") && endsInQuestionMark(label)
	return opensSentence && (endsAsking && asks(l.text) || l.gap && imperative.marks(l.text))
}

func isShort(title string) bool { return len(title) < 120 && countWords(title) <= 3 }

// isLabel reports whether a line is a few words and no sentence.
func isLabel(text string) bool {
	return len(text) < 200 && countWords(text) <= 8 && !isSentence(text) && !strings.ContainsAny(text, "?<|")
}
