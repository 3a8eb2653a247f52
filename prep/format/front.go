package format

import (
	"strings"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

// SplitFront makes a one-line name of a card's front. A sentence that is only
// wrapped stays whole. Code or a list below the first line is the rest of the question.
func SplitFront(front string) (name, question string) {
	first, rest, _ := strings.Cut(front, "\n")
	rest = strings.Trim(rest, "\r\n")
	laidOut := strings.Contains(strings.TrimSpace(rest), "\n") && !opensCode(first)
	if rest != "" && (laidOut || text.Len(front) > item.MaxName) {
		return first, strings.TrimSpace(rest)
	}
	return front, ""
}

// opensCode reports whether a first line would say nothing as a name.
func opensCode(line string) bool { return strings.HasPrefix(line, "```") || IsFigure(line) }
