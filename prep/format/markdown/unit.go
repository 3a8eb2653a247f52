package markdown

import (
	"strconv"
	"strings"

	"github.com/coach/coach/prep/fault"
)

// A form is a way to write an item, by the name that a person chooses it with.
type form string

const (
	headings   form = "h"
	details    form = "details"
	bold       form = "bold"
	entries    form = "list"
	asking     form = "asking"
	tables     form = "table"
	labelled   form = "q"
	flashcards form = "cards"
	ruled      form = "rules"
	questions  form = "questions"
	everyLine  form = "lines"
)

// A unit is what a file repeats. Headings and entries have levels, from 1.
type unit struct {
	form  form
	level int
}

// list is the unit of the outermost entries.
var list = unit{entries, 1}

// units lists every unit. Of two that score the same, the earlier is taken.
var units = []unit{
	{form: flashcards}, {form: labelled},
	{headings, 1}, {headings, 2}, {headings, 3}, {headings, 4}, {headings, 5}, {headings, 6},
	{form: details}, {form: bold}, {form: ruled},
	{entries, 1}, {entries, 2}, {entries, 3}, {form: asking}, {form: tables}, {form: questions}, {form: everyLine},
}

// Units lists the values of [format.Options.Items].
func Units() []string {
	var names []string
	for _, u := range units {
		names = append(names, u.String())
	}
	return names
}

// parseUnit reads a unit's name, or a heading's hashes. A blank gives no unit.
func parseUnit(name string) (unit, error) {
	name = strings.ToLower(strings.TrimSpace(name))
	for _, u := range units {
		if name == u.String() || u.form == headings && name == strings.Repeat("#", u.level) {
			return u, nil
		}
	}
	if name == "" {
		return unit{}, nil
	}
	return unit{}, fault.New(fault.Invalid, "There is no kind of item named %q.", name).Then("Choose one of %s.", strings.Join(Units(), ", "))
}

func (u unit) String() string {
	if u.form == headings || u.level > 1 {
		return string(u.form) + strconv.Itoa(u.level)
	}
	return string(u.form)
}

// noun is what the report calls one node of the unit.
func (u unit) noun() string {
	switch u.form {
	case headings:
		return strings.Repeat("#", u.level) + " heading"
	case details:
		return "<details> block"
	case bold:
		return "bold line"
	case asking:
		return "entry from the first list that asks to the last"
	case tables:
		return "table row"
	case labelled:
		return "Q: line"
	case flashcards:
		return "flash card"
	case ruled:
		return "block between rules"
	case questions:
		return "line that asks"
	}
	if u.level > 1 {
		return "list entry at level " + strconv.Itoa(u.level)
	}
	return "list entry"
}

// takes reports whether n is an item when u is the unit. A list may go on as a
// table, and cards that say what they are count anywhere.
func (u unit) takes(n *node) bool {
	switch n.unit.form {
	case tables:
		return u.form == tables || u == list
	case labelled, flashcards:
		return u.form == labelled || u.form == flashcards || u == list
	}
	return n.unit == u
}

// outermost appends the nodes that u takes, among the given ones or below them, but not those inside another.
func (u unit) outermost(among, found []*node) []*node {
	for _, n := range among {
		switch {
		case n.aside:
		case u.takes(n):
			found = append(found, n)
		default:
			found = u.outermost(n.children, found)
		}
	}
	return found
}
