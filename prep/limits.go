package prep

import (
	"strings"
	"unicode/utf8"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// Limits on input, in code points.
const (
	MaxName        = 500
	MaxURL         = 2000
	MaxDescription = 64000
	MaxNotes       = 8000
)

// MaxPlan is the most subtopics, and the most topics, that one plan may add.
const MaxPlan = 2000

// CheckText returns s trimmed, or says why it cannot be stored as the named field.
func CheckText(field, s string, limit int) (string, error) {
	s = strings.TrimSpace(s)
	switch n := text.Len(s); {
	case n > limit:
		return "", fault.New(fault.Invalid, "The %s has %s characters; the limit is %s.", field, text.Number(n), text.Number(limit)).Then("Shorten it.")
	case !utf8.ValidString(s):
		return "", fault.New(fault.Invalid, "The %s is not valid UTF-8.", field).Then("Send it as UTF-8.")
	case strings.ContainsRune(s, 0):
		return "", fault.New(fault.Invalid, "The %s contains a NUL character.", field).Then("Remove it.")
	}
	return s, nil
}

// CheckName returns a name on one line, or says why it cannot be stored.
func CheckName(kind Kind, name string) (string, error) {
	name, err := CheckText(string(kind)+" name", text.Tidy(name), MaxName)
	if err == nil && name == "" {
		err = fault.New(fault.Invalid, "The %s name is empty.", kind).Then("Give it a name.")
	}
	return name, err
}
