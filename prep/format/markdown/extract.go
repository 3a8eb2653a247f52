package markdown

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
)

// manyFollowUps is the number of questions inside an item from which the report
// mentions them, since they may have been meant as items.
const manyFollowUps = 5

// A place is where items go.
type place struct {
	topic string
	label string // a heading such as "Optional", which ends their descriptions
}

// An extractor adds the chosen nodes to the outline, and reports the rest.
type extractor struct {
	*document
	chosen  []*node        // those still to come
	titles  map[string]int // how many nodes that are no item have each
	next    int            // the first line that is neither used nor reported
	habits  habits
	perUnit map[unit]int
}

func (d *document) extract(root *node, chosen []*node) error {
	e := extractor{document: d, chosen: chosen, titles: map[string]int{}, habits: d.habitsOf(chosen), perUnit: map[unit]int{}}
	for _, n := range root.all() {
		if n.rank < rankEntry {
			e.titles[titleKey(n.title)]++
		}
	}
	if err := e.section(root, place{}); err != nil {
		return err
	}
	e.leaveOut(len(d.lines))
	d.b.Chose(e.choice())
	return cmp.Or(d.err(), d.b.Err())
}

// section adds the items under a node that is not one itself.
func (e *extractor) section(n *node, within place) error {
	at := within
	for i, child := range n.children {
		if child.at < e.next {
			continue // the answer before it has taken it
		}
		if err := cmp.Or(e.err(), e.b.Err()); err != nil {
			return err
		}
		var err error
		switch {
		case len(e.chosen) > 0 && e.chosen[0] == child:
			e.chosen = e.chosen[1:]
			err = e.item(child, e.endOfAnswer(child, n.children[i+1:]), at)
		case len(e.chosen) > 0 && e.chosen[0].at < child.end:
			e.use(child.at, child.at+1)
			err = e.section(child, e.under(at, child))
		case child.aside:
			e.use(child.at, child.end)
			e.b.LeaveOut(e.lines[child.at].number, e.plainTitle(child), asideReason(e.plainTitle(child)))
		case e.dividesSiblings(child):
			e.use(child.at, child.at+1)
			at = e.under(within, child)
		case child.rank == rankEntry && e.lines[child.at].kind == proseLine && child.card == nil:
			e.use(child.at, child.end)
			e.b.LeaveOut(e.lines[child.at].number, e.lines[child.at].text, "a table that is in no item")
		case child.rank < rankEntry:
			err = e.section(child, at)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// dividesSiblings reports whether n is a topic that is written like the items that follow it.
func (e *extractor) dividesSiblings(n *node) bool {
	if len(e.chosen) == 0 || n.rank == rankEntry || n.preface || n.number > 0 && n.unit.form != headings {
		return false
	}
	next := e.chosen[0]
	follows := next.at == n.end && next.rank == n.rank
	return follows && (n.body == 0 || next.number == 1)
}

// endOfAnswer returns where an item ends. It takes along the strays that follow
// it, such as a bold "Example" among bold questions, but no heading after the last item.
func (e *extractor) endOfAnswer(n *node, siblings []*node) int {
	nextItem := len(e.lines)
	if len(e.chosen) > 0 {
		nextItem = e.chosen[0].at
	}
	end := n.end
	if n.unit.form != bold && (n.unit.form != headings || nextItem >= n.parent.end) {
		return end
	}
	for _, next := range siblings {
		if next.unit != n.unit || next.end > nextItem || next.aside || e.dividesSiblings(next) {
			break
		}
		end = next.end
	}
	return end
}

// under returns the place of the items below a topic's node.
func (e *extractor) under(at place, n *node) place {
	title := strings.TrimRight(e.plainTitle(n), ":：")
	if n.number > 0 && e.lines[n.at].marker == "" { // a topic keeps its number
		title = strings.TrimRight(e.plain(e.lines[n.at].text), ":：")
	}
	weak := n.rank == rankBold || dependentTitle().MatchString(title) && !format.IsFigure(title)
	switch {
	case title == "", contentsTitle().MatchString(title), n.template && e.lines[n.at].kind == detailsLine:
		return at
	case at.topic != "" && weak:
		return place{topic: at.topic, label: title}
	case at.topic != "" && e.titles[titleKey(n.title)] > 1:
		return place{topic: at.topic + " / " + title}
	}
	return place{topic: title}
}

// item adds what a chosen node gives: one item, or one for each row of a table.
func (e *extractor) item(n *node, end int, at place) error {
	e.use(n.at, end)
	e.perUnit[n.unit] += n.items()
	add := func(entry format.Entry) {
		entry.Study, entry.Topic = cmp.Or(entry.Study, e.study), cmp.Or(entry.Topic, at.topic)
		entry.Describe(at.label)
		e.b.Add(entry)
	}
	if n.table == nil {
		it := e.card(n, end, e.habits)
		if inside := countFunc(n.children, func(child *node) bool { return child.asks && !hasLink(child.title) }); inside >= manyFollowUps && it.Question == "" {
			e.b.Changed(it.Line, it.Name, fmt.Sprintf("has %d more questions, which are kept in its answer", inside))
		}
		add(format.Entry{Item: it})
		return nil
	}
	n.table.UnderTopic = at.topic != "" && !dependentTitle().MatchString(at.topic)
	rows, leftOut, err := n.table.Entries(e.b.Options.Columns)
	for _, row := range rows {
		add(row)
	}
	e.b.Omit(leftOut)
	return err
}

// use marks some lines as accounted for, and reports those before them that are not.
func (e *extractor) use(from, to int) {
	e.leaveOut(from)
	e.next = to
}

// leaveOut reports the first line of each block that is in no item, up to a line.
func (e *extractor) leaveOut(to int) {
	last := furnitureLine
	for i := e.next; i < to; i++ {
		l := e.lines[i]
		reason := ""
		switch l.kind {
		case proseLine:
			reason = "prose"
		case entryLine:
			reason = "a list that is in no item"
		case fenceLine:
			reason = "code"
		case contentsLine:
			reason = "a table of contents"
		case headingLine, detailsLine:
			if next := e.after(i); l.text != e.study && (next.kind == furnitureLine || next.level > 0 && next.level <= l.level || l.kind == detailsLine) {
				reason = "a heading with no items"
			}
		}
		if reason != "" && l.text != "" && (l.kind != last || l.gap && l.kind != contentsLine || l.level > 0) {
			e.b.LeaveOut(l.number, l.text, reason)
		}
		last = l.kind
	}
}

func asideReason(title string) string {
	if contentsTitle().MatchString(title) {
		return "a table of contents"
	}
	return "a section about the document itself"
}

// choice words what was taken for an item, to follow "Read".
func (e *extractor) choice() string {
	var main unit
	for u, count := range e.perUnit {
		if count > e.perUnit[main] || count == e.perUnit[main] && u.String() < main.String() {
			main = u
		}
	}
	words := "each " + main.noun() + " as a question"
	switch {
	case e.flat && main.form == entries:
		words = "each line as an item"
	case main.form == entries, main.form == tables, main.form == flashcards:
		words = "each " + main.noun() + " as an item"
	}
	if e.habits.separator != "" {
		words += fmt.Sprintf(", split at its first %q", e.habits.separator)
	}
	for _, u := range units {
		if u != main && e.perUnit[u] > 0 {
			words += fmt.Sprintf(", and in places each %s (%s)", u.noun(), text.Number(e.perUnit[u]))
		}
	}
	return words
}

func (d *document) plainTitle(n *node) string {
	title, _, _ := strings.Cut(n.title, "\n")
	return d.plain(title)
}
