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

// choose returns the nodes that are the document's items, in the file's order.
func (d *document) choose(root *node, wanted unit) ([]*node, error) {
	found := readings(root)
	switch {
	case wanted.form == everyLine:
		return readingOf(list, root).nodes, nil
	case wanted != unit{}:
		r := readingOf(wanted, root)
		if r.count == 0 && len(found) > 0 && !d.b.Options.InFolder {
			return nil, errUnclear(fmt.Sprintf("The file has no %s.", wanted.noun()), found)
		}
		return r.nodes, nil
	case d.syntax != nil:
		return readingOf(unit{form: flashcards}, root).nodes, nil
	case len(found) == 0, d.b.Options.InFolder && !d.glossary && found[0].weight < sureWeight:
		return nil, nil
	case d.flat:
		return readingOf(list, root).nodes, nil
	}
	chosen := choiceOf(found[0], root)
	return chosen.items, doubt(root, chosen, found)
}

// doubt returns the fault that asks a person to choose, if the choice made from the best reading may be wrong.
func doubt(root *node, chosen *choice, found []reading) error {
	const muchText = 4000 // bytes; more than a preface
	best, left := found[0], root.size-sizeOf(chosen.items)
	rival := slices.IndexFunc(found[1:], best.isRivalledBy)
	switch {
	case rival >= 0 && differ(chosen.items, choiceOf(found[1+rival], root).items):
		return errUnclear("The file can be read in more than one way.", slices.Concat(found[:1], found[1+rival:]))
	case best.unit == list && mayHoldAdvice(chosen.items):
		return errUnclear("The lists before or after its questions ask nothing, and may be advice.", []reading{readingOf(unit{form: asking}, root), best})
	case left > muchText && left*2 > root.size:
		return errUnclear(fmt.Sprintf("The likeliest reading would leave out %.0f%% of the file's text.", 100*share(left, root.size)), found)
	case matters(chosen.missed, countItems(chosen.items)):
		return errUnclear(fmt.Sprintf("The likeliest reading would leave out %s.", text.Count(chosen.missed, "question")), found)
	}
	return nil
}

// isRivalledBy reports whether another reading is about as likely. Few nodes may be topics over its long lists,
// if those ask. If r is unsure, it is enough that the other scores nearly as well, or that r may be parts of its answers.
func (r reading) isRivalledBy(other reading) bool {
	isUnder := other.count >= r.count*10 && other.cover > 0.5
	if r.weight >= sureWeight {
		return isUnder && most(other.nodes, (*node).isQuestion)
	}
	return isUnder || other.score()*3 >= r.score()*2 || r.mayBePartsOf(other)
}

// mayBePartsOf reports whether the headings above r's titles look like items too.
// A topic has little text of its own, and more than two or three items.
func (r reading) mayBePartsOf(above reading) bool {
	if r.unit == list || above.unit.form != headings || above.nodes[0].rank >= r.nodes[0].rank || above.count < often {
		return false
	}
	const paragraph = 200 // bytes
	return r.count < above.count*3 || many(above.nodes, func(n *node) bool {
		return n.body-sizeOf(r.unit.outermost(n.children, nil)) > paragraph
	})
}

// mayHoldAdvice reports whether lists that ask nothing stand at the ends of a list of questions, and
// seldom elsewhere. No shape tells "Bargain hard" from "Design a cache", so a person must.
func mayHoldAdvice(entries []*node) bool {
	kept := withoutAdvice(entries)
	lists := listsOf(kept)
	return most(entries, (*node).isQuestion) && countFunc(lists, hasQuestion)*4 >= len(lists)*3 && matters(len(entries)-len(kept), len(entries))
}

// matters reports whether so many items, more or fewer, would make a misreading.
func matters(some, all int) bool { return some > 2 && some*100 > all*3 }

// differ reports whether two choices of nodes are far enough apart to ask about.
func differ(chosen, rival []*node) bool {
	fewer, more := min(len(chosen), len(rival)), max(len(chosen), len(rival))
	return fewer > 2 && fewer*10 < more*9 || len(rival) >= len(chosen)*10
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
