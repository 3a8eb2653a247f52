package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Two tokens that no text folds to; the search index lists them as token characters.
// They keep a phrase from matching across a
// place where the tokens alone would not show a break.
const (
	spaceToken = "_" // a space beside a character of an unspaced script
	endToken   = "-" // the end of a word such as "c#"
)

// Tokens returns s as a search sees it: folded, and split by spaces so that a
// token begins wherever a match may.
//
// A word is one token, but breaks after + and #, so that "#tag" holds "tag". In a
// script that is written without spaces, every character begins a token: see [paired].
func Tokens(s string) string {
	folded := fold(s)
	if isASCII(folded) && !strings.ContainsAny(folded, "+#") {
		return folded
	}

	var tokens []string
	var previous rune // the last character of the word before
	for word := range strings.FieldsSeq(folded) {
		first, _ := utf8.DecodeRuneInString(word)
		if previous != 0 && (unspaced(previous) || unspaced(first)) {
			tokens = append(tokens, spaceToken)
		}
		tokens = appendTokens(tokens, word)
		previous, _ = utf8.DecodeLastRuneInString(word)
	}
	return strings.Join(tokens, " ")
}

// appendTokens splits a piece of folded text that has no space in it.
func appendTokens(tokens []string, word string) []string {
	start := 0 // of the token that is being read
	for i, r := range word {
		end := i + utf8.RuneLen(r)
		next, nextSize := utf8.DecodeRuneInString(word[end:])
		wordEnds := nextSize == 0 || unspaced(next)
		switch {
		case nextSize > 0 && paired(r) && paired(next):
			tokens = append(tokens, word[i:end+nextSize])
		case isSign(r) && wordEnds:
			tokens = append(tokens, word[start:end], endToken)
		case unspaced(r) || isSign(r) || wordEnds:
			tokens = append(tokens, word[start:end])
		default:
			continue
		}
		start = end
	}
	return tokens
}

func isSign(r rune) bool { return r == '+' || r == '#' }

func unspaced(r rune) bool {
	return r > unicode.MaxLatin1 && (unicode.In(r, unicode.Han, unicode.Hangul, unicode.So) || paired(r))
}

// paired reports whether r is of an unspaced script with few letters. Each is in
// nearly every text, so its token holds the next one too, and is quicker to find.
func paired(r rune) bool {
	const firstThai = '\u0e00' // the others come later
	return r >= firstThai && (r == 'ー' || unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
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
