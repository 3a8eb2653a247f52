package text

import (
	"strings"
	"sync/atomic"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// fold keeps letters, digits, pictographs and the + and # of language names,
// without case or accents, and turns each run of the rest into one space.
func fold(s string) string {
	folded := make([]byte, 0, len(s))
	last, joins := byte(' '), false
	for _, r := range s {
		c := characterOf(r)
		joins = joins || c.joins
		for _, b := range []byte(c.folded) {
			if b != ' ' || last != ' ' {
				folded, last = append(folded, b), b
			}
		}
	}
	if joins {
		folded = norm.NFC.Bytes(folded)
	}
	return strings.TrimSuffix(string(folded), " ")
}

// A character is what a search needs to know of a code point.
type character struct {
	folded   string
	joins    bool // once folded, it may combine or change places with the one before
	unspaced bool
	paired   bool
}

// characters remembers those that have been met. Asking Unicode's tables each
// time would make indexing several times as slow in all scripts but plain Latin.
var characters [unicode.MaxRune/blockSize + 1]atomic.Pointer[block]

type block [blockSize]atomic.Pointer[character]

const blockSize = 1 << 10

// characterOf needs no lock: a race only makes it work one out twice.
func characterOf(r rune) *character {
	b := characters[r/blockSize].Load()
	if b == nil {
		b = new(block)
		characters[r/blockSize].Store(b)
	}
	c := b[r%blockSize].Load()
	if c == nil {
		c = newCharacter(r)
		b[r%blockSize].Store(c)
	}
	return c
}

func newCharacter(r rune) *character {
	c := &character{folded: foldByTables(string(r))}
	c.joins = c.folded != "" && !norm.NFC.PropertiesString(c.folded).BoundaryBefore()
	c.paired = r == 'ー' || unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
	c.unspaced = c.paired || r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hangul, unicode.So)
	return c
}

// foldByTables is [fold], but leaves a space for each character that it drops.
func foldByTables(s string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		switch {
		case r >= '\u0300' && r <= '\u036f': // accents, but not the marks that other scripts spell with
			return -1
		case isSign(r) || unicode.IsLetter(r) || unicode.IsNumber(r):
			return unicode.ToLower(r)
		case r > unicode.MaxLatin1 && unicode.In(r, unicode.M, unicode.So):
			return r
		}
		return ' '
	}, cases.Fold().String(norm.NFKD.String(s))))
}
