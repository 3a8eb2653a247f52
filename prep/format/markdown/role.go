package markdown

import (
	"slices"
	"strings"
)

// markRoles finishes the tree. It finds the nodes that cannot be items, whatever
// the unit: the title, a template's labels, asides, and mere groups of others.
func (d *document) markRoles(root *node, wanted unit) {
	markTemplates(root)
	d.measure(root)
	if title := titleOf(root); title != nil && wanted != title.unit {
		d.study = d.plainTitle(title)
		title.unit, title.title, title.asks = unit{}, "", false
	}
	if wanted.form != entries {
		markGroups(root)
	}
	numberLevels(root)
}

// markTemplates finds the labels, such as "Why use it?" or "- Time: …", that come once under most of a run of parents.
func markTemplates(root *node) {
	byLabel := map[string][]*node{}
	for _, n := range root.all() {
		label, _, isField := strings.Cut(n.title, ":")
		isField = isField && n.unit.form == entries && isShort(label) && !n.hasLink()
		if (n.asks || isField) && n.number == 0 && n.depth > 1 {
			byLabel[label] = append(byLabel[label], n)
		}
	}
	for _, same := range byLabel {
		parents := slices.CompactFunc(slices.Clone(same), func(a, b *node) bool { return a.parent == b.parent })
		isRegular := len(same) >= often && len(parents) == len(same) && len(same)*2 >= len(same[0].parent.siblings())
		if !isRegular {
			continue
		}
		for _, n := range same {
			n.template, n.asks = true, false
		}
	}
}

// markRole says whether a measured node asks after all, and whether it is a preface or an aside.
func (d *document) markRole(n *node) {
	if d.hasOneAnswer(n) {
		n.asks = !n.template
	}
	if n.rank == rankEntry || len(n.title) > 200 {
		n.plain = n.title
		return
	}
	n.plain = d.plainTitle(n)
	if n.number > 0 {
		return
	}
	n.preface = prefaceTitle().MatchString(n.plain)
	// Items may follow the contents with no heading of their own, and "Licence" can be a topic too.
	isAnswered := func(child *node) bool {
		return child.hasBody() && !child.isTable() && (child.asks || child.rank < rankEntry)
	}
	n.aside = contentsTitle().MatchString(n.plain) && !many(n.children, isAnswered) ||
		asideTitle().MatchString(n.plain) && !most(n.children, (*node).isQuestion)
}

// hasOneAnswer reports whether one "Answer" lies under a title, which makes it a question however it is worded.
func (d *document) hasOneAnswer(n *node) bool {
	isAnswerLine := func(l line) bool { return l.answers }
	answers, at := 0, n.at+1
	for _, child := range n.children {
		answers += countFunc(d.lines[at:child.at], isAnswerLine)
		if child.labelled && n.number > 0 {
			answers++
		}
		at = child.end
	}
	answers += countFunc(d.lines[at:n.end], isAnswerLine)
	return answers == 1 && (n.asked == 0 || n.number > 0)
}

// titleOf returns the # heading that names the whole document, or nil.
func titleOf(root *node) *node {
	tops := slices.DeleteFunc(slices.Clone(root.children), func(n *node) bool { return n.unit != unit{headings, 1} || n.aside })
	if len(tops) == 0 || endsInQuestionMark(tops[0].title) && tops[0].asked*2 < tops[0].size {
		return nil
	}
	// Of several, the first is the title if it is bare and most of the others are not.
	filled := countFunc(tops[1:], func(n *node) bool { return len(n.children) > 0 })
	if len(tops) == 1 || len(tops[0].children) == 0 && filled*4 >= (len(tops)-1)*3 {
		return tops[0]
	}
	return nil
}

// markGroups takes the unit away from the entries and <details> that only group
// others, as in an outliner, so that questions are siblings at any depth.
func markGroups(n *node) {
	for _, child := range n.children {
		markGroups(child)
	}
	// The siblings of questions are questions, and what they hold is follow-ups, unless they are a bare label.
	amongQuestions := many(filter(n.children, func(child *node) bool { return child.unit == list }), (*node).isQuestion)
	// With no heading to name the topics, the outer entries do.
	headless := n.title == "" && n.unit == unit{} && n.asked == 0 && countFunc(n.children, isOnlyAList)*2 > len(n.children)
	for _, child := range n.children {
		mayGroup := !amongQuestions || child.number == 0 && isShort(child.title)
		if headless && isOnlyAList(child) || mayGroup && isGroup(child) {
			child.unit = unit{}
		}
	}
}

// isGroup reports whether an entry or a <details> is a label over questions.
func isGroup(n *node) bool {
	if isSentence(n.title) || n.boxed {
		return false
	}
	if n.unit.form == details {
		blocks := countFunc(n.children, func(child *node) bool { return child.unit.form == details })
		return blocks >= manyFollowUps || !n.asks && n.outlined*2 > n.body && isLabel(n.plain) && max(blocks, countFunc(n.children, (*node).isQuestion)) > 1
	}
	questions := countFunc(n.children, func(child *node) bool { return child.asks || child.unit == unit{} && child.asked > 0 })
	return n.unit.form == entries && !n.asks && questions*2 > len(n.children) && (questions > 1 || n.children[0].hasBody())
}

// isOnlyAList reports whether an entry is a plain title with a list right under it.
func isOnlyAList(n *node) bool {
	return n.unit.form == entries && len(n.children) > 0 && n.children[0].at == n.at+1 && n.outlined*2 >= n.body && !n.hasLink()
}

// numberLevels gives each entry its level: 1, unless it is in another that can be an item.
func numberLevels(root *node) {
	for _, n := range root.all() {
		if n.unit.form == entries && n.parent.rank == rankEntry && n.parent.unit != (unit{}) {
			n.unit.level = max(n.parent.unit.level, 1) + 1
		}
	}
}
