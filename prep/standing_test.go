package prep_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/prep/preptest"
)

func TestWhatEachWordOfAStandingMeans(t *testing.T) {
	t.Parallel()
	type review struct{ score, thenWait int }
	solid, learning, weak := prep.Standing{Solid: 1}, prep.Standing{Learning: 1}, prep.Standing{Weak: 1}
	for name, c := range map[string]struct {
		reviews []review
		want    prep.Standing
	}{
		"just scored 4":                  {[]review{{4, 0}}, learning},
		"just scored 3":                  {[]review{{3, 0}}, learning},
		"one 5":                          {[]review{{5, 1}}, learning},
		"5 twice in a day":               {[]review{{5, 0}, {5, 0}}, learning},
		"passed on two days":             {[]review{{4, 1}, {4, 0}}, solid},
		"failed":                         {[]review{{4, 1}, {4, 6}, {2, 0}}, weak},
		"passed on the day of a fail":    {[]review{{1, 0}, {5, 0}}, weak},
		"passed the day after a fail":    {[]review{{1, 1}, {4, 0}}, learning},
		"one pass, three weeks ago":      {[]review{{4, 21}}, weak},
		"well known, but six years ago":  {[]review{{5, 1}, {5, 30}, {5, 200}, {5, 900}, {5, 2190 + 900}}, weak},
		"well known, and a week overdue": {[]review{{5, 1}, {5, 6}, {5, 23}}, solid},
		"well known, two months overdue": {[]review{{5, 1}, {5, 6}, {5, 76}}, weak},
	} {
		s := preptest.New(t)
		_, _, ids := s.Add("S", "T", "item")
		for _, r := range c.reviews {
			s.Log(ids[0], r.score)
			s.Wait(r.thenWait)
		}
		if p := progressOf(t, s.Service, 0); p.Standing != c.want || len(p.Weakest) != c.want.Weak {
			t.Errorf("%s: %+v, and %d listed as weak; want %+v", name, p.Standing, len(p.Weakest), c.want)
		}
	}
}

func TestRecallOnTheDayOfAnAttemptIsTomorrows(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	_, _, ids := s.Add("S", "T", "blackout", "fluent")
	blackout, fluent := *s.Log(ids[0], 1).Recall, *s.Log(ids[1], 5).Recall
	s.Wait(1)
	if tomorrow := *progressOf(t, s.Service, 0).Weakest[0].Recall; blackout != tomorrow || blackout >= 0.8 || fluent < 0.95 || fluent >= 1 {
		t.Errorf("a blackout has recall %v, and %v the next day; a fluent answer has %v", blackout, tomorrow, fluent)
	}
}

func TestPausedItemsAreCountedApart(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	_, _, ids := s.Add("S", "T", "failing", "new", "known")
	for range 3 {
		s.Log(ids[0], 1)
		s.Wait(1)
	}
	ok(s.UpdateSubtopics(t.Context(), prep.BulkInput{SubtopicIDs: ids[:2], Verb: "pause"}))
	ok(s.UpdateSubtopics(t.Context(), prep.BulkInput{SubtopicIDs: ids[2:], Verb: "known"}))
	p := progressOf(t, s.Service, 0)
	if p.Standing != (prep.Standing{Solid: 1, Paused: 2}) || p.Due+p.NewCount+len(p.Weakest)+len(p.KeepsFailing) != 0 {
		t.Errorf("%s %+v", p.Summary, p.Standing)
	}
}

func TestProgressNamesQuestionsWithoutAStory(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	_, topic, ids := s.Add("Behavioural", "T", "bare", "answered", "linked", "its story", "linked to a deleted story", "deleted story")
	s.Add("Behavioural", "Other", "a concept")
	ok(s.UpdateSubtopics(t.Context(), prep.BulkInput{TopicID: topic, Type: new(item.Story)}))
	ok(s.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: ids[1], MyAnswer: new("At my last job…")}))
	for _, i := range []int{2, 4} {
		ok(s.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: ids[i], StoryIDs: &[]int64{ids[i+1]}}))
	}
	ok(s.Delete(t.Context(), prep.NodeID{Kind: prep.KindSubtopic, ID: ids[5]}))

	p := progressOf(t, s.Service, 0)
	var named []int64
	for _, question := range p.WithoutStory {
		named = append(named, question.SubtopicID)
	}
	if !slices.Equal(named, []int64{ids[0], ids[4]}) || p.WithoutStoryTotal != 2 {
		t.Errorf("%s %+v", p.Summary, p.WithoutStory)
	}
}

