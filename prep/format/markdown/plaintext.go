package markdown

import (
	"strings"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/sheet"
)

// ReadText adds the items of plain text to b. Questions with answers below them
// are read as in Markdown; in any other text, each line is an item.
func ReadText(b *format.Builder, src string) error {
	if HasTabs(src) && b.Options.Items == "" {
		b.Options.Format = format.TSV
		return sheet.ReadCSV(b, src, '\t')
	}
	d := &document{b: b, renderer: newRenderer(len(src))}
	d.verbatim = true
	d.scan(src)
	wanted, _ := parseUnit(b.Options.Items)
	if wanted.form == entries || wanted == (unit{}) && !d.hasAnswers() && d.guessSyntax() == nil {
		d.listLines()
	}
	return d.read()
}

// HasTabs reports whether tabs separate cells throughout the text, rather than indent it or stray into it.
func HasTabs(src string) bool {
	lines, tabbed, first := 0, 0, false
	for raw := range strings.Lines(src) {
		text := strings.TrimSpace(raw)
		if text == "" {
			continue
		}
		lines++
		if strings.Contains(text, "\t") && strings.Contains(text[len(format.ListMarker().FindString(text)):], "\t") {
			tabbed++
			first = first || lines == 1
		}
	}
	return tabbed > 0 && (tabbed*2 >= lines || first && tabbed > 1)
}

// hasAnswers reports whether the text is cards, or questions that mostly have an answer below them.
func (d *document) hasAnswers() bool {
	var labelled, rules, asked, answered, opening, blocks int
	for i, l := range d.lines {
		switch {
		case l.labelled:
			labelled++
		case l.kind == ruleLine && i > 1 && d.lines[i-2].kind != ruleLine && d.after(i).kind == proseLine:
			rules++
		case l.ordinal() > 0, endsInQuestionMark(l.text) && !startsInLowerCase(l.text):
			asked++
			if d.isAnswered(i) {
				answered++
				if l.gap || l.kind == entryLine {
					opening++
				}
			}
		}
		if l.gap {
			blocks++
		}
	}
	// A long list with a few questions in it has lines below those too, but not so regularly.
	regular := answered*3 >= len(d.lines) || opening*2 > asked && opening*4 > blocks
	return labelled >= 2 || rules >= 2 && rules*8 > len(d.lines) || answered >= 2 && answered*2 > asked && regular
}

// isAnswered reports whether text that is no question or topic follows the question on line i, with no indent.
func (d *document) isAnswered(i int) bool {
	l, last := d.lines[i], d.endOfWrap(i)-1
	next := d.after(last)
	switch {
	case asks(next.text) || next.indent > l.indent || format.IsWebURL(next.text):
		return false
	case next.kind == entryLine:
		return l.kind == proseLine || next.ordinal() == 0 && asks(l.text)
	}
	isTopic := next.gap && isLabel(next.text)
	return next.kind == proseLine && !isTopic
}

// endOfWrap returns the line after the sentence that opens on line i. With no
// bullet to show where items begin, only a long line is taken to wrap.
func (d *document) endOfWrap(i int) int {
	l, end := d.lines[i], i+1
	for end < len(d.lines) && wraps(d.lines[end-1].text, d.lines[end]) {
		if l.marker == "" && (len(l.text) < 40 || startsInLowerCase(l.text) || !startsInLowerCase(d.lines[end].text)) {
			break
		}
		end++
	}
	return end
}

// listLines makes entries of the plain lines, and headings of those that stand over a group of others.
func (d *document) listLines() {
	d.flat = true
	var plain, heads []int // of the lines at the margin
	marked, hanging := 0, 0
	for i, next := 0, 0; i < len(d.lines); i = next {
		next = d.endOfLine(i)
		l := &d.lines[i]
		switch {
		case l.kind == entryLine:
			marked++
			hanging++
			l.indent = 0
		case l.kind != proseLine || l.labelled:
		case l.indent > 0:
			hanging++
			l.kind, l.indent = entryLine, 0
		case d.headsGroup(i):
			heads = append(heads, i)
		default:
			plain = append(plain, i)
		}
	}
	grouped := len(heads) >= len(plain) && hanging > len(heads)
	for _, i := range heads {
		d.lines[i].kind = entryLine
		if grouped {
			d.lines[i].kind, d.lines[i].level = headingLine, 2
		}
	}
	// Among many bullets, a few bare lines are the title or the head of a page.
	if marked < 4 || marked < len(plain)*4 {
		for _, i := range plain {
			d.lines[i].kind = entryLine
		}
	}
}

// headsGroup reports whether line i stands over one with a bullet or an indent.
func (d *document) headsGroup(i int) bool {
	next := d.after(i)
	return (next.kind == entryLine || next.indent > 0) && !endsInQuestionMark(d.lines[i].text) && !format.IsWebURL(next.text)
}

// endOfLine returns the line after the item that opens on line i. An item takes along
// a card's answer, the rest of a wrapped bullet, an indented answer, and its address.
func (d *document) endOfLine(i int) int {
	l := d.lines[i]
	if l.labelled {
		return d.endOf(i, func(next line) bool { return !next.gap || next.answers })
	}
	end := d.endOfWrap(i)
	if endsInQuestionMark(d.lines[end-1].text) {
		return d.endOf(end-1, func(next line) bool { return next.indent >= l.indent+2 })
	}
	if end < len(d.lines) && !d.lines[end].gap && format.IsWebURL(d.lines[end].text) && !format.IsWebURL(l.text) {
		end++
	}
	return end
}
