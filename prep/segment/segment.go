// Package segment writes and reads one piece of the search index: where each
// token stands in the text of a few hundred subtopics. It is pure.
//
// Start at [Encode], then [NewFinder].
//
// SQLite's FTS5 would do the job, but it visits a row for each text that has a word,
// and misses the targets of BenchmarkSearch as soon as the words are common.
package segment

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"
)

// A segment's tokens are numbered from its first passage to its last, with one
// position left out after each passage, so that no phrase runs on into the next.
// It is stored in parts, so that a search reads only a few:
//
//	contents  the number of positions; for each subtopic its id, size, first position and passages
//	passages  for each its place and its number of positions
//	the rest  for each token the token, and the steps from each of its positions to the next
//
// A number is a varint, and a token or a list has its length in bytes before it.

// A token's part depends on its first two characters, so that a prefix leads to it
// too. The second makes little difference, so that a prefix of one leads to few parts.
const byFirst, bySecond = 128, 4

func partOf(first, second rune) int { return 1 + int(first%byFirst*bySecond+second%bySecond) }

// firstTwo returns a token's first two characters, and 0 for one that it lacks.
func firstTwo(token string) (first, second rune) {
	first, size := utf8.DecodeRuneInString(token)
	if size < len(token) {
		second, _ = utf8.DecodeRuneInString(token[size:])
	}
	return first, second
}

// Subtopic is a subtopic as a search sees it.
type Subtopic struct {
	ID       int64
	Size     int       // what indexing it costs
	Passages []Passage // the best first
}

// Passage is one of a subtopic's texts.
type Passage struct {
	Place  int64  // which one, by the caller's numbering
	Tokens string // see text.Tokens
}

// Segment holds parts by their numbers. Part 0 is its contents.
type Segment map[int][]byte

// Encode makes a segment.
func Encode(subtopics []Subtopic) Segment {
	type occurrences struct {
		last  int
		steps []byte
	}
	tokens := map[string]*occurrences{}
	var contents []byte
	position := 0
	for _, sub := range subtopics {
		contents = appendNumber(appendNumber(appendNumber(contents, sub.ID), sub.Size), position)
		var passages []byte
		for _, p := range sub.Passages {
			start := position
			for token := range strings.SplitSeq(p.Tokens, " ") {
				o := tokens[token]
				if o == nil {
					o = &occurrences{}
					tokens[token] = o
				}
				o.steps, o.last = appendNumber(o.steps, position-o.last), position
				position++
			}
			position++
			passages = appendNumber(appendNumber(passages, p.Place), position-start)
		}
		contents = appendList(contents, passages)
	}

	parts := Segment{0: append(appendNumber(nil, position), contents...)}
	for token, o := range tokens {
		part := partOf(firstTwo(token))
		parts[part] = appendList(appendList(parts[part], token), o.steps)
	}
	return parts
}

func appendNumber[N int | int64](b []byte, n N) []byte { return binary.AppendUvarint(b, uint64(n)) }

func appendList[L string | []byte](b []byte, list L) []byte {
	return append(appendNumber(b, len(list)), list...)
}

// A reader takes apart what appendNumber and appendList wrote. It reads no further than its data, even if that is damaged.
type reader struct {
	data []byte
	at   int
}

func (r *reader) more() bool { return r.at < len(r.data) }

// number is binary.Uvarint in a form that the compiler inlines, as most of a search is spent here.
func (r *reader) number() (n uint64) {
	for shift := 0; r.at < len(r.data); shift += 7 {
		b := r.data[r.at]
		r.at++
		n |= uint64(b&0x7f) << (shift & 63)
		if b < 0x80 {
			break
		}
	}
	return n
}

func (r *reader) list() []byte {
	size := r.number()
	start := r.at
	r.at += int(min(size, uint64(len(r.data)-start)))
	return r.data[start:r.at]
}
