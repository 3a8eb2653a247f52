package markdown

import (
	"slices"
	"strings"
)

// fitting returns those of a unit's nodes that are items. Every sibling is one,
// unless it breaks the pattern that the others keep.
func fitting(u unit, nodes []*node) []*node {
	switch u.form {
	case entries:
		return withoutFrame(nodes)
	case headings, bold:
		return withoutStrays(nodes)
	}
	return nodes
}

// withoutStrays drops the titles that are part of the answer before them, a topic, or a preface.
func withoutStrays(nodes []*node) []*node {
	model := filter(nodes, (*node).isQuestion)
	if len(model) <= 3 {
		model = nodes
	}
	var (
		asking     = many(nodes, (*node).isQuestion)
		allAsking  = nearlyAll(nodes, (*node).isQuestion)
		numbered   = len(model) > 3 && nearlyAll(model, (*node).isNumbered)
		answered   = len(model) > 3 && nearlyAll(model, (*node).hasBody)
		unnumbered = len(model) - countFunc(model, (*node).isNumbered)
	)
	return filter(nodes, func(n *node) bool {
		atAnEnd := n == nodes[0] || n == nodes[len(nodes)-1]
		switch {
		case numbered: // one or two questions with no number, at the ends, are the author's own
			return n.isNumbered() || n.asks && (unnumbered > 2 || !atAnEnd)
		case n.asks, !asking:
			return true
		case n.isReadingList():
			return false
		}
		isTopic, isPreface, isInAnswer := answered && n.body == 0, atAnEnd && allAsking, n.unit.form == bold || lastRune(n.title) == ':'
		return !isShort(n.title) || !isTopic && !isPreface && !isInAnswer
	})
}

// isReadingList reports whether a title has only links below it, or is one.
func (n *node) isReadingList() bool {
	return sizeOf(filter(n.children, (*node).hasLink))*10 > n.body*9 || n.hasLink() && n.body == n.outlined
}

// withoutFrame drops the lists about the document, such as a legend, an introduction or further
// reading. Going outwards from the lists that keep the file's pattern, they begin at the first that breaks it.
func withoutFrame(entries []*node) []*node {
	var (
		tabled   = nearlyAll(entries, (*node).isTable)
		numbered = nearlyAll(entries, (*node).isNumbered)
		sure     = shareOf(entries, (*node).isSure) >= 0.25
		unlinked = many(entries, (*node).isQuestion) && !most(entries, (*node).isLink)
	)
	isFrame := func(list []*node) bool {
		section := list[0].parent
		isOtherShape := tabled && !list[0].isTable() || numbered && !list[0].isNumbered()
		isInProse := section.title == "" || section.preface || sizeOf(list)*2 < section.body
		return unlinked && most(list, (*node).isLink) || !most(list, (*node).isSure) && (isOtherShape || sure && isInProse)
	}
	lists := listsOf(entries)
	from, to := span(lists, func(list []*node) bool { return !isFrame(list) && (!sure || slices.ContainsFunc(list, (*node).isSure)) })
	if from == to {
		return entries
	}
	for from > 0 && !isFrame(lists[from-1]) {
		from--
	}
	// What follows a check list is more to do, however it is written.
	for to < len(lists) && (!isFrame(lists[to]) || sure && !many(entries, (*node).isQuestion)) {
		to++
	}
	return slices.Concat(lists[from:to]...)
}

// withoutAdvice keeps the entries from the first list that has a question to the last.
func withoutAdvice(entries []*node) []*node {
	lists := listsOf(entries)
	from, to := span(lists, hasQuestion)
	return slices.Concat(lists[from:to]...)
}

func hasQuestion(list []*node) bool { return slices.ContainsFunc(list, (*node).isQuestion) }

// isLink reports whether an entry is a link with a few words at most before it.
func (n *node) isLink() bool {
	before, _, _ := strings.Cut(n.title, "[")
	before, _, _ = strings.Cut(before, "://")
	return n.hasLink() && isLabel(before)
}

// listsOf parts entries into the runs that have one parent. A table is a list of its own.
func listsOf(entries []*node) (lists [][]*node) {
	for i, n := range entries {
		if i == 0 || n.parent != entries[i-1].parent || n.isTable() != entries[i-1].isTable() {
			lists = append(lists, nil)
		}
		lists[len(lists)-1] = append(lists[len(lists)-1], n)
	}
	return lists
}

// span returns the bounds of the lists from the first that passes the test to the last.
func span(lists [][]*node, test func([]*node) bool) (from, to int) {
	from = max(slices.IndexFunc(lists, test), 0)
	for to = len(lists); to > from && !test(lists[to-1]); {
		to--
	}
	return from, to
}
