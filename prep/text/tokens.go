package text

import (
	"strings"
	"unicode/utf8"
)

// Two tokens that no text folds to. They keep a phrase from matching across a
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
	if !strings.ContainsFunc(folded, func(r rune) bool { return isSign(r) || unspaced(r) }) {
		return folded
	}

	tokens := make([]byte, 0, 2*len(folded))
	var previous rune // the last character of the word before
	for word := range strings.SplitSeq(folded, " ") {
		first, _ := utf8.DecodeRuneInString(word)
		if previous != 0 && (unspaced(previous) || unspaced(first)) {
			tokens = appendToken(tokens, spaceToken)
		}
		tokens = appendTokens(tokens, word)
		previous, _ = utf8.DecodeLastRuneInString(word)
	}
	return string(tokens[1:])
}

func appendToken(tokens []byte, token string) []byte { return append(append(tokens, ' '), token...) }

// appendTokens splits a piece of folded text that has no space in it.
func appendTokens(tokens []byte, word string) []byte {
	start := 0 // of the token that is being read
	for i, r := range word {
		end := i + utf8.RuneLen(r)
		next, nextSize := utf8.DecodeRuneInString(word[end:])
		wordEnds := nextSize == 0 || unspaced(next)
		switch {
		case nextSize > 0 && paired(r) && paired(next):
			tokens = appendToken(tokens, word[i:end+nextSize])
		case isSign(r) && wordEnds:
			tokens = appendToken(appendToken(tokens, word[start:end]), endToken)
		case wordEnds || unspaced(r) || isSign(r):
			tokens = appendToken(tokens, word[start:end])
		default:
			continue
		}
		start = end
	}
	return tokens
}

func isSign(r rune) bool { return r == '+' || r == '#' }

// unspaced reports whether r is of a script that is written without spaces.
func unspaced(r rune) bool { return r >= utf8.RuneSelf && characterOf(r).unspaced }

// paired reports whether r is of an unspaced script with few letters. Each is in
// nearly every text, so its token holds the next one too, and is quicker to find.
func paired(r rune) bool { return characterOf(r).paired }
