package markdown

// placeEntry notes whether an entry's answer may follow at the
// margin, as it does when a list is typed with no thought for Markdown.
func (t *nester) placeEntry(n *node) {
	if siblings := n.parent.children; len(siblings) > 1 && n.number > 0 {
		n.spilled = siblings[len(siblings)-2].spilled
	}
	n.spills = !t.flat && n.parent.rank != rankEntry && t.lines[n.at].box == "" && (n.asks || n.spilled || n.number == 1)
}

// entryHolds reports whether line i belongs to a list's entry.
func (t *nester) entryHolds(entry *node, i int) bool {
	l, opening := t.lines[i], t.lines[entry.at]
	switch {
	case l.indent >= opening.indent+2:
		return true
	case l.labelled:
		return false
	case entry.labelled && l.answers, l.kind == proseLine && !l.gap && !isBoldLine(l):
		return true
	}
	return entry.spills && t.spillsOver(entry, i)
}

// spillsOver reports whether line i, at the margin, is more of an entry's answer.
func (t *nester) spillsOver(entry *node, i int) bool {
	l := t.lines[i]
	switch {
	case l.kind == headingLine, l.kind == ruleLine, isBoldLine(l) && asks(l.text):
		return false
	case l.kind == entryLine:
		return t.isStepOf(entry, i)
	case l.kind == proseLine && isLabel(l.text) && i+1 < len(t.lines) && t.lines[i+1].kind == entryLine:
		// A few words over the next question are its topic, unless they are all of this one's answer.
		mayBeAnswer := entry.spilled || !l.gap || entry.number == 1 && t.lines[i+1].gap && t.lines[i+1].ordinal() == 2
		return i == entry.at+1 && !isBoldLine(l) && mayBeAnswer || t.isStepOf(entry, i+1)
	}
	return true
}

// isStepOf reports whether the entry on line i is in the answer of another, and not the next question.
func (t *nester) isStepOf(entry *node, i int) bool {
	l, opening := t.lines[i], t.lines[entry.at]
	number := l.ordinal()
	switch {
	case number == 0:
		return entry.number > 0 || l.marker != opening.marker && !asks(l.text)
	case asks(l.text):
		return false
	case number == 1:
		return i > entry.at+1 && (entry.asks || entry.spilled)
	}
	steps := entry.children
	return len(steps) > 0 && steps[len(steps)-1].number == number-1
}
