package prep_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/text"
)

func dueIDs(t *testing.T, s *preptest.Store, in prep.DueInput) (ids []int64) {
	for _, item := range ok(s.Due(t.Context(), in)).Items {
		ids = append(ids, item.SubtopicID)
	}
	return ids
}

func numbered(prefix string, n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprint(prefix, i))
	}
	return names
}

func TestCreatingAnExistingNameReturnsIt(t *testing.T) {
	s := preptest.New(t)
	studyID, topicID, ids := s.Add("Café talk", "Straße", "TCP/IP")
	study := ok(s.CreateStudy(t.Context(), prep.CreateStudyInput{Name: " CAFE\u0301\u00a0 talk"}))
	topic := ok(s.CreateTopic(t.Context(), prep.CreateTopicInput{StudyID: studyID, Name: "STRASSE"}))
	sub := ok(s.CreateSubtopic(t.Context(), prep.CreateSubtopicInput{TopicID: topicID, Name: "tcp/ip"}))
	if study.Created || topic.Created || sub.Created || study.ID != studyID || topic.ID != topicID || sub.ID != ids[0] {
		t.Errorf("got %+v, %+v and %+v; want the existing ones", study, topic, sub)
	}
	if studies := ok(s.ListStudies(t.Context(), prep.Page{})); studies.Total != 1 || studies.Items[0].Topics != 1 || studies.Items[0].Subtopics != 1 {
		t.Errorf("something was duplicated: %+v", studies)
	}
}

func TestAPlanIsAllOrNothing(t *testing.T) {
	s := preptest.New(t)
	for says, subtopics := range map[string][]item.Content{
		"Topic 1, subtopic 2: The subtopic name is empty": {{Name: "a"}, {Name: " "}},
		"501 characters; the limit is 500":                {{Name: strings.Repeat("語", 501)}},
		"the limit is 64,000":                             {{Name: "a", Description: text.Optional(strings.Repeat("x", 64001))}},
		"the limit is 2,000.":                             {{Name: "a", URL: text.Optional(strings.Repeat("x", 2001))}},
		"2,001 subtopics":                                 make([]item.Content, 2001),
	} {
		in := prep.StudyPlanInput{Name: "S", Topics: []prep.NewTopic{{Name: "T"}}}
		for _, content := range subtopics {
			in.Topics[0].Subtopics = append(in.Topics[0].Subtopics, prep.NewSubtopic{Content: content})
		}
		wantFault(t, failure(s.AddStudyPlan(t.Context(), in)), fault.Invalid, says)
	}
	if studies := ok(s.ListStudies(t.Context(), prep.Page{})); studies.Total != 0 {
		t.Errorf("a refused plan left %+v", studies)
	}
}

func TestDeleteHidesAndRestoreBringsBack(t *testing.T) {
	s := preptest.New(t)
	studyID, topicID, ids := s.Add("S", "T", "a", "b")
	s.Log(ids[0], 1)
	s.Wait(1)
	study, topic, b := prep.NodeID{Kind: prep.KindStudy, ID: studyID}, prep.NodeID{Kind: prep.KindTopic, ID: topicID}, prep.NodeID{Kind: prep.KindSubtopic, ID: ids[1]}
	for _, target := range []prep.NodeID{b, topic, study} {
		ok(s.Delete(t.Context(), target))
	}
	if q := ok(s.Due(t.Context(), prep.DueInput{})); q.Total != 0 || ok(s.ListDeleted(t.Context(), prep.ListDeletedInput{})).Total != 3 {
		t.Errorf("after deleting: %+v", q)
	}
	wantFault(t, failure(s.LogAttempt(t.Context(), prep.AttemptInput{SubtopicID: ids[0], Score: 3})), fault.NotFound, "Restore study 1")
	wantFault(t, failure(s.Restore(t.Context(), topic)), fault.Conflict, "Restore study 1")

	twin := ok(s.CreateStudy(t.Context(), prep.CreateStudyInput{Name: "s"}))
	wantFault(t, failure(s.Restore(t.Context(), study)), fault.Conflict, "is taken by study 2")
	ok(s.Delete(t.Context(), prep.NodeID{Kind: prep.KindStudy, ID: twin.ID}))

	ok(s.Restore(t.Context(), study))
	ok(s.Restore(t.Context(), topic))
	if got := dueIDs(t, s, prep.DueInput{}); !slices.Equal(got, ids[:1]) || len(historyOf(t, s, ids[0]).Attempts) != 1 {
		t.Errorf("due %v, want only %d, with its history", got, ids[0])
	}
}