func TestProgressForAGoalCoversItsRoundsAndAsksHowItWent(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	coding, graphs, inGoal := s.Add("Coding", "Graphs", "BFS", "DFS")
	_, _, outside := s.Add("Coding", "Tries", "Prefixes")
	design, _, _ := s.Add("Design", "Storage", "Blobs")
	s.Log(inGoal[0], 1)
	s.Log(outside[0], 1)
	goal := ok(s.SetGoal(t.Context(), prep.GoalInput{
		Name: "Acme", Date: new("in 3 days"), Rounds: []planner.Round{{StudyID: coding, TopicIDs: []int64{graphs}}, {StudyID: design}},
	}))

	p := ok(s.Progress(t.Context(), prep.ProgressInput{GoalID: goal.GoalID}))
	if p.Standing != (prep.Standing{Weak: 1, New: 2}) || len(p.Weakest) != 1 || !strings.HasPrefix(p.Summary, `The interview for "Acme" is in 3 days, and the plan fits.`) {
		t.Errorf("%s %+v", p.Summary, p.Weakest)
	}
	if _, err := s.For("other").Progress(t.Context(), prep.ProgressInput{GoalID: goal.GoalID}); !fault.Is(err, fault.NotFound) {
		t.Errorf("another owner's goal: %v", err)
	}
	for _, round := range progressOf(t, s.Service, coding).Goals[0].Rounds {
		if round.Standing.Total() != round.Items {
			t.Errorf("in one study's report, the round %q has %d items and the standing %+v", round.Name, round.Items, round.Standing)
		}
	}

	s.Wait(4)
	if p := progressOf(t, s.Service, 0); len(p.Goals) != 0 || len(p.Awaiting) != 1 || !strings.Contains(p.Summary, "1 day ago: how did it go?") {
		t.Error(p.Summary)
	}
	ok(s.SetGoal(t.Context(), prep.GoalInput{Name: "Acme", Outcome: new("passed")}))
	if p := progressOf(t, s.Service, 0); len(p.Awaiting) != 0 {
		t.Error(p.Summary)
	}
}

func TestTodayIsDescribedForWhatTheReportCovers(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	done, _, ids := s.Add("Done", "T", "a")
	waiting, _, _ := s.Add("Waiting", "T", "b")
	s.Log(ids[0], 4)
	for study, want := range map[int64]string{
		0:       "Today has 3 min (1 item) left, after 3 min (1 item).",
		done:    "Today is done here, after 3 min (1 item) in all studies.",
		waiting: "Today has 3 min (1 item) left here, after 3 min (1 item) in all studies.",
	} {
		if p := progressOf(t, s.Service, study); !strings.HasPrefix(p.Summary, want) {
			t.Errorf("got %q, want %q", p.Summary, want)
		}
	}
}

func TestTheWeakestAreTheLatestFailsThenTheFaded(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	_, _, ids := s.Add("S", "T", itemNames(8)...)
	s.Log(ids[0], 4)
	s.Wait(20)
	weakest := []int64{ids[0]}
	for _, id := range ids[1:] {
		s.Wait(1)
		s.Log(id, 2)
		weakest = slices.Insert(weakest, 0, id)
		var got []int64
		for _, listed := range progressOf(t, s.Service, 0).Weakest {
			got = append(got, listed.SubtopicID)
		}
		if want := weakest[:min(5, len(weakest))]; !slices.Equal(got, want) {
			t.Errorf("weakest = %v, want %v", got, want)
		}
	}
}

func TestARunOfMissesDoesNotMakeAFreshPassWeak(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	_, _, ids := s.Add("S", "T", itemNames(31)...)
	for _, score := range []int{4, 1} {
		for _, id := range ids[1:] {
			s.Log(id, score)
		}
		s.Wait(1)
	}
	fresh := s.Log(ids[0], 4)
	s.Wait(1)
	if p := progressOf(t, s.Service, 0); *fresh.Recall >= prep.FadingRecall || p.Learning != 1 {
		t.Errorf("with a recall of %v: %+v", *fresh.Recall, p.Standing)
	}
}
