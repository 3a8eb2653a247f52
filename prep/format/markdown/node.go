package markdown

import "github.com/coach/coach/prep/format/sheet"

// often is how many times a thing must come to be a habit of the file.
const often = 3

// A node is a line that could open an item, with all that lies under it.
type node struct {
	unit     unit // none for what can only be a topic
	rank     int  // a node ends at the next one of its rank or a lower
	at, end  int  // its lines
	parent   *node
	children []*node
	depth    int

	title    string // Markdown, less any number or "Q:"
	plain    string // the title as text, if it could be a label
	number   int    // that number
	labelled bool   // it had a "Q:"
	boxed    bool   // it had a check box
	asks     bool   // it is worded as a question, or has an answer that says so
	template bool   // its title is a label that the file repeats, such as "Example"
	preface  bool   // it is no item, though it may hold some
	aside    bool   // it is about the document itself

	inQuestion bool // some node above it asks
	spills     bool // an entry that may have its answer below it at the margin
	spilled    bool // it has, or the entry before it had

	card  *flashcard   // if it is written in a card syntax
	table *sheet.Table // if it is a table

	measures
}

// Ranks 1 to 6 are those of the headings.
const (
	rankDetails = 7 + iota
	rankLabelled
	rankRuled
	rankBold
	rankQuestion
	rankEntry
)

func (n *node) isQuestion() bool { return n.asks }

func (n *node) isNumbered() bool { return n.number > 0 || n.labelled }

func (n *node) isTable() bool { return n.table != nil }

func (n *node) hasBody() bool { return n.body > 0 }

func (n *node) hasLink() bool { return hasLink(n.title) }

// items is how many items a node gives, if it is chosen.
func (n *node) items() int {
	if n.isTable() {
		return len(n.table.Rows)
	}
	return 1
}

// siblings returns n and the other children of its parent.
func (n *node) siblings() []*node {
	if n.parent == nil {
		return []*node{n}
	}
	return n.parent.children
}

// all returns the nodes below n, in the file's order.
func (n *node) all() []*node { return n.appendAll(nil) }

func (n *node) appendAll(found []*node) []*node {
	for _, child := range n.children {
		found = child.appendAll(append(found, child))
	}
	return found
}
