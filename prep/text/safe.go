// Package text handles text that comes from users, files, models or cadence.
//
// [Safe] and [Line] make it harmless on a terminal, [Key] compares names,
// [Query] searches, [Cut] and [Fit] shorten, and [Count] words a number.
package text

import (
	"strings"
	"unicode"
)

// Safe returns s without anything that a terminal would obey: control
// characters other than newline and tab, and bidirectional overrides, become
// U+FFFD. A carriage return is dropped.
func Safe(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case r == '\r':
			return -1
		case Obeyed(r):
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// Obeyed reports whether a terminal acts on r instead of showing it.
func Obeyed(r rune) bool {
	return unicode.IsControl(r) || r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'
}

// Line is [Safe] on one line, with white space folded.
func Line(s string) string { return Safe(Tidy(s)) }

// Tidy trims s and folds each run of white space to one space.
func Tidy(s string) string { return strings.Join(strings.Fields(s), " ") }
