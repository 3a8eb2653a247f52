package markdown

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// ErrUnclear is the cause of the fault for a file that could be read in several ways.
var ErrUnclear = errors.New("no clear unit")

// ChooseItems is the step after [ErrUnclear]. Its argument is the likeliest unit.
const ChooseItems fault.Step = "Say which of these the items are, such as %s."

const (
	// sureWeight is the weight from which nodes are surely items: they ask, or have check boxes.
	sureWeight = 0.75
	// nearly is the share of the best score from which another reading is about as likely.
	nearly = 0.75
	// longestAnswer is about the size from which a node is too long to be one item.
	longestAnswer = 5000
	// muchText is the size from which text that is left out is more than a preface.
	muchText = 4000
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

// isClear reports whether the nodes are surely items. Plain lines that ask never are, since any prose has some.
func (r reading) isClear() bool { return r.weight >= sureWeight && r.unit.form != questions }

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
	case n.unit.form == questions:
		weight = 0.8
	case n.asks:
		weight = 1
	case d.lines[n.at].box != "":
		weight = 0.8
	case n.unit.form == entries && isExplanation(n):
		weight = 0.35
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

// reading takes the nodes of a unit, among the given nodes and below them.
func (d *document) reading(u unit, among []*node, size int) reading {
	r := reading{unit: u, nodes: u.outermost(among, nil)}
	switch u.form {
	case asking:
		r.nodes = withoutAdvice(list.outermost(among, nil))
	case headings:
		r.nodes = slices.DeleteFunc(r.nodes, func(n *node) bool { return n.preface })
	}
	held := 0
	for _, n := range r.nodes {
		r.count += n.items()
		r.weight += d.weight(n) * float64(n.items())
		held += n.size
	}
	r.weight /= float64(max(r.count, 1))
	r.cover = share(held, size)
	return r
}

// items is how many items a node gives, if it is chosen.
func (n *node) items() int {
	if n.table != nil {
		return len(n.table.Rows)
	}
	return 1
}

// readings returns those that find items among the given nodes, the best first.
func (d *document) readings(among []*node, size int) []reading {
	var found []reading
	for _, u := range units {
		if u.level > 1 && u.form == entries || slices.Contains([]form{asking, tables, flashcards, everyLine}, u.form) {
			continue // only a person chooses these over the units that include them
		}
		r := d.reading(u, among, size)
		// One title does not repeat, unless it asks.
		if r.weight > 0 && (r.count > 1 || u.form == entries || r.nodes[0].asks) {
			found = append(found, r)
		}
	}
	slices.SortStableFunc(found, func(a, b reading) int { return cmp.Compare(b.score(), a.score()) })
	return found
}

// choose returns the nodes that are the document's items, in the file's order.
func (d *document) choose(root *node, wanted unit) ([]*node, error) {
	found := d.readings(root.children, root.size)
	switch {
	case wanted.form == everyLine:
		return d.reading(list, root.children, root.size).nodes, nil
	case wanted != unit{}:
		r := d.reading(wanted, root.children, root.size)
		if r.count == 0 && len(found) > 0 && !d.b.Options.InFolder {
			return nil, errUnclear(fmt.Sprintf("The file has no %s.", wanted.noun()), found)
		}
		return r.nodes, nil
	case d.syntax != nil:
		return d.reading(unit{form: flashcards}, root.children, root.size).nodes, nil
	case len(found) == 0, d.b.Options.InFolder && !d.glossary && found[0].weight < sureWeight:
		return nil, nil
	case d.flat:
		return d.reading(list, root.children, root.size).nodes, nil
	}

	best := found[0]
	chosen := d.withParts(root, best)
	rival := slices.IndexFunc(found[1:], best.isRivalledBy)
	if rival >= 0 && differ(chosen, d.withParts(root, found[1+rival])) {
		return nil, errUnclear("The file can be read in more than one way.", found)
	}
	if best.unit == list && mayHoldAdvice(chosen) {
		return nil, errUnclear("The lists before or after its questions ask nothing, and may be advice.", []reading{d.reading(unit{form: asking}, root.children, root.size), best})
	}
	left := root.size
	for _, n := range chosen {
		left -= n.size
	}
	if left > muchText && left*2 > root.size {
		return nil, errUnclear(fmt.Sprintf("The likeliest reading would leave out %.0f%% of the file's text.", 100*share(left, root.size)), found)
	}
	return chosen, nil
}

// differ reports whether two choices of nodes are far enough apart to ask about.
func differ(a, b []*node) bool {
	fewer, more := min(len(a), len(b)), max(len(a), len(b))
	return fewer > 2 && fewer*10 < more*9
}

func errUnclear(problem string, found []reading) error {
	var choices []string
	for _, r := range found[:min(len(found), 3)] {
		first := text.Cut(text.Line(text.Cut(r.nodes[0].title, 200)), 40)
		choices = append(choices, fmt.Sprintf("%s (each %s: %s, from %q)", r.unit, r.unit.noun(), text.Count(r.count, "item"), first))
	}
	return fault.New(fault.Invalid, "%s Its items could be %s.", problem, strings.Join(choices, ", or ")).
		Because(ErrUnclear).Suggest(ChooseItems, found[0].unit.String())
}
