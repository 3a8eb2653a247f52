package clients

import (
	"fmt"
	"strings"
)

// The parsers spend stack on each level and memory on each value, and an edit
// parses the file again for each piece that it removes. No real file comes near these.
const (
	maxDepth      = 100
	maxJSONValues = 1_000_000
	maxTOMLSize   = 2 << 20
	maxTOMLKeys   = 10_000
	maxRemovals   = 100
)

var (
	errTooDeep   = fmt.Errorf("it is nested more than %d levels deep", maxDepth)
	errScattered = fmt.Errorf("the entry is in %d pieces or more", maxRemovals)
)

// checkJSONSize refuses text that is too deep or has too many values, without parsing it.
func checkJSONSize(src string) error {
	depth, values := 0, 0
	for i := 0; i < len(src); i++ {
		switch src[i] {
		case '"':
			i = stringEnd(src, i)
		case '/':
			i = commentEnd(src, i)
		case '{', '[':
			depth++
			values++
		case '}', ']':
			depth--
		case ',':
			values++
		}
		if depth > maxDepth {
			return errTooDeep
		}
		if values > maxJSONValues {
			return fmt.Errorf("it holds more than %d values", maxJSONValues)
		}
	}
	return nil
}

// stringEnd returns the offset of the quote that closes the one at start.
func stringEnd(src string, start int) int {
	i := start + 1
	for i < len(src) && src[i] != '"' {
		if src[i] == '\\' {
			i++
		}
		i++
	}
	return i
}

// commentEnd returns the offset of the last byte of the comment at start, or start if there is none.
func commentEnd(src string, start int) int {
	var closing string
	switch {
	case strings.HasPrefix(src[start:], "//"):
		closing = "\n"
	case strings.HasPrefix(src[start:], "/*"):
		closing = "*/"
	default:
		return start
	}
	_, after, _ := strings.Cut(src[start+2:], closing)
	return len(src) - len(after) - 1
}
