// Package origin says how an imported item is known again: by a key, and by
// digests of what it came with. Start at [Digests]. A [Row] carries both to
// another machine, so that a file can be imported again there too.
package origin

import (
	"fmt"
	"strings"

	"github.com/coach/coach/prep/text"
)

// What an origin's key starts with.
const (
	Place = "place:" // then the name; for a subtopic, its topic's name first
	Anki  = "anki:"  // then the note's guid
	Own   = "row:"   // then the origin cell of coach's own table
)

// Digests holds a digest of each field that has a value, as "field=digest"
// with spaces between. So a new field of an item needs no new column.
type Digests string

// Get returns a field's digest, which is "" for an empty field.
func (d Digests) Get(field string) string {
	for pair := range strings.SplitSeq(string(d), " ") {
		if name, digest, _ := strings.Cut(pair, "="); name == field {
			return digest
		}
	}
	return ""
}

// With adds a field's digest, unless it is empty.
func (d Digests) With(field, digest string) Digests {
	switch {
	case digest == "":
		return d
	case d == "":
		return Digests(field + "=" + digest)
	}
	return d + Digests(" "+field+"="+digest)
}

// Digest stands for a text in comparisons. That of no text is "".
func Digest(s string) string { return hex(Sum(s)) }

// Sum is [Digest] as a number.
func Sum(s string) int64 { return text.Sum(s) }

func hex(n int64) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf("%016x", uint64(n))
}
