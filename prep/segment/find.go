package segment

import (
	"bytes"
	"iter"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/coach/coach/prep/text"
)

// Bounds on the numbers that size a set of bits, so that damage cannot use up all memory.
const largestID, mostPositions = 1<<32 - 1, 1 << 30

// Entry is a subtopic in a segment's contents.
type Entry struct {
	ID   int64
	Size int

	start    uint
	passages []byte
}

// Entries reads the segment's contents.
func (s Segment) Entries() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		r := reader{data: s[0]}
		r.number() // of positions
		for r.more() {
			entry := Entry{ID: int64(min(r.number(), largestID)), Size: int(r.number()), start: uint(r.number()), passages: r.list()}
			if !yield(entry) {
				return
			}
		}
	}
}

// A Finder runs a query on one segment after another.
type Finder struct {
	terms     []term
	positions bitset.BitSet // of one token
	hasAll    bool          // the open segment has every term somewhere
}

type term struct {
	probes []text.Probe
	starts bitset.BitSet // where it stands in the open segment
}

// NewFinder returns a finder that is yet to open a segment.
func NewFinder(query text.Query) *Finder {
	var f Finder
	for _, t := range query.Terms {
		f.terms = append(f.terms, term{probes: t.Probes()})
	}
	return &f
}

// Parts lists those that the finder needs of a segment, beside its contents.
func (f *Finder) Parts() (parts []int) {
	for _, t := range f.terms {
		for _, probe := range t.probes {
			parts = append(parts, partsFor(probe)...)
		}
	}
	slices.Sort(parts)
	return slices.Compact(parts)
}

func partsFor(probe text.Probe) (parts []int) {
	first, second := firstTwo(probe.Token)
	if second != 0 || !probe.Prefix {
		return []int{partOf(first, second)}
	}
	for second := range rune(bySecond) {
		parts = append(parts, partOf(first, second))
	}
	return parts
}

// Open looks up the query's terms in a segment.
func (f *Finder) Open(s Segment) {
	end := uint(min((&reader{data: s[0]}).number(), mostPositions))
	f.positions.Set(end) // which makes it long enough
	f.hasAll = false
	for i := range f.terms {
		t := &f.terms[i]
		t.starts.SetRange(0, end)
		for _, probe := range t.probes {
			f.lookUp(s, probe)
			f.positions.ShiftRight(uint(probe.Offset))
			t.starts.InPlaceIntersection(&f.positions)
			if t.starts.None() {
				return
			}
		}
	}
	f.hasAll = true
}

// lookUp sets f.positions to those of the tokens that a probe matches.
func (f *Finder) lookUp(s Segment, probe text.Probe) {
	wanted, words := []byte(probe.Token), f.positions.ClearAll().Words()
	for _, part := range partsFor(probe) {
		for r := (reader{data: s[part]}); r.more(); {
			token, steps := r.list(), r.list()
			if bytes.HasPrefix(token, wanted) && (probe.Prefix || len(token) == len(wanted)) {
				mark(words, steps)
			}
		}
	}
}

// mark sets the bit of each position that the steps lead to.
func mark(words []uint64, steps []byte) {
	var at uint64
	for r := (reader{data: steps}); r.more(); {
		at += r.number()
		if at/64 < uint64(len(words)) {
			words[at/64] |= 1 << (at % 64)
		}
	}
}

// Best returns the first passage that holds every term, of an entry in the open segment.
func (f *Finder) Best(e Entry) (place int64, found bool) {
	if !f.hasAll {
		return 0, false
	}
	from := e.start
	for r := (reader{data: e.passages}); r.more(); {
		place, to := int64(r.number()), from+uint(r.number())
		if f.allStartBetween(from, to) {
			return place, true
		}
		from = to
	}
	return 0, false
}

func (f *Finder) allStartBetween(from, to uint) bool {
	for i := range f.terms {
		if f.terms[i].starts.OnesBetween(from, to) == 0 {
			return false
		}
	}
	return true
}
