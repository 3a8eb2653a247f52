package text

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestWording(t *testing.T) {
	for _, c := range [][2]string{
		{Safe("a\x1b[31m\u009b\u202eb\r\n\tc"), "a\ufffd[31m\ufffd\ufffdb\n\tc"},
		{Line(" a\n\tb\u00a0c\x07"), "a b c\ufffd"},
		{Cut("日本語の文法", 4), "日本語…"},
		{Cut("日本語", 3), "日本語"},
		{Count(1, "day") + Count(2, "day") + Count(1200, "study") + Count(0, "match"), "1 day2 days1,200 studies0 matches"},
		{Number(-123456), "-123,456"},
		{InDays(1) + InDays(0) + InDays(-2), "in 1 daytoday2 days ago"},
		{ParseQuery("seven").Excerpt("zero one two three four five six seven eight", 99), "…two three four five six seven eight"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestKey(t *testing.T) {
	for _, same := range [][2]string{{"Café", "CAFE\u0301"}, {" a \u00a0 b", "A B"}, {"Straße", "STRASSE"}} {
		if Key(same[0]) != Key(same[1]) {
			t.Errorf("%q and %q differ", same[0], same[1])
		}
	}
	for _, other := range [][2]string{{"cafe", "café"}, {"O(2ⁿ)", "O(2n)"}, {"C", "C++"}} {
		if Key(other[0]) == Key(other[1]) {
			t.Errorf("%q and %q are one name", other[0], other[1])
		}
	}
}

func TestQuery(t *testing.T) {
	for _, c := range []struct {
		query, text string
		want        bool
	}{
		{"C++", "Modern C++ templates", true},
		{"C++", "C and C#", false},
		{"C", "C++ and C#", false},
		{"Go", "Channels in Go.", true},
		{"Go", "a good algorithm", false},
		{"Go", "学习Go语言", true},
		{"b-tree", "索引 (B-tree, GIN)", true},
		{"b-tree", "B trees", true},
		{"b-tree", "a tree, then b", false},
		{"cafe", "naïve Café", true},
		{"café", "CAFE", true},
		{"索引", "数据库索引的原理", true},
		{"한국", "한국어와 비교", true},
		{"what's", "What’s MVCC?", true},
		{"index vacuum", "vacuum the indexes", true},
		{"index OR vacuum", "vacuum", false},
		{"dex", "index", false},
	} {
		q := ParseQuery(c.query)
		if got := q.Match(c.text); got != c.want {
			t.Errorf("%q in %q: %v", c.query, c.text, got)
		}
	}
}

func TestFitBoundsJSON(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	alphabet := []rune("a \"\\\n\x00<&é語🙂\u2028")
	for range 2000 {
		var s strings.Builder
		for range rng.IntN(40) {
			s.WriteRune(alphabet[rng.IntN(len(alphabet))])
		}
		size := rng.IntN(100)
		start := Fit(s.String(), size)
		encoded, _ := json.Marshal(start)
		if len(encoded)-2 > size || !strings.HasPrefix(s.String(), start) || start != s.String() && size-Size(start) >= 6 {
			t.Fatalf("Fit(%q, %d) = %q", s.String(), size, start)
		}
	}
}
