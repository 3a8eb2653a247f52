package interview

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// ReuseWording is the step after a result that lists similar wordings.
const ReuseWording fault.Step = "Some new wordings resemble existing ones. Where both mean the same, record again with this session id " +
	"and the existing wording (for a question, only its text and that item's id), which takes the new one's place. What you leave out is kept."

// Similar is an existing item, gap or habit that a new one may only repeat in other words.
type Similar struct {
	New        string `json:"new"`
	Existing   string `json:"existing"`
	SubtopicID int64  `json:"subtopic_id,omitempty"` // of the existing one, unless it is a habit
}

// Wordings are alike from this [similarity] on. It is low, since a wrong
// suggestion costs a glance and a missed one splits a count in two.
const (
	alike       = 0.4
	mostSimilar = 3
)

// A wording is a name with the set of its three-letter pieces, which serve in
// any language and survive a change of word order or ending.
type wording struct {
	name     string
	id       int64
	trigrams [][3]rune // sorted
}

func newWording(name string, id int64) wording {
	w := wording{name: name, id: id}
	isBreak := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) }
	for word := range strings.FieldsFuncSeq(text.Key(name), isBreak) {
		letters := []rune(" " + word + " ")
		for i := range len(letters) - 2 {
			w.trigrams = append(w.trigrams, [3]rune(letters[i:]))
		}
	}
	slices.SortFunc(w.trigrams, compareTrigrams)
	w.trigrams = slices.Compact(w.trigrams)
	return w
}

func compareTrigrams(a, b [3]rune) int { return slices.Compare(a[:], b[:]) }

// similarity is the share of their pieces that two wordings have in common, from 0 to 1.
func similarity(a, b wording) float64 {
	shared := 0
	for _, trigram := range a.trigrams {
		if _, found := slices.BinarySearchFunc(b.trigrams, trigram, compareTrigrams); found {
			shared++
		}
	}
	return 2 * float64(shared) / float64(max(1, len(a.trigrams)+len(b.trigrams)))
}

func areAlike(a, b string) bool { return similarity(newWording(a, 0), newWording(b, 0)) >= alike }

// suggest adds to the result the existing wordings that are most like a new one.
func (r *recording) suggest(name string, existing []wording) {
	w := newWording(name, 0)
	var near []wording
	for _, other := range existing {
		if similarity(w, other) >= alike {
			near = append(near, other)
		}
	}
	slices.SortStableFunc(near, func(a, b wording) int { return cmp.Compare(similarity(w, b), similarity(w, a)) })
	for _, other := range near[:min(mostSimilar, len(near))] {
		r.out.Similar = append(r.out.Similar, Similar{New: text.Cut(name, shownName), Existing: other.name, SubtopicID: other.id})
	}
}

// findSimilarItems suggests items for a question that is about to become one.
func (r *recording) findSimilarItems(name string) error {
	if r.itemNames == nil {
		r.itemNames = []wording{}
		err := r.tx.Store.EachNode(prep.KindSubtopic, false, func(n store.Node) {
			if n.Live() {
				r.itemNames = append(r.itemNames, newWording(n.Name, n.ID))
			}
		})
		if err != nil {
			return err
		}
	}
	r.suggest(name, r.itemNames)
	return nil
}
