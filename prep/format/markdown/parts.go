package markdown

import (
	"slices"
	"strings"
)

// withParts returns the nodes of a reading, and of each part of the file that clearly has a shape of its own.
func (d *document) withParts(root *node, r reading) []*node {
	p := parter{document: d, main: r}
	p.nodes(root.children, d.withoutStrays(r))
	return p.chosen
}

// A parter goes through the tree in search of parts.
type parter struct {
	*document
	main   reading
	chosen []*node
}

// nodes chooses among some siblings, given the nodes of the unit that lie among or below them.
func (p *parter) nodes(siblings, ofUnit []*node) {
	var others []*node // a run of siblings with none of the unit
	for _, n := range siblings {
		inside := 0
		for inside < len(ofUnit) && ofUnit[inside].at < n.end {
			inside++
		}
		if inside == 0 {
			others = append(others, n)
			continue
		}
		p.part(others)
		others = nil
		if ofUnit[0] == n {
			p.item(n)
		} else {
			p.nodes(n.children, ofUnit[:inside])
		}
		ofUnit = ofUnit[inside:]
	}
	p.part(others)
}

// item chooses a node of the unit, unless it turns out to be the topic of a list of questions.
func (p *parter) item(n *node) {
	if !n.asks && n.rank < rankEntry && n.asked*2 > n.body && isLabel(p.plainTitle(n)) {
		found := p.readings(n.children, n.body)
		if len(found) > 0 && found[0].weight >= clear && found[0].count > 1 && found[0].cover > 0.7 && found[0].unit.form != questions {
			p.nodes(n.children, p.withoutStrays(found[0]))
			return
		}
	}
	p.chosen = append(p.chosen, n)
}

// part chooses among siblings that have no node of the unit, if they clearly
// hold items. Failing that, it tries each of their sections alone.
func (p *parter) part(siblings []*node) {
	size := 0
	for _, n := range siblings {
		size += n.size
	}
	if size == 0 {
		return
	}
	for _, r := range p.readings(siblings, size) {
		if p.isPart(r, siblings) {
			p.take(siblings, p.withoutStrays(r))
			return
		}
	}
	for _, n := range siblings {
		switch {
		case n.aside || n.rank >= rankEntry:
		case len(siblings) > 1:
			p.part([]*node{n})
		default:
			p.part(n.children)
		}
	}
}

// take is [parter.nodes] for a part whose strays may have left nothing.
func (p *parter) take(siblings, ofUnit []*node) {
	if len(ofUnit) > 0 {
		p.nodes(siblings, ofUnit)
	}
}

func (p *parter) isPart(r reading, siblings []*node) bool {
	first := siblings[0]
	isSection := len(siblings) == 1 && first.unit.form == headings && first != r.nodes[0]
	switch {
	case r.unit.form == labelled:
		return !first.inQuestion && len(r.nodes) == len(siblings)
	case r.cover < 0.5 || r.unit.form == questions:
		return false
	case r.unit.form == entries: // any answer or preface may have a list, so it needs a section to itself
		return r.weight >= clear && r.count > 2 && isSection
	case r.unit.form == headings && p.main.unit.form == headings && len(p.chosen) > 0 && r.count > 2:
		return r.weight >= min(clear, p.main.weight)*0.8 // the same thing, at another depth
	case r.weight < clear:
		return false
	}
	// A lone question that heads a preface, or a list, is the author's own.
	return r.count > 1 || (len(p.chosen) > 0 || isSection) && p.main.weight >= clear && p.main.unit.form != entries && r.nodes[0].body > 0
}

// withoutStrays drops the nodes that have the unit's look but not its siblings' pattern.
// Such a node is part of the answer before it, a topic, or a preface.
func (d *document) withoutStrays(r reading) []*node {
	if r.unit.form == entries {
		return d.withoutPrefaces(r)
	}
	if r.unit.form != headings && r.unit.form != bold {
		return r.nodes
	}
	// The pattern is that of the nodes which surely are items, if there are enough of those.
	model := slices.DeleteFunc(slices.Clone(r.nodes), func(n *node) bool { return !n.asks })
	asking := len(model)*3 > len(r.nodes)
	if !asking {
		model = r.nodes
	}
	most := func(test func(*node) bool) bool { return len(model) > 3 && countFunc(model, test)*5 >= len(model)*4 }
	numbered := most(func(n *node) bool { return n.number > 0 || n.labelled })
	labelled := most(func(n *node) bool { return n.labelled })
	answered := most(func(n *node) bool { return n.body > 0 })

	var kept []*node
	last := 0 // the number of the last one kept
	for _, n := range r.nodes {
		unnumbered := n.number == 0 && !n.labelled
		stray := false
		switch {
		case n.asks:
			stray = numbered && unnumbered && len(kept) == 0
		case numbered && unnumbered, answered && n.body == 0 && (unnumbered || labelled):
			stray = true
		case r.unit.form == bold && asking && unnumbered:
			stray = isShort(n.title)
		case r.unit.form == bold && asking:
			stray = n.number != last+1 && len(kept) > 0 && kept[len(kept)-1].parent == n.parent || !numbered
		}
		if !stray {
			kept, last = append(kept, n), n.number
		}
	}
	return kept
}

func isShort(title string) bool { return len(strings.Fields(title)) <= 3 && countLetters(title) < 30 }

// withoutPrefaces drops the plain bullets that introduce a list of sure items,
// and the lists of links before and after a list of questions.
func (d *document) withoutPrefaces(r reading) []*node {
	first, last, sure := len(r.nodes), 0, 0
	for i, n := range r.nodes {
		if d.weight(n) >= clear {
			first, last, sure = min(first, i), i, sure+n.items()
		}
	}
	if sure*4 < r.count || d.flat {
		return r.nodes
	}
	asking := countFunc(r.nodes, func(n *node) bool { return n.asks })*3 > r.count
	var kept []*node
	for i, n := range r.nodes {
		section := n.parent
		before := i < first && section != r.nodes[first].parent
		after := i > last && section != r.nodes[last].parent
		switch {
		case before && section.title == "":
		case (before || after && asking) && section.preface:
		case (before || after) && asking && n.table == nil && (strings.Contains(n.title, "](") || strings.Contains(n.title, "://")):
		default:
			kept = append(kept, n)
		}
	}
	return kept
}

func countFunc(nodes []*node, test func(*node) bool) (count int) {
	for _, n := range nodes {
		if test(n) {
			count++
		}
	}
	return count
}
