package text

import (
	"strings"
	"unicode/utf8"

	"github.com/coach/coach/prep/fault"
)

// Check returns s trimmed, or says why it cannot be stored as the named field.
// The limit is in code points.
func Check(field, s string, limit int) (string, error) {
	s = strings.TrimSpace(s)
	switch n := Len(s); {
	case n > limit:
		return "", fault.New(fault.Invalid, "The %s has %s characters; the limit is %s.", field, Number(n), Number(limit)).Then("Shorten it.")
	case !utf8.ValidString(s):
		return "", fault.New(fault.Invalid, "The %s is not valid UTF-8.", field).Then("Send it as UTF-8.")
	case strings.ContainsRune(s, 0):
		return "", fault.New(fault.Invalid, "The %s contains a NUL character.", field).Then("Remove it.")
	}
	return s, nil
}

// Storable replaces what [Check] would refuse as not being text with U+FFFD.
func Storable(s string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(s, "\uFFFD"), "\x00", "\uFFFD")
}
