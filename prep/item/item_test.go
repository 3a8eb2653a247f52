package item_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

func jsonKeys(t reflect.Type) (keys []string) {
	for _, field := range reflect.VisibleFields(t) {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// A field that is missing from one of the lists in content.go would be lost in silence.
func TestContentEditAndFieldsAgree(t *testing.T) {
	var names []string
	for _, field := range item.Fields {
		names = append(names, field.Name)

		var edit item.Edit
		var want item.Content
		if err := field.SetInEdit(&edit, "7"); err != nil || field.Set(&want, "7") != nil {
			t.Fatal(field.Name, err)
		}
		if got := edit.Apply(item.Content{}); got != want || field.Get(got) != "7" {
			t.Errorf("an edit of %s gives %+v", field.Name, got)
		}
	}
	for _, structure := range []reflect.Type{reflect.TypeFor[item.Content](), reflect.TypeFor[item.Edit]()} {
		if keys := jsonKeys(structure); !reflect.DeepEqual(keys, names) {
			t.Errorf("%s has %v, and Fields has %v", structure, keys, names)
		}
	}
}

func randomContent(random *rand.Rand, sizes ...int) (c item.Content) {
	pieces := []string{"word ", "\n", "語", "=== name ===\n", "\\=== url ===\n", "\x00", "\xff", "```\n"}
	for _, field := range item.Fields {
		value := "x"
		for range 4 {
			value += strings.Repeat(pieces[random.IntN(len(pieces))], sizes[random.IntN(len(sizes))])
		}
		if field.IsFreeText() {
			_ = field.Set(&c, value) // text is never refused
		}
	}
	c.Type = []item.Type{"", "quiz", item.Story}[random.IntN(3)]
	c.Minutes = []float64{-1, 0, 0.25, 1e9}[random.IntN(4)]
	return c
}

func TestWhatWasFittedPassesTheCheck(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		fitted, _ := randomContent(random, 0, 1, 600, 17000).Fit()
		if _, err := fitted.Check(); err != nil {
			t.Fatal(err)
		}
	}
}

func TestALongLinkIsKeptInTheDescription(t *testing.T) {
	link := "https://example.com/" + strings.Repeat("x", item.MaxURL)
	fitted, changes := item.Content{Name: "n", URL: text.Optional(link)}.Fit()
	if string(fitted.Description) != link || fitted.URL != "" || len(changes) != 1 {
		t.Errorf("%.80v, %v", fitted, changes)
	}
}

func TestTemplatesCarryAnyContent(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		fitted, _ := randomContent(random, 0, 1, 2).Fit()
		want, _ := fitted.Check()
		if edit, err := item.ParseTemplate(item.Template(want), want); err != nil || edit != (item.Edit{}) {
			t.Fatalf("an untouched template of %+v gives %+v, %v", want, edit, err)
		}
		old := item.Content{Name: "old", Question: "old", Minutes: 3}
		edit, err := item.ParseTemplate(strings.ReplaceAll(item.Template(want), "\n", "\r\n"), old)
		if got := edit.Apply(old); err != nil || got != want {
			t.Fatalf("got %+v, %v\nwant %+v", got, err, want)
		}
	}
}

func TestBadTemplatesNameTheCause(t *testing.T) {
	for saved, cause := range map[string]string{
		"=== title ===\nx":                 `no field "title"`,
		"=== url ===\na\n=== url ===\nb":   "twice",
		"only text":                        "lost its headings",
		"=== minutes ===\nhalf an hour":    "must be a number",
		"=== type ===\nquiz":               `no type "quiz"`,
		"=== name ===\n\n=== url ===\nb\n": "name is empty",
	} {
		if _, err := item.ParseTemplate(saved, item.Content{Name: "old"}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: %v", saved, err)
		}
	}
}

func TestTwinsAreNumbered(t *testing.T) {
	var names item.Names
	var got []string
	for _, name := range []string{"Joins", "joins (3)", "JOINS", "Joins"} {
		got = append(got, names.Take(name))
	}
	if want := []string{"Joins", "joins (3)", "JOINS (2)", "Joins (4)"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
	if longest := item.Numbered(strings.Repeat("語", item.MaxName), 12); text.Len(longest) != item.MaxName {
		t.Errorf("%d characters", text.Len(longest))
	}
}

func TestClassify(t *testing.T) {
	for _, c := range []struct {
		given       item.Details
		hints       item.Hints
		want        item.Type
		wantMinutes float64
	}{
		{given: item.Details{URL: "https://leetcode.com/problems/two-sum/"}, want: item.Problem},
		{given: item.Details{URL: "https://leetcode.com/discuss/tips"}, want: item.Concept},
		{given: item.Details{URL: "https://notleetcode.com/problems/x"}, want: item.Concept},
		{hints: item.Hints{Difficulty: "Easy"}, want: item.Problem, wantMinutes: 18},
		{hints: item.Hints{Difficulty: "🟡 medium"}, want: item.Problem, wantMinutes: 28},
		{hints: item.HintsIn("Use a heap\n\nDifficulty: Hard"), want: item.Problem, wantMinutes: 37},
		{hints: item.HintsIn("Difficulty: Hard\nDuration: 1.5 h"), want: item.Problem, wantMinutes: 90},
		{hints: item.HintsIn("Time: O(n)\nLevel: 3"), want: item.Concept},
		{given: item.Details{Description: "443"}, hints: item.Hints{Flashcard: true}, want: item.Fact},
		{given: item.Details{Description: text.Optional(strings.Repeat("long ", 50))}, hints: item.Hints{Flashcard: true}, want: item.Concept},
		{given: item.Details{Type: item.Design}, hints: item.Hints{Difficulty: "Hard"}, want: item.Design},
	} {
		if got := item.Classify(item.Content{Details: c.given}, c.hints); got.Type != c.want || got.Minutes != c.wantMinutes {
			t.Errorf("%+v with %+v: got %s, %g minutes", c.given, c.hints, got.Type, got.Minutes)
		}
	}
}
