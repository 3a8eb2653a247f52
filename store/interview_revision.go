package store

import (
	"cmp"
	"slices"
	"time"
)

// Detail names one thing in a mock or real interview that can be corrected.
type Detail struct {
	Of     string `json:"of,omitempty"`    // the question or dimension, as a key; empty for the interview itself
	Repeat int    `json:"repeat,omitzero"` // how often that question was asked before
	Field  string `json:"field"`
}

// Revision is a value that a detail once had. Revisions are part of their
// interview, not of the earlier texts, so that erasing it erases them.
type Revision struct {
	Detail
	Was        string    `json:"was"`
	ReplacedAt time.Time `json:"replaced_at"`
	Conflict   bool      `json:"conflict,omitzero"` // it lost to a value that another machine gave without knowing of it
}

// JoinRevisions returns the revisions of all the lists in one order, with each value of a detail once.
func JoinRevisions(lists ...[]Revision) (joined []Revision) {
	compare := func(a, b Revision) int {
		return cmp.Or(cmp.Compare(a.Of, b.Of), cmp.Compare(a.Repeat, b.Repeat), cmp.Compare(a.Field, b.Field), cmp.Compare(a.Was, b.Was))
	}
	all := slices.Concat(lists...)
	slices.SortFunc(all, compare)
	for _, r := range all {
		if len(joined) == 0 || compare(joined[len(joined)-1], r) != 0 {
			joined = append(joined, r)
			continue
		}
		last := &joined[len(joined)-1]
		last.Conflict = last.Conflict || r.Conflict
		if r.ReplacedAt.After(last.ReplacedAt) {
			last.ReplacedAt = r.ReplacedAt
		}
	}
	return joined
}

// RevisedAt returns when each detail that was ever corrected got its value.
func RevisedAt(revisions []Revision) map[Detail]time.Time {
	latest := map[Detail]time.Time{}
	for _, r := range revisions {
		if r.ReplacedAt.After(latest[r.Detail]) {
			latest[r.Detail] = r.ReplacedAt
		}
	}
	return latest
}
