package prep_test

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/text"
)

func wantFits(t *testing.T, result any) {
	t.Helper()
	if size := len(ok(json.Marshal(result))); size > prep.MaxResult {
		t.Fatalf("a %T takes %d bytes", result, size)
	}
}

// awkward returns text of up to n characters, often the most, that swells as JSON.
func awkward(rng *rand.Rand, n int) string {
	unit := []string{"x", "<", "🙂", "\x01", `"`}[rng.IntN(5)]
	return strings.Repeat(unit, []int{1, 1 + rng.IntN(n), n}[rng.IntN(3)])
}

func TestCappedResultsFitAndLoseNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 4 {
		s := preptest.New(t)
		capped := s.Capped()
		topic := prep.NewTopic{Name: awkward(rng, item.MaxName)}
		for _, name := range numbered("", 25) {
			topic.Subtopics = append(topic.Subtopics, item.Content{
				Name: name + awkward(rng, item.MaxName-2), Details: item.Details{URL: text.Optional(awkward(rng, item.MaxURL)), Description: text.Optional(awkward(rng, item.MaxText))},
			})
		}
		wantFits(t, ok(capped.AddStudyPlan(t.Context(), prep.StudyPlanInput{Name: awkward(rng, item.MaxName), Topics: []prep.NewTopic{topic}})))
		for id := range int64(12) {
			wantFits(t, ok(capped.LogAttempt(t.Context(), prep.AttemptInput{
				SubtopicID: 1 + id%3, Score: 1, Notes: awkward(rng, prep.MaxNotes), Question: awkward(rng, prep.MaxNotes),
			})))
		}
		s.Wait(1)

		queued, listed := 0, 0
		for page := (prep.Page{}); queued == 0 || page.Cursor != ""; {
			q := ok(capped.Due(t.Context(), prep.DueInput{Page: page}))
			wantFits(t, q)
			for _, item := range q.Items {
				whole := topic.Subtopics[item.SubtopicID-1].Description
				if item.Description != whole && item.DescriptionChars != len([]rune(whole)) {
					t.Fatalf("a cut description of %d characters says %d", len([]rune(whole)), item.DescriptionChars)
				}
			}
			queued, page.Cursor = queued+len(q.Items), q.NextCursor
		}
		for page := (prep.Page{}); listed == 0 || page.Cursor != ""; {
			list := ok(capped.ListSubtopics(t.Context(), prep.ListSubtopicsInput{TopicID: 1, Page: page}))
			wantFits(t, list)
			listed, page.Cursor = listed+len(list.Items), list.NextCursor
		}
		if queued != 25 || listed != 25 {
			t.Errorf("paging gave %d queued and %d listed, want 25", queued, listed)
		}

		for id := int64(1); id <= 3; id++ {
			wantFits(t, ok(capped.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: id, TopicID: 1})))
			wantWholeHistory(t, s, id)
		}
	}
}

func wantWholeHistory(t *testing.T, s *preptest.Store, id int64) {
	var description text.Optional
	notes, questions := map[int64]string{}, map[int64]text.Optional{}
	for in := (prep.HistoryInput{SubtopicID: id}); description == "" || in.Cursor != ""; {
		h := ok(s.Capped().History(t.Context(), in))
		wantFits(t, h)
		description += h.Subtopic.Description
		for _, a := range h.Attempts {
			notes[a.ID] += a.Notes
			questions[a.ID] += a.Question
		}
		in.Cursor = h.NextCursor
	}
	want := historyOf(t, s, id)
	if description != want.Subtopic.Description {
		t.Errorf("the pages hold %d bytes of a description of %d", len(description), len(want.Subtopic.Description))
	}
	for _, a := range want.Attempts {
		if notes[a.ID] != a.Notes || questions[a.ID] != a.Question {
			t.Errorf("attempt %d did not come back whole", a.ID)
		}
	}
}

func TestALongQueueStillGivesTwenty(t *testing.T) {
	s := preptest.New(t)
	topic := prep.NewTopic{Name: "T"}
	for _, name := range numbered("", 30) {
		topic.Subtopics = append(topic.Subtopics, item.Content{Name: name, Details: item.Details{Description: text.Optional(strings.Repeat("x", item.MaxText))}})
	}
	ok(s.AddStudyPlan(t.Context(), prep.StudyPlanInput{Name: "S", Topics: []prep.NewTopic{topic}}))
	if q := ok(s.Capped().Due(t.Context(), prep.DueInput{})); len(q.Items) != 20 {
		t.Errorf("%d items, want 20", len(q.Items))
	}
}
