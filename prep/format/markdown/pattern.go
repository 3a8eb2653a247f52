package markdown

import (
	"slices"
	"strings"
)

// fitting returns those of a unit's nodes that are items. Every sibling is one,
// unless it breaks the pattern that the sure items keep.
func (d *document) fitting(u unit, nodes []*node) []*node {
	switch u.form {
	case entries:
		return d.withoutFrame(nodes)
	case headings, bold:
		return d.withoutStrays(nodes)
	}
	return nodes
}

// withoutStrays drops the titles that are part of the answer before them, a topic, or a preface.
func (d *document) withoutStrays(nodes []*node) []*node {
	model := filter(nodes, (*node).isQuestion)
	asking, nearlyAllAsk := len(model)*3 > len(nodes), len(model)*5 >= len(nodes)*4
	if len(model) <= 3 {
		model = nodes
	}
	usual := func(test func(*node) bool) bool { return len(model) > 3 && countFunc(model, test)*5 >= len(model)*4 }
	var (
		numbered = usual((*node).isNumbered)
		ruled    = usual(d.followsRule)
		answered = usual(func(n *node) bool { return n.body > 0 })
		// One or two questions with no number, at the ends, are the author's own.
		stoppedCounting = len(model)-countFunc(model, (*node).isNumbered) > 2
	)
	return filter(nodes, func(n *node) bool {
		atAnEnd := n == nodes[0] || n == nodes[len(nodes)-1]
		switch {
		case numbered:
			return n.isNumbered() || n.asks && (stoppedCounting || !atAnEnd)
		case n.asks || !asking:
			return true
		case n.isNumbered():
			return n.unit.form != bold // a step of an answer
		case ruled && !d.followsRule(n), n.linked*10 > n.body*9, hasLink(n.title) && n.body == n.outlined:
			return false
		case isShort(n.title):
			isTopic, isPreface := answered && n.body == 0, atAnEnd && nearlyAllAsk
			isInAnswer := n.unit.form == bold || lastRune(n.title) == ':'
			return !isTopic && !isPreface && !isInAnswer
		}
		return true
	})
}

func (n *node) isQuestion() bool { return n.asks }

func (n *node) isNumbered() bool { return n.number > 0 || n.labelled }

// followsRule reports whether a rule parts n from the sibling before it, if it has one.
func (d *document) followsRule(n *node) bool {
	return n == n.parent.children[0] || d.before(n.at).kind == ruleLine
}

// withoutFrame drops the lists about the document, which stand before or after the lists of sure items.
func (d *document) withoutFrame(entries []*node) []*node {
	isSure := func(n *node) bool { return d.weight(n) >= sureWeight }
	if countItems(filter(entries, isSure))*4 < countItems(entries) {
		return entries
	}
	asking := countFunc(entries, (*node).isQuestion)*3 > len(entries)
	numbered := countFunc(entries, (*node).isNumbered)*5 >= len(entries)*4
	isFrame := func(list []*node) bool {
		section := list[0].parent
		sure := countFunc(list, func(n *node) bool { return isSure(n) && (!asking || !isLink(n)) })
		isOwn := section.title == "" || section.preface || sizeOf(list)*2 < section.body || numbered && !list[0].isNumbered()
		return sure*2 <= len(list) && (isOwn || asking && countFunc(list, isLink)*2 > len(list))
	}
	lists := listsOf(entries)
	from, to := span(lists, func(list []*node) bool { return slices.ContainsFunc(list, isSure) && !isFrame(list) })
	if from == to {
		return entries
	}
	for from > 0 && !isFrame(lists[from-1]) {
		from--
	}
	for to < len(lists) && (!asking || !isFrame(lists[to])) {
		to++
	}
	kept := slices.DeleteFunc(slices.Concat(lists[from:to]...), func(n *node) bool { return asking && n.parent.preface && isLink(n) })
	if countFunc(kept, isSure)*2 < countFunc(entries, isSure) {
		return entries // what holds most of the questions is no frame
	}
	return kept
}

// withoutAdvice keeps the entries from the first list that has a question to the last.
func withoutAdvice(entries []*node) []*node {
	lists := listsOf(entries)
	from, to := span(lists, hasQuestion)
	return slices.Concat(lists[from:to]...)
}

// mayHoldAdvice reports whether lists that ask nothing stand at the ends of a list of questions, and
// seldom elsewhere. No shape tells "Bargain hard" from "Design a cache", so a person must.
func mayHoldAdvice(entries []*node) bool {
	kept := withoutAdvice(entries)
	others := len(entries) - len(kept)
	lists := listsOf(kept)
	nearlyAllAsk := countFunc(lists, hasQuestion)*4 >= len(lists)*3
	return countFunc(entries, (*node).isQuestion)*2 > len(entries) && nearlyAllAsk && matters(others, len(entries))
}

func hasQuestion(list []*node) bool { return slices.ContainsFunc(list, (*node).isQuestion) }

// isLink reports whether an entry is a link with a few words at most before it.
func isLink(n *node) bool {
	before, _, _ := strings.Cut(n.title, "[")
	before, _, _ = strings.Cut(before, "://")
	return hasLink(n.title) && isLabel(before)
}

// listsOf parts entries into the runs that have one parent.
func listsOf(entries []*node) (lists [][]*node) {
	for i, n := range entries {
		if i == 0 || n.parent != entries[i-1].parent {
			lists = append(lists, nil)
		}
		lists[len(lists)-1] = append(lists[len(lists)-1], n)
	}
	return lists
}

// span returns the bounds of the lists from the first that passes the test to the last.
func span(lists [][]*node, test func([]*node) bool) (from, to int) {
	for i, list := range lists {
		if !test(list) {
			continue
		}
		if to == 0 {
			from = i
		}
		to = i + 1
	}
	return from, to
}

func filter(nodes []*node, keep func(*node) bool) []*node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return !keep(n) })
}

func countFunc[T any](all []T, test func(T) bool) (count int) {
	for _, one := range all {
		if test(one) {
			count++
		}
	}
	return count
}
