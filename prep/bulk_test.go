package prep_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/preptest"
)

func verb(v prep.Verb) prep.BulkChange { return prep.BulkChange{Verb: v} }

func TestPausedItemsLeaveOnlyTheQueue(t *testing.T) {
	s := preptest.New(t)
	studyID, graphs, ids := s.Add("Coding", "Graphs", "Islands", "Clone")
	_, _, others := s.Add("Coding", "Trees", "Depth")
	s.Log(ids[0], 2)
	s.Wait(1)
	whole := dueIDs(t, s, prep.DueInput{})

	if got := ok(s.UpdateSubtopics(t.Context(), prep.BulkInput{TopicID: graphs, BulkChange: verb(prep.VerbPause)})); got.Count != 2 {
		t.Errorf("got %+v", got)
	}
	if due := dueIDs(t, s, prep.DueInput{}); !slices.Equal(due, others) {
		t.Errorf("due: %v", due)
	}
	study := ok(s.ListStudies(t.Context(), prep.Page{})).Items[0]
	listed := ok(s.ListSubtopics(t.Context(), prep.ListSubtopicsInput{TopicID: graphs}))
	found := ok(s.Search(t.Context(), prep.SearchInput{Query: "islands"}))
	if study.Subtopics != 3 || study.Due != 0 || study.New != 1 || listed.Total != 2 || !listed.Items[0].Paused || found.Total != 1 {
		t.Errorf("%+v\n%+v\n%+v", study, listed, found)
	}

	ok(s.UpdateSubtopics(t.Context(), prep.BulkInput{StudyID: studyID, BulkChange: verb(prep.VerbResume)}))
	if due := dueIDs(t, s, prep.DueInput{}); !slices.Equal(due, whole) {
		t.Errorf("due: %v, want %v", due, whole)
	}
}

func TestKnownInventsNoAttemptAndResetLosesNone(t *testing.T) {
	s := preptest.New(t)
	_, _, ids := s.Add("Coding", "Arrays", "Two Sum")
	ok(s.UpdateSubtopics(t.Context(), prep.BulkInput{SubtopicIDs: ids, BulkChange: verb(prep.VerbKnown)}))
	s.Wait(29)
	if due, h := dueIDs(t, s, prep.DueInput{}), historyOf(t, s, ids[0]); len(due) != 0 || len(h.Attempts) != 0 {
		t.Errorf("due %v, history %+v", due, h)
	}
	s.Wait(1)
	if due := dueIDs(t, s, prep.DueInput{}); !slices.Equal(due, ids) {
		t.Errorf("after a month, due: %v", due)
	}

	s.Log(ids[0], 5)
	ok(s.UpdateSubtopics(t.Context(), prep.BulkInput{SubtopicIDs: ids, BulkChange: verb(prep.VerbReset)}))
	if queue, h := ok(s.Due(t.Context(), prep.DueInput{})), historyOf(t, s, ids[0]); queue.New != 1 || len(h.Attempts) != 1 {
		t.Errorf("queue %+v, history %+v", queue, h)
	}
	if logged := s.Log(ids[0], 5); logged.Interval != 1 || logged.Practice {
		t.Errorf("the first attempt after a reset: %+v", logged)
	}
}

