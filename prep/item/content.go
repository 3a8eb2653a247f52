// Package item defines what a person writes in an item (a subtopic): its
// fields, their limits, and how items are named and typed.
//
// Start at [Content]. The store, the tools, the commands, the file readers and
// the export all use that one type, and treat its fields alike through [Fields].
// docs/architecture.md says how to add one.
package item

import (
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// Content is all that a person writes in an item.
type Content struct {
	Name string `json:"name"`
	Details
}

// Details is an item's content without its name, for results that give the name another key.
type Details struct {
	Question    string        `json:"question,omitempty"` // shown before the answer: code, options, requirements
	Description text.Optional `json:"description"`        // the answer, or the rubric
	URL         text.Optional `json:"url"`
	Type        Type          `json:"type,omitempty" enum:"fact,concept,story,problem,design"`
	Minutes     float64       `json:"minutes,omitempty"`   // what one attempt takes; 0 leaves it to the type
	MyAnswer    string        `json:"my_answer,omitempty"` // the person's own best answer or story
}

// Edit changes the fields that it names. A blank value clears a field.
type Edit struct {
	Name        *string  `json:"name,omitempty"`
	Question    *string  `json:"question,omitempty"`
	Description *string  `json:"description,omitempty" doc:"Replaces the whole text, which lists may have cut"`
	URL         *string  `json:"url,omitempty"`
	Type        *Type    `json:"type,omitempty" enum:"fact,concept,story,problem,design"`
	Minutes     *float64 `json:"minutes,omitempty"`
	MyAnswer    *string  `json:"my_answer,omitempty"`
}

// Apply returns c with the edit's fields in place of its own.
func (e Edit) Apply(c Content) Content {
	replace(&c.Name, e.Name)
	replace(&c.Question, e.Question)
	replace((*string)(&c.Description), e.Description)
	replace((*string)(&c.URL), e.URL)
	replace(&c.Type, e.Type)
	replace(&c.Minutes, e.Minutes)
	replace(&c.MyAnswer, e.MyAnswer)
	return c
}

func replace[T any](field, with *T) {
	if with != nil {
		*field = *with
	}
}

// Limits on an item's content. Those on text are in code points.
const (
	MaxName    = 500
	MaxURL     = 2000
	MaxText    = 64000 // a question, a description or an own answer
	MaxMinutes = 480
)

// Fields lists every field of [Content], the name first. Add new ones at the end,
// since the search index stores a field's place in this list.
var Fields = []Field{{
	Name:  "name",
	Help:  "the name",
	Limit: MaxName,
	text:  func(c *Content) *string { return &c.Name },
	edit:  func(e *Edit, c *Content) { e.Name = &c.Name },
}, {
	Name:  "question",
	Help:  "the rest of the question, shown before the answer",
	Limit: MaxText,
	text:  func(c *Content) *string { return &c.Question },
	edit:  func(e *Edit, c *Content) { e.Question = &c.Question },
}, {
	Name:  "description",
	Help:  "the answer, or what a strong one covers",
	Limit: MaxText,
	text:  func(c *Content) *string { return (*string)(&c.Description) },
	edit:  func(e *Edit, c *Content) { e.Description = (*string)(&c.Description) },
}, {
	Name:  "url",
	Help:  "a link to the problem or its source",
	Limit: MaxURL,
	text:  func(c *Content) *string { return (*string)(&c.URL) },
	edit:  func(e *Edit, c *Content) { e.URL = (*string)(&c.URL) },
}, {
	Name: "type",
	Help: "fact, concept, story, problem or design",
	text: func(c *Content) *string { return (*string)(&c.Type) },
	edit: func(e *Edit, c *Content) { e.Type = &c.Type },
}, {
	Name:   "minutes",
	Help:   "what one attempt takes, such as 25 or 0.5",
	number: func(c *Content) *float64 { return &c.Minutes },
	edit:   func(e *Edit, c *Content) { e.Minutes = &c.Minutes },
}, {
	Name:  "my_answer",
	Help:  "your own best answer or story",
	Limit: MaxText,
	text:  func(c *Content) *string { return &c.MyAnswer },
	edit:  func(e *Edit, c *Content) { e.MyAnswer = &c.MyAnswer },
}}

// Check returns the content as it is stored, or says why it cannot be.
func (c Content) Check() (Content, error) {
	var err error
	c.Name, err = CheckName("subtopic", c.Name)
	if err != nil {
		return c, err
	}
	for _, field := range Fields {
		if !field.IsFreeText() {
			continue
		}
		value := field.text(&c)
		*value, err = text.Check(field.Name, *value, field.Limit)
		if err != nil {
			return c, err
		}
	}
	c.Type, err = ParseType(string(c.Type))
	if err != nil {
		return c, err
	}
	return c, CheckMinutes(c.Minutes)
}

// CheckMinutes says why a number cannot be the time of one attempt. 0 means unknown.
func CheckMinutes(minutes float64) error {
	if minutes >= 0 && minutes <= MaxMinutes {
		return nil
	}
	return fault.New(fault.Invalid, "The minutes must be from 0 to %d, not %g.", MaxMinutes, minutes).
		Then("Give the time that one attempt takes.")
}

// Fit brings content from a file within the limits, where [Content.Check] would
// refuse it. It also returns what it had to change, each as words that can
// follow the item's name. A blank name or type stays blank.
func (c Content) Fit() (Content, []string) {
	var changes []string
	for _, field := range Fields {
		if !field.IsFreeText() {
			continue
		}
		value := field.text(&c)
		storable := text.Storable(*value)
		if storable != *value {
			changes = append(changes, "has bytes that are not text, now shown as \uFFFD")
		}
		*value = strings.TrimSpace(storable)
	}
	c.Name = text.Tidy(c.Name)

	if text.Len(string(c.URL)) > MaxURL {
		changes = append(changes, "has a link over 2,000 characters, now in its description")
		c.Description = text.Optional(paragraphs(string(c.Description), string(c.URL)))
		c.URL = ""
	}
	if text.Len(c.Name) > MaxName {
		changes = append(changes, "has a name over 500 characters, now whole in its description")
		c.Description = text.Optional(paragraphs(c.Name, string(c.Description)))
		c.Name = text.Cut(c.Name, MaxName)
	}
	for _, field := range Fields {
		if field.IsFreeText() && text.Len(*field.text(&c)) > field.Limit {
			changes = append(changes, "lost the part of its "+field.Name+" past "+text.Number(field.Limit)+" characters")
			*field.text(&c) = text.Cut(*field.text(&c), field.Limit)
		}
	}

	if c.Type != "" && !c.Type.Valid() {
		changes = append(changes, "has an unknown type, and is now a concept")
		c.Type = Concept
	}
	if CheckMinutes(c.Minutes) != nil {
		changes = append(changes, "has minutes that no attempt could take, now those of its type")
		c.Minutes = 0
	}
	return c, changes
}

func paragraphs(first, second string) string { return strings.TrimSpace(first + "\n\n" + second) }
