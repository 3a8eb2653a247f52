package markdown

// measures are the sizes that a node is scored by, in bytes of text.
type measures struct {
	size     int // all of it
	body     int // less its title
	outlined int // the part that is further headings, tables or short entries, and so reads as a topic's items
	asked    int // the part that is questions
}

// measure sizes every node.
func (d *document) measure(root *node) {
	sizes := make([]int, len(d.lines)+1) // of the lines before each
	for i, l := range d.lines {
		sizes[i+1] = sizes[i]
		if l.isContent() && l.kind != ruleLine && !l.folds {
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
		n.outlined += max(child.outlined, child.sizeAsItem())
		n.asked += child.asked
		if child.asks && (child.unit.form != questions || child.body > 0) {
			n.asked += child.size - child.asked
		}
	}
	if n.parent != nil && n.card == nil && n.table == nil {
		d.markRole(n)
	}
}

// sizeAsItem is how much of a node reads as an item of its parent, and not as that one's text.
func (n *node) sizeAsItem() int {
	const long = 300 // an entry of this size could as well be a part of an answer
	isExplanation := !n.hasLink() && (isSentence(n.title) || len(n.title) > 120)
	switch form := n.unit.form; {
	case n.template:
	case form == headings, form == details, form == tables, form == entries && n.asks:
		return n.size
	case form == entries && !isExplanation:
		return max(min(n.size, long), n.size/2)
	}
	return 0
}
