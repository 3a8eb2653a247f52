package markdown

// A choice is the items that a reading comes to.
type choice struct {
	items  []*node // in the file's order
	missed int     // questions that are in none of them
}

// withParts returns the items of a reading, and with them the questions that
// the file has in other shapes where it has none of those items.
func (d *document) withParts(root *node, r reading) choice {
	main := d.fitting(r.unit, r.nodes)
	if len(main) == 0 {
		return choice{}
	}
	p := parter{
		document:   d,
		unit:       r.unit,
		from:       main[0].at,
		to:         main[len(main)-1].end,
		isItem:     map[*node]bool{},
		holdsItems: map[*node]bool{},
		titles:     map[string]bool{},
	}
	for _, n := range main {
		p.isItem[n], p.titles[titleKey(n.title)] = true, true
		for above := n.parent; above != nil; above = above.parent {
			p.holdsItems[above] = true
		}
	}
	p.visit(root)
	return p.choice
}

// A parter goes through the tree in search of items.
type parter struct {
	*document
	choice
	unit     unit // the file's
	from, to int  // the lines from its first item to its last

	isItem, holdsItems map[*node]bool
	titles             map[string]bool // of its items
}

func (p *parter) visit(section *node) {
	for _, n := range p.partsIn(section) {
		p.isItem[n] = true
	}
	for _, n := range section.children {
		switch {
		case p.isItem[n] && !p.isTopic(n):
			p.items = append(p.items, n)
		case n.aside:
		case p.isNewQuestion(n) && !p.holdsItems[n] && !n.preface && n.unit != p.unit:
			p.missed += n.items()
			fallthrough
		case p.holdsItems[n], n.rank < rankEntry:
			p.visit(n)
		}
	}
}

// isTopic reports whether a node is only a label over questions.
func (p *parter) isTopic(n *node) bool {
	return !n.asks && n.rank < rankEntry && sizeOf(p.partsIn(n))*3 > n.body*2 && isLabel(p.plainTitle(n))
}

// isNewQuestion reports whether a node asks, and is no follow-up, line of prose, reference or entry of the contents.
func (p *parter) isNewQuestion(n *node) bool {
	isPointer := n.unit.form == entries && (hasLink(n.title) || p.titles[titleKey(n.title)])
	return n.asks && !n.inQuestion && n.unit.form != questions && !isPointer
}

// partsIn returns the children of a section that share another unit than the file's, if enough of them ask.
func (p *parter) partsIn(section *node) (found []*node) {
	byUnit := map[unit][]*node{}
	for _, n := range section.children {
		if n.unit != p.unit && n.unit != (unit{}) && !n.aside && !p.holdsItems[n] && !p.isItem[n] {
			byUnit[n.unit] = append(byUnit[n.unit], n)
		}
	}
	for u, siblings := range byUnit {
		asking := countItems(filter(siblings, p.isNewQuestion))
		if asking*3 > countItems(siblings) {
			found = append(found, filter(p.fitting(u, siblings), func(n *node) bool { return asking >= p.fewest(n) })...)
		}
	}
	return found
}

// fewest is how many questions it takes to make a part where n stands. One or two around the items are the author's own.
func (p *parter) fewest(n *node) int {
	outside := n.at < p.from || n.at >= p.to
	switch {
	case n.unit.form == entries, outside && (n.parent.title == "" || n.parent.preface):
		return 3
	case p.unit.form == entries:
		return 2
	}
	return 1
}
