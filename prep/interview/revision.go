package interview

import (
	"slices"
	"strconv"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// Each correction of an interview is dated, and keeps the value that it replaced.
// So a merge can settle each detail by itself, and tell a conflict from a later correction.

// ItemField is the field of the detail that says which item a question is on.
// Its earlier values are not kept, since ids differ between machines.
const ItemField = "item"

// A Value is a detail of one interview as text, which is empty if the detail is not set.
type Value struct {
	Text string
	Set  func(string)
}

func textValue(p *string) Value { return Value{Text: *p, Set: func(s string) { *p = s }} }

func numberValue[N int | int64](p *N) Value {
	v := Value{Set: func(s string) {
		n, _ := strconv.ParseInt(s, 10, 64) // it is the text of another such value
		*p = N(n)
	}}
	if *p != 0 {
		v.Text = strconv.FormatInt(int64(*p), 10)
	}
	return v
}

// Details returns all that can be corrected in a mock or real interview.
// Setting the answer of a question that has none does nothing.
func Details(iv *store.Interview) map[store.Detail]Value {
	details := map[store.Detail]Value{
		{Field: "role"}:    textValue(&iv.RoleTitle),
		{Field: "outcome"}: textValue(&iv.Outcome),
	}
	if card := iv.Scorecard; card != nil {
		details[store.Detail{Field: "summary"}] = textValue(&card.Summary)
		for i := range card.Dimensions {
			d := &card.Dimensions[i]
			details[store.Detail{Of: prep.RemarkKey(d.Name), Field: "rating"}] = numberValue(&d.Score)
			details[store.Detail{Of: prep.RemarkKey(d.Name), Field: "note"}] = textValue(&d.Note)
		}
	}
	asked := map[string]int{}
	for at := range iv.Turns {
		q, answer := &iv.Turns[at], new(string)
		if q.Speaker != store.SpeakerInterviewer {
			continue
		}
		if isAnswered(iv.Turns, at) {
			answer = &iv.Turns[at+1].Content
		}
		key := text.Key(q.Content)
		of := func(field string) store.Detail { return store.Detail{Of: key, Repeat: asked[key], Field: field} }
		details[of("answer")] = textValue(answer)
		details[of("score")] = numberValue(&q.Score)
		details[of("notes")] = textValue(&q.Notes)
		details[of("key points")] = textValue(&q.KeyPoints)
		details[of(ItemField)] = numberValue(&q.SubtopicID)
		asked[key]++
	}
	return details
}

// noteRevisions records how an interview differs from the details that it had before.
func noteRevisions(iv *store.Interview, before map[store.Detail]Value, now time.Time) {
	revisedAt := store.RevisedAt(iv.Revisions)
	var revisions []store.Revision
	for detail, value := range Details(iv) {
		old, existed := before[detail]
		if !existed || old.Text == value.Text {
			continue
		}
		revision := store.Revision{Detail: detail, ReplacedAt: now}
		if detail.Field != ItemField {
			revision.Was = old.Text
		}
		if !now.After(revisedAt[detail]) { // a correction outranks the one before it, whatever the clock says
			revision.ReplacedAt = revisedAt[detail].Add(time.Second)
		}
		revisions = append(revisions, revision)
	}
	iv.Revisions = store.JoinRevisions(iv.Revisions, revisions)
}

// conflicts returns the values that lost to another machine's.
func conflicts(iv store.Interview) []store.Revision {
	return slices.DeleteFunc(slices.Clone(iv.Revisions), func(r store.Revision) bool { return !r.Conflict })
}
