package markdown

// A choice is the items that a reading comes to: its own nodes that fit, and
// the questions that the file has in other shapes where it has none of those.
type choice struct {
	items  []*node // in the file's order
	missed int     // questions that are in none of them

	unit     unit
	asking   bool            // most of its items ask
	from, to int             // the lines from the unit's first item to its last
	titles   map[string]bool // of the unit's items
	isItem   map[*node]bool
	isTopic  map[*node]bool // it is above one of the unit's items
}

func choiceOf(r reading, root *node) *choice {
	c := &choice{unit: r.unit, titles: map[string]bool{}, isItem: map[*node]bool{}, isTopic: map[*node]bool{}}
	own := fitting(r.unit, r.nodes)
	if len(own) == 0 {
		return c
	}
	c.from, c.to = own[0].at, own[len(own)-1].end
	c.asking = most(own, (*node).isQuestion)
	for _, n := range own {
		c.isItem[n], c.titles[titleKey(n.title)] = true, true
		if c.asking && n.inQuestion && !n.asks {
			continue // it may yet turn out to be an answer
		}
		for above := n.parent; above != nil; above = above.parent {
			c.isTopic[above] = true
		}
	}
	c.visit(root)
	return c
}

// visit collects the items in a section.
func (c *choice) visit(section *node) {
	for _, n := range c.partsIn(section) {
		c.isItem[n] = true
	}
	for _, n := range section.children {
		switch {
		case c.isItem[n] && !c.onlyGroups(n):
			c.items = append(c.items, n)
		case n.aside:
		case c.isNewQuestion(n) && !c.isTopic[n] && !n.preface && n.unit != c.unit:
			c.missed += n.items()
			fallthrough
		case c.isTopic[n], n.rank < rankEntry, n.unit == unit{}:
			c.visit(n)
		}
	}
}

// onlyGroups reports whether a node of the unit is a mere label over questions, among siblings that are questions themselves.
func (c *choice) onlyGroups(n *node) bool {
	return c.asking && !n.asks && n.rank < rankEntry && sizeOf(c.partsIn(n))*3 > n.body*2 && isLabel(n.plain)
}

// isNewQuestion reports whether a node asks, and is no follow-up, line of prose, reference or entry of the contents.
func (c *choice) isNewQuestion(n *node) bool {
	isPointer := n.unit.form == entries && (n.hasLink() || c.titles[titleKey(n.title)])
	return n.asks && !n.inQuestion && n.unit.form != questions && !isPointer
}

// partsIn returns the children of a section that share another unit than the file's, if many of them ask.
func (c *choice) partsIn(section *node) (found []*node) {
	byUnit := map[unit][]*node{}
	for _, n := range section.children {
		if n.unit != c.unit && n.unit != (unit{}) && !n.aside && !c.isTopic[n] && !c.isItem[n] {
			byUnit[n.unit] = append(byUnit[n.unit], n)
		}
	}
	for u, siblings := range byUnit {
		// One or two questions in a list, or around the items, are the author's own.
		fewest := 1
		if u.form == entries || section.title == "" && (siblings[0].at < c.from || siblings[0].at >= c.to) {
			fewest = often
		}
		if many(siblings, c.isNewQuestion) && countItems(filter(siblings, c.isNewQuestion)) >= fewest {
			found = append(found, fitting(u, siblings)...)
		}
	}
	return found
}