func TestABulkChangeIsAllOrNothing(t *testing.T) {
	s := preptest.New(t)
	_, from, ids := s.Add("Coding", "Loose", "Islands", "Clone")
	_, to, _ := s.Add("Coding", "Graphs", "clone")
	change := prep.BulkChange{MoveTo: to, Type: new(item.Problem), Minutes: new(30.0)}

	wantFault(t, failure(s.UpdateSubtopics(t.Context(), prep.BulkInput{TopicID: from, BulkChange: change})), fault.Conflict, "is taken")
	wantFault(t, failure(s.UpdateSubtopics(t.Context(), prep.BulkInput{SubtopicIDs: []int64{ids[0], 99}, BulkChange: change})), fault.NotFound, "id 99")
	wantFault(t, failure(s.UpdateSubtopics(t.Context(), prep.BulkInput{SubtopicIDs: ids, TopicID: from, BulkChange: change})), fault.Invalid, "one way")
	wantFault(t, failure(s.UpdateSubtopics(t.Context(), prep.BulkInput{TopicID: from, BulkChange: verb("bury")})), fault.Invalid, `no action "bury"`)
	wantFault(t, failure(s.For("guest").UpdateSubtopics(t.Context(), prep.BulkInput{TopicID: from, BulkChange: verb(prep.VerbReset)})), fault.NotFound, "no topic")
	if sub := historyOf(t, s, ids[0]).Subtopic; sub.TopicID != from || sub.Type != item.Concept {
		t.Fatalf("a refused change left %+v", sub)
	}

	ok(s.UpdateSubtopics(t.Context(), prep.BulkInput{SubtopicIDs: ids[:1], BulkChange: change}))
	if sub := historyOf(t, s, ids[0]).Subtopic; sub.TopicID != to || sub.Type != item.Problem || sub.Minutes != 30 {
		t.Errorf("got %+v", sub)
	}
}

func TestAQuestionPointsOnlyToItsOwnersLiveStories(t *testing.T) {
	s := preptest.New(t)
	_, _, ids := s.Add("Behavioural", "All", "A conflict?", "The migration", "The outage")
	link := func(stories ...int64) error {
		return failure(s.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: ids[0], StoryIDs: &stories}))
	}
	wantFault(t, link(ids[1]), fault.Invalid, "not a story")
	ok(s.UpdateSubtopics(t.Context(), prep.BulkInput{SubtopicIDs: ids, Type: new(item.Story)}))
	wantFault(t, link(ids[0]), fault.Invalid, "its own story")
	foreign := ok(s.For("guest").AddStudyPlan(t.Context(), prep.StudyPlanInput{Name: "G", Topics: []prep.NewTopic{
		{Name: "T", Type: item.Story, Subtopics: []prep.NewSubtopic{{Name: "Theirs"}}},
	}}))
	wantFault(t, link(foreign.Topics[0].Subtopics[0].ID), fault.NotFound, "no subtopic")

	ok(true, link(ids[2], ids[1], ids[2]))
	ok(s.Delete(t.Context(), prep.NodeID{Kind: prep.KindSubtopic, ID: ids[2]}))
	if got := historyOf(t, s, ids[0]).Subtopic.StoryIDs; !slices.Equal(got, ids[1:2]) {
		t.Errorf("stories: %v", got)
	}
}

func TestAPlanUpdatesOnlyWhatItGivesAndHistoryKeepsTheOldText(t *testing.T) {
	s := preptest.New(t)
	plan := func(update bool, details item.Details) prep.StudyPlan {
		return ok(s.AddStudyPlan(t.Context(), prep.StudyPlanInput{Name: "S", Update: update, Topics: []prep.NewTopic{
			{Name: "T", Type: item.Design, Subtopics: []prep.NewSubtopic{{Name: "Feed", Details: details}}},
		}}))
	}
	id := plan(false, item.Details{Description: "first", MyAnswer: "mine"}).Topics[0].Subtopics[0].ID
	ok(s.LogAttempt(t.Context(), prep.AttemptInput{SubtopicID: id, Score: 3, Answer: "Fan out on write", Minutes: 41}))
	plan(false, item.Details{Description: "ignored"})
	if got := plan(true, item.Details{Description: "second"}); got.SubtopicsUpdated != 1 || !strings.Contains(got.Summary, "updated 1") {
		t.Errorf("got %+v", got)
	}

	h := historyOf(t, s, id)
	if want := (item.Details{Description: "second", MyAnswer: "mine", Type: item.Design}); h.Subtopic.Details != want {
		t.Errorf("got %+v", h.Subtopic.Details)
	}
	if len(h.Earlier) != 1 || h.Earlier[0].Text != "first" || h.Attempts[0].Answer != "Fan out on write" || h.Attempts[0].Minutes != 41 {
		t.Errorf("earlier %+v, attempts %+v", h.Earlier, h.Attempts)
	}
}
