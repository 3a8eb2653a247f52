package markdown

import (
	"slices"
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

// rivals are the units that the reader chooses among. Of two that score the same, the earlier is taken.
var rivals = []unit{
	{form: labelled},
	{headings, 1}, {headings, 2}, {headings, 3}, {headings, 4}, {headings, 5}, {headings, 6},
	{form: details}, {form: bold}, {form: ruled}, list, {form: questions},
}

// units are those that a person chooses among.
var units = slices.Concat(rivals, []unit{{entries, 2}, {entries, 3}, {form: asking}, {form: tables}, {form: flashcards}, {form: everyLine}})

// nouns are what the report calls one node of each form.
var nouns = map[form]string{
	details:    "<details> block",
	bold:       "bold line",
	entries:    "list entry",
	asking:     "entry from the first list that asks to the last",
	tables:     "table row",
	labelled:   "Q: line",
	flashcards: "flash card",
	ruled:      "block between rules",
	questions:  "line that asks",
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

func (u unit) noun() string {
	switch {
	case u.form == headings:
		return strings.Repeat("#", u.level) + " heading"
	case u.level > 1:
		return nouns[u.form] + " at level " + strconv.Itoa(u.level)
	}
	return nouns[u.form]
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
