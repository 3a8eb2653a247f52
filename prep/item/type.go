package item

import (
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// Type says how an item is practised, and so how long it usually takes.
type Type string

// The types, shortest first.
const (
	Fact    Type = "fact"
	Concept Type = "concept" // the default
	Story   Type = "story"
	Problem Type = "problem"
	Design  Type = "design"
)

// Types lists every type.
var Types = []Type{Fact, Concept, Story, Problem, Design}

// Valid reports whether t is one of [Types].
func (t Type) Valid() bool { return slices.Contains(Types, t) }

// DefaultMinutes is what one attempt takes, where neither the item nor the person's own times say.
func (t Type) DefaultMinutes() float64 {
	switch t {
	case Fact:
		return 0.5
	case Story:
		return 5
	case Problem:
		return 25
	case Design:
		return 45
	}
	return 3
}

// ParseType reads a type in any case, singular or plural. A blank is [Concept].
func ParseType(word string) (Type, error) {
	word = strings.ToLower(strings.TrimSpace(word))
	switch t := Type(strings.TrimSuffix(word, "s")); {
	case word == "":
		return Concept, nil
	case word == "stories":
		return Story, nil
	case t.Valid():
		return t, nil
	}
	return "", fault.New(fault.Invalid, "There is no type %q.", text.Cut(word, 40)).Then("Use fact, concept, story, problem or design.")
}