func TestEditingAndMoving(t *testing.T) {
	s := preptest.New(t)
	from, _, ids := s.Add("S", "T", "a", "b")
	to, topicID, _ := s.Add("Other", "U", "B")
	s.Log(ids[0], 1)
	s.Wait(1)

	ok(s.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: ids[0], Description: new("kept"), URL: new("u")}))
	moved := ok(s.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: ids[0], Name: new("A"), URL: new(""), TopicID: topicID}))
	if want := (prep.Subtopic{ID: ids[0], TopicID: topicID, Name: "A", Description: "kept", Type: item.Concept}); !reflect.DeepEqual(moved.Subtopic, want) || !reflect.DeepEqual(historyOf(t, s, ids[0]).Subtopic.Subtopic, want) {
		t.Errorf("got %+v, want %+v", moved, want)
	}
	if a, b := ok(s.Due(t.Context(), prep.DueInput{StudyID: from})), ok(s.Due(t.Context(), prep.DueInput{StudyID: to})); a.Total != 1 || b.Reviews != 1 || b.Items[0].SubtopicID != ids[0] {
		t.Errorf("the review did not move: %+v, %+v", a, b)
	}
	wantFault(t, failure(s.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: ids[1], TopicID: topicID})), fault.Conflict, "taken")
	wantFault(t, failure(s.UpdateStudy(t.Context(), prep.UpdateStudyInput{StudyID: from, Name: new("other")})), fault.Conflict, "taken")
	wantFault(t, failure(s.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: ids[1]})), fault.Invalid, "Nothing to change")
}

func TestReviewsComeBeforeNewItems(t *testing.T) {
	s := preptest.New(t)
	_, _, fresh := s.Add("Imported", "T", numbered("new ", 500)...)
	_, _, old := s.Add("Old", "T", numbered("old ", 300)...)
	ok(prep.Write(t.Context(), s.Service, func(tx *prep.Tx) (_ prep.Logged, err error) {
		for _, id := range old[:298] {
			ok(tx.Log(prep.AttemptInput{SubtopicID: id, Score: 4}))
		}
		return tx.Log(prep.AttemptInput{SubtopicID: old[298], Score: 1, Notes: "blank"})
	}))
	s.Wait(1)
	s.Log(old[299], 1)
	s.Wait(5)

	q := ok(s.Due(t.Context(), prep.DueInput{}))
	if first := q.Items[0]; len(q.Items) != 20 || q.Total != 800 || q.Reviews != 300 || q.New != 500 ||
		first.OverdueDays != 5 || first.Reason != prep.ReasonDue || *first.LastScore != 1 || first.LastNotes != "blank" {
		t.Errorf("%d items of %d (%d + %d), first %+v", len(q.Items), q.Total, q.Reviews, q.New, first)
	}
	var got []int64
	for page := (prep.Page{Limit: new(70)}); ; {
		got = append(got, dueIDs(t, s, prep.DueInput{Page: page})...)
		if page.Cursor = ok(s.Due(t.Context(), prep.DueInput{Page: page})).NextCursor; page.Cursor == "" {
			break
		}
	}
	if want := slices.Concat(old[298:299], old[:298], old[299:], fresh); !slices.Equal(got, want) {
		t.Errorf("order %v\nwant %v", got, want)
	}
}

func TestPagingWhileReviewingSkipsNothing(t *testing.T) {
	s := preptest.New(t)
	_, _, ids := s.Add("S", "T", numbered("", 6)...)
	first := ok(s.Due(t.Context(), prep.DueInput{Limit: new(3)}))
	s.Log(ids[0], 4)
	s.Log(ids[2], 4)
	if got := dueIDs(t, s, prep.DueInput{Cursor: first.NextCursor}); !slices.Equal(got, ids[3:]) {
		t.Errorf("second page %v, want %v", got, ids[3:])
	}
	for _, cursor := range []string{"x", "p1", "p-1p6", "p1p6p", "p01p6"} {
		wantFault(t, failure(s.Due(t.Context(), prep.DueInput{Cursor: cursor})), fault.Invalid, "cursor")
	}
}

