package markdown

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
		if len(found) > 0 && found[0].isClear() && found[0].count > 1 && found[0].cover > 0.7 {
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
			if nodes := p.withoutStrays(r); len(nodes) > 0 {
				p.nodes(siblings, nodes)
			}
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

// isPart reports whether a reading of some siblings is sure enough to stand beside the main one.
func (p *parter) isPart(r reading, siblings []*node) bool {
	first := siblings[0]
	isSection := len(siblings) == 1 && first != r.nodes[0]
	switch {
	case r.unit.form == headings && p.main.unit.form == headings && len(p.chosen) > 0 && r.count > 2:
		return r.weight >= min(sureWeight, p.main.weight)*0.8 // the same thing, at another depth
	case !r.isClear():
		return false
	case r.unit.form == entries:
		// Any answer or preface may have a list, and so may the author's own plans.
		// Contents and references often have questions for titles.
		doubtful := countFunc(r.nodes, func(n *node) bool {
			return n.inQuestion || n.parent.preface || hasLink(n.title) || !n.asks && p.lines[n.at].box != ""
		})
		isRun := first.rank == rankEntry && first.table == nil
		return (r.count > 2 || p.mixed) && (isSection || isRun) && doubtful*2 < r.count
	case r.count > 2:
		return true
	}
	// A lone question that heads a preface, or a section of a list, is the author's own.
	return (len(p.chosen) > 0 || isSection) && p.main.unit.form != entries
}
