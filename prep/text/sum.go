package text

import "hash/fnv"

// Sum is a digest of a text, and 0 only for none. Stores hold these, so it must never change.
func Sum(s string) int64 {
	if s == "" {
		return 0
	}
	h := fnv.New64a()
	h.Write([]byte(s))
	return int64(h.Sum64() | 1)
}
