package item

import (
	"strconv"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// Field is one field of [Content], for code that treats all of them alike.
type Field struct {
	Name  string // its key in JSON, and its column in the store
	Help  string // what it holds, for its flag
	Limit int    // in code points; 0 if it is not free text

	// One of these two finds the field in a Content.
	text   func(*Content) *string
	number func(*Content) *float64

	edit func(*Edit, *Content) // makes the edit set the field to what the content has
}

// IsFreeText reports whether the field holds whatever a person types.
func (f Field) IsFreeText() bool { return f.Limit > 0 }

// IsLongText reports whether the field may hold paragraphs.
func (f Field) IsLongText() bool { return f.Limit > MaxURL }

// Pointer returns the field of c as a *string or a *float64.
func (f Field) Pointer(c *Content) any {
	if f.number != nil {
		return f.number(c)
	}
	return f.text(c)
}

// Get returns the field of c as text. One that is not set gives "".
func (f Field) Get(c Content) string {
	switch {
	case f.number == nil:
		return *f.text(&c)
	case *f.number(&c) == 0:
		return ""
	}
	return strconv.FormatFloat(*f.number(&c), 'f', -1, 64)
}

// Set is the reverse of [Field.Get]. It leaves limits to [Content.Check].
func (f Field) Set(c *Content, value string) error {
	if f.number == nil {
		*f.text(c) = value
		return nil
	}
	if value == "" {
		*f.number(c) = 0
		return nil
	}
	n, err := strconv.ParseFloat(value, 64)
	if err != nil {
		return fault.New(fault.Invalid, "The %s must be a number, not %q.", f.Name, text.Cut(value, 40)).Then("Write it like 25 or 0.5.")
	}
	*f.number(c) = n
	return nil
}

// SetInEdit makes e set the field to a value, which is written as for [Field.Set].
func (f Field) SetInEdit(e *Edit, value string) error {
	var c Content
	f.edit(e, &c)
	return f.Set(&c, value)
}
