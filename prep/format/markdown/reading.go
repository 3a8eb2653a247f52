package markdown

import (
	"cmp"
	"math"
	"slices"

	"github.com/coach/coach/prep/format/sheet"
)

// sureWeight is the weight from which nodes are surely items: they ask, or have check boxes.
const sureWeight = 0.75

// A reading takes one unit for the items of a file.
type reading struct {
	unit   unit
	nodes  []*node
	count  int     // of items
	weight float64 // the mean of theirs
	cover  float64 // the share of the text that they hold
}

// score is the one rule that units are judged by: how much their nodes look like
// items, and how much of the text they explain. Taking the square root of that
// share keeps a list with much prose around it from scoring too low.
func (r reading) score() float64 { return r.weight * math.Sqrt(r.cover) }

// readings returns those that find items, the best first.
func readings(root *node) []reading {
	var found []reading
	for _, u := range rivals {
		r := readingOf(u, root)
		// One title does not repeat, unless it asks.
		if r.weight > 0 && (r.count > 1 || u == list || r.nodes[0].asks) {
			found = append(found, r)
		}
	}
	slices.SortStableFunc(found, func(a, b reading) int { return cmp.Compare(b.score(), a.score()) })
	return found
}

func readingOf(u unit, root *node) reading {
	r := reading{unit: u, nodes: u.outermost(root.children, nil)}
	switch u.form {
	case asking:
		r.nodes = withoutAdvice(list.outermost(root.children, nil))
	case headings:
		r.nodes = slices.DeleteFunc(r.nodes, func(n *node) bool { return n.preface })
	}
	r.count, r.cover = countItems(r.nodes), share(sizeOf(r.nodes), root.size)
	for _, n := range r.nodes {
		r.weight += n.weight() * float64(n.items()) / float64(r.count)
	}
	return r
}

// weight says from 0 to 1 how much a node looks like an item, and not like a topic or part of an answer.
func (n *node) weight() float64 {
	var weight float64
	switch {
	case n.template:
	case n.table != nil && sheet.HasNameHeading(sheet.Row{Cells: n.table.Header}):
		weight = 0.9
	case n.unit.form == questions && n.body == 0, n.asks && n.holdsQuestions():
		weight = 0.3
	case n.asks && n.unit.form != questions && n.table == nil:
		weight = 1
	case n.boxed, n.unit.form == questions: // any prose has lines that ask
		weight = 0.8
	case n.rank == rankEntry:
		weight = 0.5
	case isSentence(n.title):
		weight = 0.8
	default: // a title over prose is an item, and one over a list or over questions a topic
		weight = (0.7 - 0.5*share(n.outlined, n.body)) * (1 - 0.8*share(n.asked, n.body))
	}
	if n.inQuestion {
		return weight / 2
	}
	return weight
}

func (n *node) isSure() bool { return n.weight() >= sureWeight }

// holdsQuestions reports whether most of a node is further questions, each with a heading.
func (n *node) holdsQuestions() bool {
	return n.asked*2 > n.body && countFunc(n.children, func(child *node) bool { return child.asks && child.rank <= rankDetails }) >= manyFollowUps
}
