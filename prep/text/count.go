package text

import (
	"strconv"
	"strings"
)

// Number writes n with thousands separators.
func Number(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Count words a quantity of a regular noun: "1 day", "2 studies", "3 matches".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "y") && !strings.ContainsAny(noun[len(noun)-2:], "aeiou"):
		noun = noun[:len(noun)-1] + "ies"
	case strings.HasSuffix(noun, "ch"), strings.HasSuffix(noun, "s"):
		noun += "es"
	default:
		noun += "s"
	}
	return Number(n) + " " + noun
}

// InDays words a distance from today: "today", "in 6 days", "1 day ago".
func InDays(days int) string {
	switch {
	case days == 0:
		return "today"
	case days < 0:
		return Count(-days, "day") + " ago"
	}
	return "in " + Count(days, "day")
}
