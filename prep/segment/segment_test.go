package segment_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/coach/coach/prep/segment"
	"github.com/coach/coach/prep/text"
)

// write uses few characters, so that phrases recur. Some of them share a part.
func write(random *rand.Rand, most int) string {
	letters := []rune("aabeÉ+#数据กกขのののば🙂яš  -")
	var s strings.Builder
	for range random.IntN(most + 1) {
		s.WriteRune(letters[random.IntN(len(letters))])
	}
	return s.String()
}

func someSubtopics(random *rand.Rand) []segment.Subtopic {
	subtopics := make([]segment.Subtopic, 1+random.IntN(40))
	for i := range subtopics {
		subtopics[i] = segment.Subtopic{ID: random.Int64N(1 << 32), Size: random.IntN(1000)}
		for range random.IntN(5) {
			subtopics[i].Passages = append(subtopics[i].Passages, segment.Passage{Place: random.Int64N(1 << 40), Tokens: text.Tokens(write(random, 40))})
		}
	}
	return subtopics
}

// find gives the finder only the parts that it asks for, and returns the place of each subtopic's match.
func find(finder *segment.Finder, whole segment.Segment) map[int64]int64 {
	some := segment.Segment{0: whole[0]}
	for _, part := range finder.Parts() {
		some[part] = whole[part]
	}
	finder.Open(some)
	places := map[int64]int64{}
	for entry := range some.Entries() {
		if place, found := finder.Best(entry); found {
			places[entry.ID] = place
		}
	}
	return places
}

func TestAFinderAgreesWithReadingEveryPassage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var segments []segment.Segment
	var subtopics [][]segment.Subtopic
	for i := range 5 {
		subtopics = append(subtopics, someSubtopics(random))
		segments = append(segments, segment.Encode(subtopics[i]))
	}
	longMatches := 0
	for range 5000 {
		typed := write(random, 6)
		query := text.ParseQuery(typed)
		finder := segment.NewFinder(query)
		for i, s := range segments {
			want := map[int64]int64{}
			for _, sub := range subtopics[i] {
				if best := slices.IndexFunc(sub.Passages, func(p segment.Passage) bool { return query.MatchTokens(p.Tokens) }); best >= 0 {
					want[sub.ID] = sub.Passages[best].Place
				}
			}
			if got := find(finder, s); !maps.Equal(got, want) {
				t.Fatalf("%q: got %v, want %v", typed, got, want)
			}
			if text.Len(typed) >= 4 {
				longMatches += len(want)
			}
		}
	}
	if longMatches < 1000 {
		t.Errorf("only %d matches of long queries", longMatches)
	}
}

func TestAPhraseDoesNotRunOnIntoTheNextPassage(t *testing.T) {
	s := segment.Encode([]segment.Subtopic{
		{ID: 1, Passages: []segment.Passage{{Tokens: "plan b"}, {Tokens: "tree b"}}},
		{ID: 2, Passages: []segment.Passage{{Tokens: "tree"}, {Place: 7, Tokens: "b trees"}}},
	})
	if got := find(segment.NewFinder(text.ParseQuery("b-tree")), s); !maps.Equal(got, map[int64]int64{2: 7}) {
		t.Errorf("got %v", got)
	}
}

func TestADamagedSegmentGivesNoPanicAndNoWildID(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		s := segment.Encode(someSubtopics(random))
		for _, part := range slices.Sorted(maps.Keys(s)) {
			s[part][random.IntN(len(s[part]))] = byte(random.Uint32())
			s[part] = s[part][:random.IntN(len(s[part])+1)]
		}
		for id := range find(segment.NewFinder(text.ParseQuery(write(random, 3))), s) {
			if id < 0 || id >= 1<<32 {
				t.Fatalf("found subtopic %d", id)
			}
		}
	}
}
