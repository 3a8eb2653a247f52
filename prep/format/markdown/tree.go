package markdown

import (
	"slices"
	"strings"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
)

// maxDepth bounds the tree. What lies deeper is only text of the node above it.
const maxDepth = 32

// maxNodes bounds the memory of a file whose lines are all short titles.
const maxNodes = 500_000

// A nester builds the tree, one line after another.
type nester struct {
	*document
	open       *node        // the deepest node that the next line may belong to
	nodes      int          // so far
	repeats    map[look]int // of the headings, summaries and bold lines
	asking     [7]int       // how many headings of each level ask
	mixed      bool         // most questions are bullets, and some are headings
	lastNumber [7]int       // of the headings of each level
	headed     bool         // there are headings below the title, so plain lines are not needed as topics
	ruled      bool         // rules stand between most of the text's parts
}

// nest returns the root of the document's tree.
func (d *document) nest(wanted unit) (*node, error) {
	cards := d.findFlashcards(wanted)
	if len(cards) == 0 {
		d.listGlossary(wanted)
	}
	root := &node{at: -1, end: len(d.lines)}
	t := nester{document: d, open: root}
	t.survey()
	t.ruled = t.ruled && wanted == unit{} || wanted.form == ruled
	for i := 0; i < len(d.lines); i++ {
		if err := d.b.Err(); err != nil {
			return nil, err
		}
		if t.nodes > maxNodes {
			return nil, format.ErrPastLimit(text.Number(maxNodes) + " headings, entries and cards")
		}
		l := d.lines[i]
		if !l.isContent() || l.kind == codeLine {
			continue
		}
		t.closeAt(i)
		n := cards[i]
		for n != nil && t.open.rank >= rankLabelled && t.open.asks {
			t.pop(i) // a card is no part of an answer
		}
		if n == nil {
			n = d.tableAt(i)
		}
		if n != nil && n.isTable() && t.open.rank == rankBold && t.open.unit == (unit{}) {
			t.pop(i) // a plain label names only the list below it
		}
		if n != nil {
			t.attach(n)
			i = n.end - 1
		} else if n := t.nodeAt(i); n != nil {
			t.push(n)
		}
	}
	for t.open != root {
		t.pop(len(d.lines))
	}
	if d.cells > maxTableCells {
		return nil, format.ErrPastLimit(text.Number(maxTableCells) + " cells in Markdown tables")
	}
	d.markRoles(root, wanted)
	return root, d.err()
}

// survey notes the habits that no single line shows.
func (t *nester) survey() {
	t.repeats = map[look]int{}
	rules, rulesOverProse := 0, 0
	askingHeadings, askingBullets, inAnswer := 0, 0, false
	for i, l := range t.lines {
		if l.kind == headingLine || l.kind == detailsLine || isBoldLine(l) {
			t.repeats[lookOf(l)]++
		}
		if l.kind == headingLine {
			inAnswer = asks(l.text)
		}
		switch {
		case l.kind == headingLine && inAnswer:
			t.asking[l.level]++
			askingHeadings++
		case !inAnswer && isAskingBullet(l):
			askingBullets++
		}
		t.headed = t.headed || l.level > 1
		if l.kind != ruleLine || t.before(i).kind == headingLine { // that one only underlines
			continue
		}
		if next := t.after(i); next.text != "" {
			rules++
			if next.kind == proseLine && !isBoldLine(next) {
				rulesOverProse++
			}
		}
	}
	t.ruled = rules >= 2 && rulesOverProse*4 >= rules*3
	t.mixed = askingHeadings > 0 && askingBullets*2 > askingHeadings*3 // too many to be a table of contents
}

func isAskingBullet(l line) bool {
	return l.kind == entryLine && l.indent == 0 && !hasLink(l.text) && asks(l.text)
}

// A look is all that tells one title's line from another.
type look struct {
	kind  lineKind
	title string
}

func lookOf(l line) look { return look{l.kind, titleKey(l.text)} }

func titleKey(title string) string { return strings.ToLower(strings.Trim(title, " *_:：")) }

// after returns the next line with content, or else an empty one. Ask it only of
// a line that has content itself, so that no run of furniture is crossed over and over.
func (d *document) after(i int) line {
	for _, l := range d.lines[i+1:] {
		if l.isContent() {
			return l
		}
	}
	return line{kind: furnitureLine}
}

// before returns the last line with content, or else an empty one.
func (d *document) before(i int) line {
	for _, l := range slices.Backward(d.lines[:i]) {
		if l.isContent() {
			return l
		}
	}
	return line{kind: furnitureLine}
}

func (t *nester) pop(at int) {
	t.open.end = at
	t.open = t.open.parent
}

// attach makes n the last child of the open node.
func (t *nester) attach(n *node) {
	t.nodes++
	n.parent, n.depth = t.open, t.open.depth+1
	n.inQuestion = t.open.inQuestion || t.open.asks && t.open.unit != unit{headings, 1}
	t.open.children = append(t.open.children, n)
}

// push opens n, after closing the nodes that it ends. Only its own tag ends a closed <details>.
func (t *nester) push(n *node) {
	byRank := n.rank < rankEntry && t.lines[n.at].kind != detailsLine
	for byRank && t.open.rank >= n.rank && t.lines[t.open.at].closer == 0 {
		t.pop(n.at)
	}
	if t.open.depth >= maxDepth {
		return
	}
	t.attach(n)
	if n.rank == rankEntry {
		t.placeEntry(n)
	}
	t.open = n
}

// closeAt closes the nodes that line i ends by its tag or its indent.
func (t *nester) closeAt(i int) {
	l := t.lines[i]
	opensBlock := l.kind == detailsLine && !t.isFold(l)
	for n := t.open; n.parent != nil; n = n.parent {
		opening := t.lines[n.at]
		ends := opening.closer > 0 && opening.closer <= i
		unclosed := opening.kind == detailsLine && opening.closer == 0 && opensBlock
		for (ends || unclosed) && t.open != n.parent {
			t.pop(i)
		}
	}
	for t.open.rank == rankEntry && !t.entryHolds(t.open, i) || t.open.rank == rankLabelled && t.endsLabelled(i) {
		t.pop(i)
	}
	if t.open.unit.form == headings && t.resumesList(l) {
		t.pop(i)
	}
	if t.open.spills && l.indent <= t.lines[t.open.at].indent {
		t.open.spilled = true
	}
}

// resumesList reports whether l is the next question of a list in which the answered ones, such as the open node, are headings.
func (t *nester) resumesList(l line) bool {
	inList := t.lines[t.open.at].ordinal() > 0 && l.ordinal() > 1
	return (inList || t.mixed && t.open.asks && t.lines[t.open.at+1].kind != entryLine) && isAskingBullet(l)
}

// endsLabelled reports whether line i ends the open "Q:" card: a rule does, and so does a list that the card interrupted.
func (t *nester) endsLabelled(i int) bool {
	l, siblings := t.lines[i], t.open.parent.children
	if l.labelled && l.indent == 0 {
		return true
	}
	if l.kind != entryLine || !l.gap || l.indent > 0 || l.answers || strings.HasSuffix(t.before(i).text, ":") {
		return l.kind == ruleLine
	}
	return siblings[0].unit.form == entries
}
