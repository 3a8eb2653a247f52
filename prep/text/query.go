package text

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Query is a search. It has no operators: every term must occur, ignoring
// case, accents and punctuation. A term matches at the start of a word, or as a
// whole word if it is shorter than three characters, so that "Go" does not find
// "good". Scripts that are written without spaces match anywhere.
type Query struct {
	Terms []Term

	longest string // of its words, folded
}

// Term is one thing that a query looks for: "b-tree" is the tokens "b tree", in a row.
type Term struct {
	Tokens string // see [Tokens]
	Prefix bool   // its last token may be only the start of one
}

// ParseQuery splits what a person typed into terms.
func ParseQuery(s string) Query {
	var q Query
	for field := range strings.FieldsSeq(s) {
		folded := fold(field)
		if folded != "" && !slices.Contains(q.Terms, termOf(folded)) {
			q.Terms = append(q.Terms, termOf(folded))
		}
		for word := range strings.FieldsSeq(folded) {
			if len(word) > len(q.longest) {
				q.longest = word
			}
		}
	}
	return q
}

func termOf(folded string) Term {
	last, size := utf8.DecodeLastRuneInString(folded)
	beforeLast, _ := utf8.DecodeLastRuneInString(folded[:len(folded)-size])
	tokens := Tokens(folded)
	switch {
	case Len(folded) > 1 && paired(last) && paired(beforeLast):
		// The pair before it holds the last character already.
		return Term{Tokens: strings.TrimSuffix(tokens, " "+string(last))}
	case paired(last), Len(folded) >= 3 && !unspaced(last):
		return Term{Tokens: strings.TrimSuffix(tokens, " "+endToken), Prefix: true}
	}
	return Term{Tokens: tokens}
}

// A Probe is a token that a text must have, so many tokens after the start of a term.
type Probe struct {
	Token  string
	Prefix bool // it may be only the start of one
	Offset int
}

// Probes returns as few tokens as prove that a term is there. Of
// the pairs AB, BC and CD in a row, the second follows from the others.
func (t Term) Probes() (probes []Probe) {
	tokens := strings.Split(t.Tokens, " ")
	for i := 0; i < len(tokens); i++ {
		probes = append(probes, Probe{Token: tokens[i], Prefix: t.Prefix && i == len(tokens)-1, Offset: i})
		if i+2 < len(tokens) && isPair(tokens[i]) && isPair(tokens[i+1]) {
			i++
		}
	}
	return probes
}

func isPair(token string) bool {
	first, size := utf8.DecodeRuneInString(token)
	return paired(first) && size < len(token)
}

// Match reports whether the texts, between them, hold every term.
func (q Query) Match(texts ...string) bool { return q.MatchTokens(Tokens(strings.Join(texts, " "))) }

// MatchTokens is [Query.Match] for a text that [Tokens] has been applied to.
func (q Query) MatchTokens(tokens string) bool {
	for _, term := range q.Terms {
		if !term.isIn(tokens) {
			return false
		}
	}
	return true
}

func (t Term) isIn(tokens string) bool {
	if t.Prefix {
		return strings.Contains(" "+tokens, " "+t.Tokens)
	}
	return strings.Contains(" "+tokens+" ", " "+t.Tokens+" ")
}

// Excerpt returns about n code points of s on one line, around its first match.
func (q Query) Excerpt(s string, n int) string {
	const leadWords, leadCharacters = 5, 30 // of context before the match
	words := strings.Fields(s)
	i := slices.IndexFunc(words, func(word string) bool { return strings.Contains(fold(word), q.longest) })
	if i > leadWords {
		words = words[i-leadWords:]
		words[0] = "…" + words[0]
	}
	line := strings.Join(words, " ")
	// In an unspaced script a "word" may be a whole paragraph.
	if before, _, found := strings.Cut(line, q.longest); found && Len(before) > max(n/2, leadCharacters) {
		line = "…" + string([]rune(line)[Len(before)-leadCharacters:])
	}
	return Cut(line, n)
}
