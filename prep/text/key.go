package text

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Key returns the form in which names are compared: normalised, case-folded,
// and with white space folded. It is NFC, not NFKC, under which O(n²) and
// O(n2), or 2ⁿ and 2n, would be one name.
func Key(name string) string {
	if isASCII(name) {
		return strings.ToLower(Tidy(name))
	}
	return Tidy(norm.NFC.String(cases.Fold().String(norm.NFD.String(name))))
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
