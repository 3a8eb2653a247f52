package markdown

import "slices"

// withoutStrays drops the nodes that have the unit's look but not its siblings' pattern.
// Such a node is part of the answer before it, a topic, or a preface.
func (d *document) withoutStrays(r reading) []*node {
	switch r.unit.form {
	case entries:
		return d.withoutPrefaces(r)
	case headings, bold:
		p := patternOf(r.nodes)
		var kept []*node
		for i, n := range r.nodes {
			if !p.isStray(n, kept, i == 0 || i == len(r.nodes)-1) {
				kept = append(kept, n)
			}
		}
		return kept
	}
	return r.nodes
}

// A pattern is what the titles of a unit have in common.
type pattern struct {
	asking   bool // many ask
	numbered bool // nearly all have a number or a "Q:"
	labelled bool // nearly all have a "Q:"
	answered bool // nearly all have text below
}

// patternOf goes by the nodes that surely are items, if there are enough of those.
func patternOf(nodes []*node) pattern {
	model := slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return !n.asks })
	asking := len(model)*3 > len(nodes)
	if !asking {
		model = nodes
	}
	nearlyAll := func(test func(*node) bool) bool { return len(model) > 3 && countFunc(model, test)*5 >= len(model)*4 }
	return pattern{
		asking:   asking,
		numbered: nearlyAll(func(n *node) bool { return n.number > 0 || n.labelled }),
		labelled: nearlyAll(func(n *node) bool { return n.labelled }),
		answered: nearlyAll(func(n *node) bool { return n.body > 0 }),
	}
}

// isStray reports whether n breaks the pattern, given the items before it and whether it is the first or last node.
func (p pattern) isStray(n *node, before []*node, atEdge bool) bool {
	unnumbered := n.number == 0 && !n.labelled
	switch {
	case p.numbered && unnumbered:
		return !n.asks || len(before) == 0
	case n.asks:
		return false
	case p.answered && n.body == 0 && (unnumbered || p.labelled):
		return true // a topic
	case n.template && len(before) > 0 && before[len(before)-1].parent == n.parent && (n.unit.form == bold || answerPartTitle().MatchString(n.title)):
		return true
	case !p.asking:
		return false
	case atEdge && unnumbered && (n.linked*10 > n.body*9 || hasLink(n.title) && n.body == n.outlined):
		return true // links to elsewhere, at the head or the foot of the page
	case n.unit.form != bold:
		return false
	case unnumbered: // people use bold type for anything
		return isShort(n.title)
	case !p.numbered:
		return true
	case len(before) == 0:
		return false
	}
	previous := before[len(before)-1]
	return previous.parent == n.parent && n.number != previous.number+1
}

// withoutPrefaces drops the plain bullets that introduce a list of sure items,
// and the lists of links and instructions around a list of questions.
func (d *document) withoutPrefaces(r reading) []*node {
	first, last, sure := len(r.nodes), 0, 0
	for i, n := range r.nodes {
		if d.weight(n) >= sureWeight {
			first, last, sure = min(first, i), i, sure+n.items()
		}
	}
	if sure*4 < r.count {
		return r.nodes
	}
	asking := countFunc(r.nodes, func(n *node) bool { return n.asks })*3 > r.count
	end := len(d.lines) // of the questions
	for _, n := range r.nodes[last].parent.siblings() {
		if asking && n.preface && n.at > r.nodes[last].at {
			end = min(end, n.at)
		}
	}
	var kept []*node
	for i, n := range r.nodes {
		before := i < first && n.parent != r.nodes[first].parent
		after := i > last && n.parent != r.nodes[last].parent
		isPreface := before && (n.parent.title == "" || n.parent.preface)
		isReference := (before || after) && asking && n.table == nil && hasLink(n.title)
		if !isPreface && !isReference && n.at < end {
			kept = append(kept, n)
		}
	}
	return kept
}

func countFunc[T any](all []T, test func(T) bool) (count int) {
	for _, one := range all {
		if test(one) {
			count++
		}
	}
	return count
}