func TestReferences(t *testing.T) {
	s := preptest.New(t)
	s.Add("Web", "HTTP", "404", "TCP/IP", "1", "Caching") // ids 1 to 4
	s.Add("Systems", "CPU", "caching", "Gone")            // ids 5 and 6
	ok(s.Delete(t.Context(), prep.NodeID{Kind: prep.KindSubtopic, ID: 6}))

	for ref, want := range map[prep.Reference]int64{
		{Text: "404"}: 1, {Text: "tcp/ip"}: 2, {Text: "2"}: 2, {Text: "id:1"}: 1,
		{Text: "Caching", Study: "systems"}: 5, {Text: "Caching", Topic: "HTTP"}: 4, {Text: "gone", Deleted: true}: 6,
	} {
		ref.Kind = prep.KindSubtopic
		if got, err := s.Resolve(t.Context(), ref); got != want {
			t.Errorf("%+v is %d (%v), want %d", ref, got, err, want)
		}
	}
	for ref, want := range map[prep.Reference]struct {
		code fault.Code
		says string
	}{
		{Text: "1"}:                   {fault.Conflict, `id:3 ("Web" > "HTTP" > "1"), id:1`},
		{Text: "caching"}:             {fault.Conflict, `id:5 ("Systems" > "CPU" > "caching")`},
		{Text: "tpc/ip"}:              {fault.NotFound, `Did you mean "TCP/IP"?`},
		{Text: "Gone"}:                {fault.NotFound, "Restore subtopic 6"},
		{Text: "2", Study: "Systems"}: {fault.NotFound, `no subtopic "2"`},
	} {
		ref.Kind = prep.KindSubtopic
		wantFault(t, failure(s.Resolve(t.Context(), ref)), want.code, want.says)
	}
}

func TestAddPathTellsIdsFromNumberedNames(t *testing.T) {
	s := preptest.New(t)
	s.Add("Plan", "Intro")
	add := func(study, topic string) prep.StudyPlan {
		return ok(s.AddPath(t.Context(), prep.StudyPlanInput{Name: study, Topics: []prep.NewTopic{{Name: topic, Subtopics: []prep.NewSubtopic{{Name: "x"}}}}})).Plan
	}
	if plan := add("1", "1"); plan.Name != "Plan" || plan.Topics[0].Name != "Intro" {
		t.Errorf("ids were taken as names: %+v", plan)
	}
	add("Plan", "7") // topic id 2
	if plan := add("Plan", "2"); plan.Topics[0].Name != "2" {
		t.Errorf("week 2 went into %+v", plan.Topics[0])
	}
}

func TestSearchFindsAwkwardWords(t *testing.T) {
	s := preptest.New(t)
	_, topicID, ids := s.Add("S", "T", "C++ templates", "Go channels", "Algorithms are good", "Indexes", "Locks", "Hidden Go")
	ok(s.CreateSubtopic(t.Context(), prep.CreateSubtopicInput{TopicID: topicID, Name: "Words", Description: "naïve Café"}))
	ok(s.LogAttempt(t.Context(), prep.AttemptInput{SubtopicID: ids[3], Score: 3, Notes: "Mixed up the B-tree", Question: "数据库索引是什么"}))
	ok(s.LogAttempt(t.Context(), prep.AttemptInput{SubtopicID: ids[4], Score: 3, Notes: "undone b-tree"}))
	ok(s.UndoAttempt(t.Context(), prep.UndoInput{}))
	ok(s.LogAttempt(t.Context(), prep.AttemptInput{SubtopicID: ids[5], Score: 3, Notes: "secret"}))
	ok(s.Delete(t.Context(), prep.NodeID{Kind: prep.KindSubtopic, ID: ids[5]}))

	for query, want := range map[string]string{
		"C++": "C++ templates/name", "go": "Go channels/name", "b-tree": "Indexes/notes", "cafe": "Words/description", "索引": "Indexes/question",
		"indexes mixed": "Indexes/notes", "mixed ind": "Indexes/notes", "locks mixed": "", "secret": "", `"templates" OR %`: "",
	} {
		var got []string
		for _, hit := range ok(s.Search(t.Context(), prep.SearchInput{Query: query})).Items {
			got = append(got, hit.Name+"/"+hit.MatchedIn)
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s found %q, want %q", query, got, want)
		}
	}
}

func TestSearchShowsEachSubtopicsLatestNoteFirst(t *testing.T) {
	s := preptest.New(t)
	_, _, ids := s.Add("S", "T", "a", "b")
	for i, id := range []int64{ids[0], ids[1], ids[0]} {
		ok(s.LogAttempt(t.Context(), prep.AttemptInput{SubtopicID: id, Score: 3, Notes: fmt.Sprint("missed ", i)}))
	}
	hits := ok(s.Search(t.Context(), prep.SearchInput{Query: "missed"})).Items
	if len(hits) != 2 || hits[0].Excerpt != "missed 2" || hits[1].Excerpt != "missed 1" {
		t.Errorf("got %+v", hits)
	}
}
