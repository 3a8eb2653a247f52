package plain

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/prep/transfer/origin"
)

// A resemblance is one way in which two items can be near-identical.
type resemblance struct {
	keys   func(item.Content) []string           // of which they must share one
	unique bool                                  // no other item in the file may have that key
	agree  func(before, after item.Content) bool // nil if the key is enough
}

// resemblances run from strict to loose.
func resemblances() []resemblance {
	name := func(c item.Content) []string { return []string{text.Key(c.Name)} }
	twinName := func(c item.Content) []string { return []string{withoutNumber(text.Key(c.Name))} }
	return []resemblance{
		{keys: wholeText},
		{keys: link, unique: true},
		{keys: name, agree: textsAgree},
		{keys: twinName, agree: textsSupport},
		{keys: answer, unique: true},
		{keys: bareName, agree: textsAgree},
		{keys: namesLessOneWord, agree: isTypo},
	}
}

// pair gives each vacancy to the arrival that resembles it, where there is just one such on each side.
func pair(arrivals []*entry, vacancies []*vacancy, all []*entry) {
	paired := map[*entry]bool{}
	for _, r := range resemblances() {
		open := index(vacancies, r.keys)
		if len(open) == 0 {
			continue
		}
		uses := map[string]int{}
		for _, e := range all {
			for _, key := range r.keys(e.item.Content) {
				uses[key]++
			}
		}
		suitors := map[*vacancy][]*entry{}
		for _, e := range arrivals {
			if paired[e] {
				continue
			}
			if v := r.onlyMatch(e.item.Content, open, uses); v != nil {
				suitors[v] = append(suitors[v], e)
			}
		}
		for v, entries := range suitors {
			if len(entries) == 1 {
				v.takenBy, paired[entries[0]] = entries[0], true
			}
		}
	}
}

// index lists the open vacancies by their keys.
func index(vacancies []*vacancy, keys func(item.Content) []string) map[string][]*vacancy {
	open := map[string][]*vacancy{}
	for _, v := range vacancies {
		if v.takenBy != nil {
			continue
		}
		for _, key := range keys(v.content) {
			open[key] = append(open[key], v)
		}
	}
	return open
}

// onlyMatch returns the one vacancy that resembles the content, or nil.
func (r resemblance) onlyMatch(c item.Content, open map[string][]*vacancy, uses map[string]int) (found *vacancy) {
	const crowd = 50 // a key that so many share says little, and comparing them all would take long
	for _, key := range r.keys(c) {
		if r.unique && uses[key] > 1 || len(open[key]) > crowd {
			continue
		}
		for _, v := range open[key] {
			if v == found || r.agree != nil && !r.agree(v.content, c) {
				continue
			}
			if found != nil {
				return nil
			}
			found = v
		}
	}
	return found
}

// wholeText is the key of an item that has only moved, though it may be a twin with another number now.
func wholeText(c item.Content) []string {
	if prose(c) == "" && c.URL == "" {
		return nil
	}
	return []string{origin.Digest(withoutNumber(text.Key(c.Name)) + prose(c) + string(c.URL))}
}

func link(c item.Content) []string {
	if c.URL == "" {
		return nil
	}
	return []string{strings.TrimSuffix(string(c.URL), "/")}
}

// answer is the key of an item whose text is too particular to be another's.
// "O(n)" is not, nor are a sheet's other columns, as in "Difficulty: Easy".
func answer(c item.Content) []string {
	const fewestWords = 6
	count := 0
	for line := range strings.Lines(prose(c)) {
		label, _, labelled := strings.Cut(line, ": ")
		if !labelled || strings.Count(label, " ") > 2 {
			count += len(strings.Fields(line))
		}
	}
	if count < fewestWords {
		return nil
	}
	return []string{origin.Digest(prose(c))}
}

func prose(c item.Content) string { return format.Paragraphs(c.Question, string(c.Description)) }

var numbering = format.Pattern(`^(q ?)?\d{1,4}[.):] `)

// words splits a text at spaces and at the punctuation of a sentence, and drops
// articles. It keeps the signs that tell C from C++, and == from ===.
func words(s string) []string {
	s = numbering().ReplaceAllString(text.Key(s), "")
	all := strings.FieldsFunc(s, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(".,:;?'’\"“”`()-–—？。，", r)
	})
	if len(all) < 3 {
		return all // the A of "Plan A" is no article
	}
	last := all[len(all)-1]
	kept := slices.DeleteFunc(all[:len(all)-1], func(word string) bool { return word == "a" || word == "an" || word == "the" })
	return append(kept, last)
}

// bareName is the key of a name whatever its number in a list, its spacing and its punctuation.
func bareName(c item.Content) []string {
	if bare := strings.Join(words(c.Name), ""); bare != "" {
		return []string{bare}
	}
	return nil
}

// namesLessOneWord gives two names a key in common if they differ in one word.
// That word's first letter stays in the key, as it does in nearly every typo.
func namesLessOneWord(c item.Content) (keys []string) {
	all := words(c.Name)
	for i, word := range all {
		keys = append(keys, origin.Digest(strings.Join(all[:i], " ")+"\n"+word[:1]+"\n"+strings.Join(all[i+1:], " ")))
	}
	return keys
}

// isTypo reports whether names that differ in one word differ by a slip of the finger.
// "BFS" is no slip for "DFS", "II" none for "III", and "IPv4" none for "IPv6".
func isTypo(before, after item.Content) bool {
	if before.URL != after.URL && before.URL != "" && after.URL != "" {
		return false
	}
	old, now := words(before.Name), words(after.Name)
	for i := range min(len(old), len(now)) {
		a, b := old[i], now[i]
		if a == b {
			continue
		}
		if min(text.Len(a), text.Len(b)) < 4 || strings.ContainsFunc(a+b, func(r rune) bool { return !unicode.IsLetter(r) }) {
			return false
		}
		distance := levenshtein.ComputeDistance(a, b)
		swapped := distance == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b))))
		return (distance == 1 || swapped) && textsAgree(before, after)
	}
	return false
}

// textsAgree reports whether nothing in two items' texts speaks against their being one.
func textsAgree(before, after item.Content) bool {
	return prose(before) == "" || prose(after) == "" || textsSupport(before, after)
}

// textsSupport reports whether both have a text, and the longer has most of the shorter one's words.
func textsSupport(before, after item.Content) bool {
	const compared = 2000 // characters
	short, long := words(text.Cut(prose(before), compared)), words(text.Cut(prose(after), compared))
	if len(short) > len(long) {
		short, long = long, short
	}
	has := map[string]bool{}
	for _, word := range long {
		has[word] = true
	}
	common := 0
	for _, word := range short {
		if has[word] {
			common++
		}
	}
	return common*3 > len(short)*2
}
