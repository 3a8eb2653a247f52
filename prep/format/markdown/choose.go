package markdown

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// ErrUnclear is the cause of the fault for a file that could be read in several ways.
var ErrUnclear = errors.New("no clear unit")

// ChooseItems is the step after [ErrUnclear]. Its argument is the likeliest unit.
const ChooseItems fault.Step = "Say which of these the items are, such as %s."

// muchText is the size from which text that is left out is more than a preface.
const muchText = 4000

// choose returns the nodes that are the document's items, in the file's order.
func (d *document) choose(root *node, wanted unit) ([]*node, error) {
	found := d.readings(root)
	switch {
	case wanted.form == everyLine:
		return d.reading(list, root).nodes, nil
	case wanted != unit{}:
		r := d.reading(wanted, root)
		if r.count == 0 && len(found) > 0 && !d.b.Options.InFolder {
			return nil, errUnclear(fmt.Sprintf("The file has no %s.", wanted.noun()), found)
		}
		return r.nodes, nil
	case d.syntax != nil:
		return d.reading(unit{form: flashcards}, root).nodes, nil
	case len(found) == 0, d.b.Options.InFolder && !d.glossary && found[0].weight < sureWeight:
		return nil, nil
	case d.flat:
		return d.reading(list, root).nodes, nil
	}

	chosen := d.withParts(root, found[0])
	return chosen.items, d.doubt(root, chosen, found)
}

// doubt returns the fault that asks a person to choose, if the choice made from the best reading may be wrong.
func (d *document) doubt(root *node, chosen choice, found []reading) error {
	best, left := found[0], root.size-sizeOf(chosen.items)
	rival := slices.IndexFunc(found[1:], best.isRivalledBy)
	switch {
	case rival >= 0 && differ(chosen.items, d.withParts(root, found[1+rival]).items):
		return errUnclear("The file can be read in more than one way.", found)
	case best.unit == list && mayHoldAdvice(chosen.items):
		return errUnclear("The lists before or after its questions ask nothing, and may be advice.", []reading{d.reading(unit{form: asking}, root), best})
	case left > muchText && left*2 > root.size:
		return errUnclear(fmt.Sprintf("The likeliest reading would leave out %.0f%% of the file's text.", 100*share(left, root.size)), found)
	case matters(chosen.missed, countItems(chosen.items)):
		return errUnclear(fmt.Sprintf("The likeliest reading would leave out %s.", text.Count(chosen.missed, "question")), found)
	}
	return nil
}

// matters reports whether so many items, more or fewer, would make a misreading.
func matters(some, all int) bool { return some > 2 && some*100 > all*3 }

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
