package ui

import (
	"strings"

	"github.com/rivo/uniseg"
)

// Cells returns how many terminal cells unstyled text takes.
func Cells(s string) int {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return uniseg.StringWidth(s)
		}
	}
	return len(s)
}

// Pad fills s with spaces on the right to the given width.
func Pad(s string, width int) string { return s + strings.Repeat(" ", max(0, width-Cells(s))) }

// Truncate shortens s to the given width, ending in an ellipsis if it had to.
func Truncate(s string, width int) string {
	if Cells(s) <= width {
		return s
	}
	head, _ := split(s, width-1)
	return head + "…"
}

// Wrap breaks text into lines of at most the given width, at the places that
// Unicode allows, and inside a word only if it is too long for a line.
func Wrap(s string, width int) []string {
	width = max(width, 2) // one wide character
	var lines []string
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(s, "\t", "    "), "\n") {
		line, state := "", -1
		for paragraph != "" {
			var word string
			word, paragraph, state = firstWord(paragraph, state)
			if line != "" && Cells(line)+Cells(strings.TrimRight(word, " ")) > width {
				lines = append(lines, strings.TrimRight(line, " "))
				line = ""
			}
			line += word
			for { // a word that is longer than a line is broken anywhere
				head, rest := split(strings.TrimRight(line, " "), width)
				if rest == "" || head == "" {
					break
				}
				lines = append(lines, head)
				line = line[len(head):]
			}
		}
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return lines
}

// firstWord is the first of Unicode's line segments, except that it does not end
// at a hyphen or a slash, which would break a flag, a date or a path in two.
func firstWord(s string, state int) (word, rest string, _ int) {
	for rest = s; ; {
		word, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
		if rest == "" || !strings.HasSuffix(word, "-") && !strings.HasSuffix(word, "/") {
			return s[:len(s)-len(rest)], rest, state
		}
	}
}

// split cuts s between graphemes so that head takes at most width cells.
func split(s string, width int) (head, rest string) {
	rest, state := s, -1
	for rest != "" {
		_, after, cells, next := uniseg.FirstGraphemeClusterInString(rest, state)
		width -= cells
		if width < 0 {
			break
		}
		rest, state = after, next
	}
	return s[:len(s)-len(rest)], rest
}
