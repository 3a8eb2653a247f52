package markdown

import (
	"cmp"
	"math"
	"slices"
)

const (
	// sureWeight is the weight from which nodes are surely items: they ask, or have check boxes.
	sureWeight = 0.75
	// nearly is the share of the best score from which another reading is about as likely.
	nearly = 2.0 / 3
	// longestAnswer is about the size from which a node is too long to be one item.
	longestAnswer = 5000
)

// A reading takes one unit for the items of a file, or of a part of it.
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

// isRivalledBy reports whether another reading is about as likely, or shows that r's few nodes may be topics over long lists.
func (r reading) isRivalledBy(other reading) bool {
	return r.weight < sureWeight && (other.score() >= r.score()*nearly || other.count >= r.count*10 && other.cover > 0.5)
}

// weight says from 0 to 1 how much a node looks like an item, and not like a topic or part of an answer.
func (d *document) weight(n *node) float64 {
	var weight float64
	switch {
	case n.template:
		return 0
	case n.table != nil:
		weight = tableWeight(n.table)
	case n.unit.form == questions && n.body == 0, n.asks && holdsQuestions(n):
		weight = 0.3
	case n.unit.form == questions: // any prose has such lines
		weight = 0.8
	case n.asks:
		weight = 1
	case d.lines[n.at].box != "":
		weight = 0.8
	case n.unit.form == entries:
		weight = 0.5
	case isSentence(n.title):
		weight = 0.8
	case n.body == 0:
		weight = 0.4
	default: // a title over prose is an item, and one over a list or over questions a topic
		weight = (0.7 - 0.5*share(n.outlined, n.body)) * (1 - 0.8*share(n.asked, n.body))
	}
	if longest := longestAnswer * (1 + 2*weight); n.table == nil && float64(n.size) > longest {
		weight *= longest / float64(n.size) // a chapter
	}
	if n.inQuestion {
		return weight / 2
	}
	return weight
}

// holdsQuestions reports whether most of a node is further questions, each with a heading.
func holdsQuestions(n *node) bool {
	return n.asked*2 > n.body && countFunc(n.children, func(child *node) bool { return child.asks && child.rank <= rankDetails }) >= manyFollowUps
}

func share(part, whole int) float64 { return min(float64(part)/float64(max(whole, 1)), 1) }

// reading takes the nodes of a unit.
func (d *document) reading(u unit, root *node) reading {
	r := reading{unit: u, nodes: u.outermost(root.children, nil)}
	switch u.form {
	case asking:
		r.nodes = withoutAdvice(list.outermost(root.children, nil))
	case headings:
		r.nodes = slices.DeleteFunc(r.nodes, func(n *node) bool { return n.preface })
	}
	r.count, r.cover = countItems(r.nodes), share(sizeOf(r.nodes), root.size)
	for _, n := range r.nodes {
		r.weight += d.weight(n) * float64(n.items()) / float64(r.count)
	}
	return r
}

func sizeOf(nodes []*node) (size int) {
	for _, n := range nodes {
		size += n.size
	}
	return size
}

func countItems(nodes []*node) (count int) {
	for _, n := range nodes {
		count += n.items()
	}
	return count
}

// items is how many items a node gives, if it is chosen.
func (n *node) items() int {
	if n.table != nil {
		return len(n.table.Rows)
	}
	return 1
}

// readings returns those that find items, the best first.
func (d *document) readings(root *node) []reading {
	var found []reading
	for _, u := range units {
		if u.level > 1 && u.form == entries || slices.Contains([]form{asking, tables, flashcards, everyLine}, u.form) {
			continue // only a person chooses these over the units that include them
		}
		r := d.reading(u, root)
		// One title does not repeat, unless it asks.
		if r.weight > 0 && (r.count > 1 || u.form == entries || r.nodes[0].asks) {
			found = append(found, r)
		}
	}
	slices.SortStableFunc(found, func(a, b reading) int { return cmp.Compare(b.score(), a.score()) })
	return found
}
