package text

import "unicode/utf8"

// Len counts code points, the unit of every limit.
func Len(s string) int { return utf8.RuneCountInString(s) }

// Cut returns s if it has at most n code points, and else its start with an
// ellipsis, n code points in all.
func Cut(s string, n int) string {
	if len(s) <= n {
		return s
	}
	seen, end := 0, 0
	for i := range s { // it stops early, since s may be far longer than what is kept
		if seen >= n {
			return s[:end] + "…"
		}
		seen, end = seen+1, i
	}
	return s
}

// Size is an upper bound on the bytes that the strings take inside JSON.
func Size(texts ...string) (n int) {
	for _, s := range texts {
		for _, r := range s {
			n += encodedSize(r)
		}
	}
	return n
}

// Fit returns the longest start of s whose [Size] is at most size.
func Fit(s string, size int) string {
	for i, r := range s {
		size -= encodedSize(r)
		if size < 0 {
			return s[:i]
		}
	}
	return s
}

func encodedSize(r rune) int {
	switch r {
	case '"', '\\', '\n', '\r', '\t':
		return 2
	case '<', '>', '&', '\u2028', '\u2029', utf8.RuneError:
		return len(`\u0000`)
	}
	if r < ' ' {
		return len(`\u0000`)
	}
	return utf8.RuneLen(r)
}
