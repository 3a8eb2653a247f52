package text

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Query is a search. It has no operators: every term must occur, ignoring
// case, accents and punctuation. A term matches at the start of a word, or as a
// whole word if it is shorter than three characters, so that "Go" does not find
// "good". Scripts that are written without spaces match anywhere.
type Query struct {
	terms []string // folded; "b-tree" is the one term "b tree"
}

// ParseQuery splits what a person typed into terms.
func ParseQuery(s string) Query {
	var q Query
	for _, field := range strings.Fields(s) {
		if term := fold(field); term != "" {
			q.terms = append(q.terms, term)
		}
	}
	return q
}

// Terms returns how many things the query looks for.
func (q Query) Terms() int { return len(q.terms) }

// Anchor returns a lower-case word that every matching ASCII text contains, with
// which a database can rule out most rows.
func (q Query) Anchor() (longest string) {
	for word := range strings.FieldsSeq(strings.Join(q.terms, " ")) {
		if len(word) > len(longest) {
			longest = word
		}
	}
	return longest
}

// Match reports whether the texts, between them, hold every term.
func (q Query) Match(texts ...string) bool {
	folded := fold(strings.Join(texts, " "))
	for _, term := range q.terms {
		if !holds(folded, term) {
			return false
		}
	}
	return true
}

// Excerpt returns about n code points of s on one line, around its first match.
func (q Query) Excerpt(s string, n int) string {
	const lead = 5 // words of context before the match
	words := strings.Fields(s)
	anchor := q.Anchor()
	if i := slices.IndexFunc(words, func(word string) bool { return strings.Contains(fold(word), anchor) }); i > lead {
		return Cut("…"+strings.Join(words[i-lead:], " "), n)
	}
	return Cut(strings.Join(words, " "), n)
}

func holds(folded, term string) bool {
	first, _ := utf8.DecodeRuneInString(term)
	last, _ := utf8.DecodeLastRuneInString(term)
	whole := Len(term) < 3 && !unspaced(last)
	for from := 0; ; {
		i := strings.Index(folded[from:], term)
		if i < 0 {
			return false
		}
		before, _ := utf8.DecodeLastRuneInString(folded[:from+i])
		after, _ := utf8.DecodeRuneInString(folded[from+i+len(term):])
		starts := unspaced(first) || !inWord(before) || before == '+' || before == '#'
		if starts && (!whole || !inWord(after)) {
			return true
		}
		from += i + 1
	}
}

func inWord(r rune) bool { return r != ' ' && r != utf8.RuneError && !unspaced(r) }

func unspaced(r rune) bool {
	return r > unicode.MaxLatin1 && (unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.So) || r == 'ー')
}

// fold keeps letters, digits, pictographs and the + and # of language names,
// without case or accents, and turns each run of the rest into one space.
func fold(s string) string {
	if isASCII(s) {
		return foldASCII(s)
	}
	s = cases.Fold().String(norm.NFKD.String(s))
	return Tidy(norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case r >= '\u0300' && r <= '\u036f': // accents, but not the marks that other scripts spell with
			return -1
		case r == '+' || r == '#' || unicode.IsLetter(r) || unicode.IsNumber(r):
			return unicode.ToLower(r)
		case r > unicode.MaxLatin1 && unicode.In(r, unicode.M, unicode.So):
			return r
		}
		return ' '
	}, s)))
}

// foldASCII is [fold] in one pass, since a search folds every text that it reads.
func foldASCII(s string) string {
	folded := make([]byte, 0, len(s))
	for _, c := range []byte(s) {
		switch {
		case 'a' <= c && c <= 'z', '0' <= c && c <= '9', c == '+', c == '#':
			folded = append(folded, c)
		case 'A' <= c && c <= 'Z':
			folded = append(folded, c+'a'-'A')
		case len(folded) > 0 && folded[len(folded)-1] != ' ':
			folded = append(folded, ' ')
		}
	}
	return strings.TrimSuffix(string(folded), " ")
}
