package markdown

import (
	"slices"
	"strings"
)

// measures are the sizes that a node is scored by, in bytes of text.
type measures struct {
	size     int // all of it
	body     int // less its title
	outlined int // the part that is further headings, tables or short entries, and so reads as a topic's items
	asked    int // the part that is questions
}

// measure finishes the tree: it finds the title, and sizes each node.
func (d *document) measure(root *node, wanted unit) {
	sizes := make([]int, len(d.lines)+1) // of the lines before each
	for i, l := range d.lines {
		sizes[i+1] = sizes[i]
		if l.isContent() && l.kind != ruleLine {
			sizes[i+1] += len(l.text)
		}
	}
	d.markTemplates(root)
	d.measureNode(root, sizes)
	if title := titleOf(root); title != nil && wanted != title.unit {
		d.study = d.plainTitle(title)
		title.unit, title.title, title.asks = unit{}, "", false
	}
	if wanted.form != entries {
		d.markGroups(root)
	}
	numberLevels(root)
}

// markTemplates finds the questions that are only labels: each comes once under each of many parents.
func (d *document) markTemplates(root *node) {
	byTitle := map[string][]*node{}
	for n := range root.all() {
		if n.asks && n.number == 0 && !n.labelled && n.parent.parent != nil {
			byTitle[n.title] = append(byTitle[n.title], n)
		}
	}
	for _, same := range byTitle {
		parents := slices.CompactFunc(slices.Clone(same), func(a, b *node) bool { return a.parent == b.parent })
		if len(same) < 3 || len(parents) < len(same) || len(same)*2 < len(same[0].parent.parent.children) {
			continue
		}
		for _, n := range same {
			n.template, n.asks = true, false
		}
	}
}

func (d *document) measureNode(n *node, sizes []int) {
	n.size, n.body = sizes[n.end]-sizes[max(n.at, 0)], sizes[n.end]-sizes[n.at+1]
	answers := 0
	for _, child := range n.children {
		d.measureNode(child, sizes)
		if child.aside {
			n.size, n.body = n.size-child.size, n.body-child.size
			continue
		}
		n.outlined += child.outlined
		n.asked += child.asked
		if child.labelled || isAnswerLine(d.lines[child.at]) && child.unit.form == details {
			answers++
		}
		if d.isOutline(child) {
			n.outlined += child.size - child.outlined
		}
		if child.asks && (child.unit.form != questions || child.body > 0 && len(n.children) > 1) {
			n.asked += child.size - child.asked
		}
	}
	if n.parent == nil || n.card != nil || n.table != nil {
		return
	}
	// One answer under a title makes the title its question, however it is worded.
	if answers == 1 && (n.number > 0 || n.asked == 0) || n.asked == 0 && d.ownAnswers(n) == 1 {
		n.asks = !n.template
	}
	n.preface = n.rank < rankEntry && n.number == 0 && prefaceTitle().MatchString(n.title)
	n.aside = n.rank < rankEntry && n.number == 0 && n.asked == 0 && d.isAside(n)
}

// ownAnswers counts the lines such as "Answer:" that come before the first node of n's own rank or kind.
func (d *document) ownAnswers(n *node) (count int) {
	at := n.at + 1
	for _, child := range slices.Concat(n.children, []*node{{at: n.end}}) {
		for _, l := range d.lines[at:child.at] {
			if isAnswerLine(l) {
				count++
			}
		}
		at = child.end
	}
	return count
}

func (d *document) isOutline(n *node) bool {
	switch n.unit.form {
	case headings, details:
		return !n.template
	case entries:
		return !isExplanation(n)
	}
	return n.table != nil || n.card != nil
}

// isExplanation reports whether an entry reads as part of an answer: a sentence, and no question or link.
func isExplanation(n *node) bool {
	return !n.asks && !strings.Contains(n.title, "](") && (isSentence(n.title) || len(n.title) > 120)
}

func (d *document) isAside(n *node) bool {
	if len(n.title) > 200 {
		return false
	}
	for _, child := range n.children {
		if child.unit.form == headings && child.body > 0 || d.lines[child.at].box != "" {
			return false
		}
	}
	title := d.plainTitle(n)
	return asideTitle().MatchString(title) || contentsTitle().MatchString(title) && (n.body == 0 || n.rank > 1 && n.outlined*2 > n.body)
}

// titleOf returns the # heading that names the whole document, or nil.
func titleOf(root *node) *node {
	var tops []*node
	parents := 0
	for _, n := range root.children {
		if n.unit == (unit{headings, 1}) && !n.aside {
			tops = append(tops, n)
			parents += min(len(n.children), 1)
		}
	}
	switch {
	case len(tops) == 0, endsInQuestionMark(tops[0].title) && tops[0].asked*2 < tops[0].size:
		return nil
	case len(tops) == 1, len(tops[0].children) == 0 && !tops[0].asks && parents*4 >= (len(tops)-1)*3:
		return tops[0]
	}
	return nil
}

// markGroups takes the unit away from the entries and <details> that only group
// others, as in an outliner, so that questions are siblings at any depth.
func (d *document) markGroups(n *node) {
	questions, parents := 0, 0
	for _, child := range n.children {
		d.markGroups(child)
		if child.asks || child.unit == (unit{}) && !child.template && child.asked > 0 {
			questions++
		}
		if child.unit.form == entries && d.isOnlyAList(child) {
			parents++
		}
	}
	switch {
	case n.asks, n.unit.form == details && !n.template && !isLabel(d.plainTitle(n)):
	case n.unit.form == details && n.outlined*2 > n.body && questions >= 2, n.unit.form == details && n.template:
		n.unit = unit{}
	case n.unit.form == entries && d.lines[n.at].box == "" && questions*2 > len(n.children) && (questions > 1 || n.children[0].body > 0 || n.children[0].card != nil):
		n.unit = unit{}
	case n.title == "" && n.unit == (unit{}) && questions == 0 && parents*2 > len(n.children):
		// With no heading to name the topics, the outer entries do.
		for _, child := range n.children {
			if child.unit.form == entries && d.isOnlyAList(child) {
				child.unit = unit{}
			}
		}
	}
}

// isOnlyAList reports whether an entry is a plain title with a list right under it, and nothing else.
func (d *document) isOnlyAList(n *node) bool {
	if len(n.children) == 0 || n.children[0].at != n.at+1 || strings.Contains(n.title, "://") || n.asked == 0 && n.outlined*2 < n.body {
		return false
	}
	return !slices.ContainsFunc(n.children, func(child *node) bool { return child.rank != rankEntry })
}

// numberLevels gives each entry its level: 1, unless it is in another that can be an item.
func numberLevels(root *node) {
	for n := range root.all() {
		if n.unit.form == entries && n.parent.rank == rankEntry && n.parent.unit != (unit{}) {
			n.unit.level = max(n.parent.unit.level, 1) + 1
		}
	}
}
