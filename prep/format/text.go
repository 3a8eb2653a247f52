package format

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Pattern compiles on first use, to keep start-up short.
func Pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// ListMarker matches the bullet, number or check box that opens a line.
var ListMarker = Pattern(`^\s*(([-*+•◦‣–]|\d{1,4}[.)])\s+)?(\[[ xX]?\]\s+|[☐☑☒✅⬜✔✓❌🔲□]\x{FE0F}?\s*)|^\s*(([-*+–]|\d{1,4}[.)])\s+|[•◦‣]\s*)`)

// IsFigure reports whether s has no letters: a number, a date or a tick.
func IsFigure(s string) bool { return !strings.ContainsFunc(s, unicode.IsLetter) }

// Paragraphs joins the parts that are not empty with blank lines.
func Paragraphs(parts ...string) string { return JoinFilled("\n\n", parts...) }

// JoinFilled joins the parts that are not empty.
func JoinFilled(sep string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(p string) bool { return p == "" }), sep)
}
