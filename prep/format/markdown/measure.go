package markdown

import (
	"strings"
)

// measures are the sizes that a node is scored by, in bytes of text.
type measures struct {
	size     int // all of it
	body     int // less its title
	outlined int // the part that is further headings, tables or short entries, and so reads as a topic's items
	linked   int // the part that is entries with links
	asked    int // the part that is questions
}

// measure sizes every node.
func (d *document) measure(root *node) {
	sizes := make([]int, len(d.lines)+1) // of the lines before each
	for i, l := range d.lines {
		sizes[i+1] = sizes[i]
		isFold := l.kind == detailsLine && foldSummary().MatchString(l.text)
		if l.isContent() && l.kind != ruleLine && !isFold {
			sizes[i+1] += len(l.text)
		}
	}
	d.measureNode(root, sizes)
}

// measureNode also gives a node the roles that depend on its size, since an aside adds nothing to its parent's.
func (d *document) measureNode(n *node, sizes []int) {
	n.size, n.body = sizes[n.end]-sizes[max(n.at, 0)], sizes[n.end]-sizes[n.at+1]
	for _, child := range n.children {
		d.measureNode(child, sizes)
		if child.aside {
			n.size, n.body = n.size-child.size, n.body-child.size
			continue
		}
		n.outlined += child.outlined
		n.asked += child.asked
		if child.unit.form == entries && hasLink(child.title) {
			n.linked += child.size
		}
		if isOutline(child) {
			n.outlined += max(outlinedSize(child)-child.outlined, 0)
		}
		if child.asks && (child.unit.form != questions || child.body > 0) {
			n.asked += child.size - child.asked
		}
	}
	if n.parent != nil && n.card == nil && n.table == nil {
		d.markRole(n)
	}
}

// isOutline reports whether a node reads as an item of its parent, and not as its text.
func isOutline(n *node) bool {
	switch n.unit.form {
	case headings, details:
		return !n.template
	case entries:
		return !n.template && !isExplanation(n)
	}
	return n.table != nil
}

// outlinedSize is how much of a node reads as an item. A long entry could as well be a part of an answer.
func outlinedSize(n *node) int {
	const short = 300
	if n.unit.form == entries && !n.asks {
		return max(min(n.size, short), n.size/2)
	}
	return n.size
}

func hasLink(title string) bool {
	return strings.Contains(title, "](") || strings.Contains(title, "://")
}

// isExplanation reports whether an entry reads as part of an answer: a sentence, and no question or link.
func isExplanation(n *node) bool {
	return !n.asks && !hasLink(n.title) && (isSentence(n.title) || len(n.title) > 120)
}
