package text

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

// holds is the documented rule, applied to folded text directly.
func holds(folded, term string) bool {
	first, _ := utf8.DecodeRuneInString(term)
	last, _ := utf8.DecodeLastRuneInString(term)
	whole := Len(term) < 3 && !unspaced(last)
	for from := 0; ; {
		i := strings.Index(folded[from:], term)
		if i < 0 {
			return false
		}
		before, _ := utf8.DecodeLastRuneInString(folded[:from+i])
		after, _ := utf8.DecodeRuneInString(folded[from+i+len(term):])
		starts := unspaced(first) || !inWord(before) || before == '+' || before == '#'
		if starts && (!whole || !inWord(after)) {
			return true
		}
		from += i + 1
	}
}

func inWord(r rune) bool { return r != ' ' && r != utf8.RuneError && !unspaced(r) }

func TestTokensMatchByTheDocumentedRule(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	letters := []rune("aabÉ1+#数据กกの🙂я  -")
	write := func(most int) string {
		var s strings.Builder
		for range 1 + random.IntN(most) {
			s.WriteRune(letters[random.IntN(len(letters))])
		}
		return s.String()
	}
	matches := 0
	for range 100_000 {
		term, passage := strings.ReplaceAll(write(4), " ", "."), write(20)
		if fold(term) == "" {
			continue
		}
		want := holds(fold(passage), fold(term))
		if got := ParseQuery(term).Match(passage); got != want {
			t.Fatalf("%q in %q: got %v; the term is %+v and the tokens %q", term, passage, got, ParseQuery(term), Tokens(passage))
		}
		if want {
			matches++
		}
	}
	if matches < 5000 {
		t.Errorf("only %d cases matched", matches)
	}
}

func TestFoldingEachCharacterIsFoldingTheWhole(t *testing.T) {
	check := func(s string) {
		if got, want := fold(s), Tidy(foldByTables(s)); got != want {
			t.Fatalf("%+q folds to %+q, want %+q", s, got, want)
		}
	}
	for r := range rune(0x20000) {
		check(string([]rune{'か', r, '가', r, '\u0301'}))
	}
	// These combine or change places, or become several: marks, jamo, vowel signs and ligatures.
	letters := []rune("aE .\u0301\u0323\u034fかｶ\u3099ﾞ゛\u1100\u1161\u11a8가ㄱㅏก\u0e38\u0e48ำ\u09c7\u09beक\u093c\u094dﬁ½ßİΣﷺ🙂\ufe0f")
	random := rand.New(rand.NewPCG(7, 8))
	for range 50_000 {
		s := make([]rune, random.IntN(8))
		for i := range s {
			s[i] = letters[random.IntN(len(letters))]
		}
		check(string(s))
	}
	check("not \xff UTF-8")
}

func TestAnExcerptShowsTheMatchInAnUnspacedScript(t *testing.T) {
	paragraph := strings.Repeat("这是一些数字。", 50) + "数据库的原理" + strings.Repeat("。", 200)
	if got := ParseQuery("数据库").Excerpt(paragraph, 160); !strings.Contains(got, "数字。数据库的原理") || Len(got) > 160 {
		t.Errorf("got %q", got)
	}
}
