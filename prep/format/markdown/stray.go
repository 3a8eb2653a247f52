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
		for _, n := range r.nodes {
			if !p.isStray(n, len(kept) == 0) {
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
	answered bool // nearly all have text below
}

// patternOf goes by the nodes that surely are items, if there are enough of those.
func patternOf(nodes []*node) pattern {
	model := slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return !n.asks })
	asking := len(model)*3 > len(nodes)
	nearlyAll := func(test func(*node) bool) bool { return len(model) > 3 && countFunc(model, test)*5 >= len(model)*4 }
	return pattern{
		asking:   asking,
		numbered: nearlyAll(func(n *node) bool { return n.number > 0 || n.labelled }),
		answered: nearlyAll(func(n *node) bool { return n.body > 0 }),
	}
}

// isStray reports whether n breaks the pattern. First says that no item comes before it.
func (p pattern) isStray(n *node, first bool) bool {
	unnumbered := n.number == 0 && !n.labelled
	switch {
	case p.numbered && unnumbered:
		return !n.asks || first
	case n.asks || !p.asking:
		return false
	case !unnumbered:
		return n.unit.form == bold && !p.numbered // a step of an answer
	}
	isTopic := p.answered && n.body == 0 && isShort(n.title)
	isLinks := n.linked*10 > n.body*9 || hasLink(n.title) && n.body == n.outlined
	return isTopic || isLinks || n.unit.form == bold && isShort(n.title)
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
		isReference := asking && hasLink(n.title) && (before || after || n.parent.preface)
		if !isPreface && !isReference && n.at < end {
			kept = append(kept, n)
		}
	}
	return kept
}

// withoutAdvice keeps the entries from the first list that has a question to the last.
func withoutAdvice(nodes []*node) []*node {
	from, to := -1, -1 // lines
	for _, n := range nodes {
		if n.asks && from < 0 {
			from = max(n.parent.at, 0)
		}
		if n.asks {
			to = n.parent.end
		}
	}
	return slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return n.at < from || n.at >= to })
}

// mayHoldAdvice reports whether a list of questions has over a twentieth of its entries in lists
// at its ends that ask nothing. No shape tells "Bargain hard" from "Design a cache", so a person must.
func mayHoldAdvice(nodes []*node) bool {
	questions := countFunc(nodes, func(n *node) bool { return n.asks })
	others := len(nodes) - len(withoutAdvice(nodes))
	return questions*2 > len(nodes) && others > 2 && others*20 > len(nodes)
}

func countFunc[T any](all []T, test func(T) bool) (count int) {
	for _, one := range all {
		if test(one) {
			count++
		}
	}
	return count
}
