package anki

import (
	"cmp"
	"strings"

	"github.com/coach/coach/prep/format"
)

var clozeToken = format.Pattern(`\{\{c[\d,]+::|\}\}`)

// splitCloze returns a field with its deletions blanked, and with them filled
// in. Deletions may nest. The question is "" if there are none.
func splitCloze(field string) (question, answer string) {
	if !strings.Contains(field, "{{c") {
		return "", field
	}
	var blanked, filled strings.Builder
	at, depth := 0, 0
	for _, token := range clozeToken().FindAllStringIndex(field, -1) {
		before, closing := field[at:token[0]], field[token[0]] == '}'
		at = token[1]
		switch {
		case depth == 0 && closing:
			blanked.WriteString(before + "}}")
			filled.WriteString(before + "}}")
		case closing:
			hidden, hint, _ := strings.Cut(before, "::")
			filled.WriteString(hidden)
			depth--
			if depth == 0 {
				blanked.WriteString("[" + cmp.Or(hint, "...") + "]")
			}
		default:
			if depth == 0 {
				blanked.WriteString(before)
			}
			filled.WriteString(before)
			depth++
		}
	}
	if depth > 0 || blanked.String() == filled.String() {
		return "", field
	}
	return blanked.String() + field[at:], filled.String() + field[at:]
}
