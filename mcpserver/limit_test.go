package mcpserver_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cadence/cadencetest"
	"github.com/coach/coach/mcpserver"
	"github.com/coach/coach/mcpserver/limit"
	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/text"
)

// fitting calls a tool whose result must be within the limit in both renderings.
func fitting[T any](t testing.TB, c *mcptest.Client, tool string, input any) (out T) {
	t.Helper()
	arguments, _ := json.Marshal(input)
	result := c.Try(tool, string(arguments))
	object, _ := json.Marshal(result.StructuredContent)
	if err := json.Unmarshal(object, &out); err != nil || result.IsError || max(len(object), len(mcptest.Text(result))) > limit.Max {
		t.Fatalf("%s: %v; %d bytes: %.200s", tool, err, len(object), mcptest.Text(result))
	}
	return out
}

// swelling returns text of up to n characters, often the most, that grows as JSON.
func swelling(rng *rand.Rand, n int) string {
	unit := []string{"x", "<", "🙂", "\x01", `"`}[rng.IntN(5)]
	return strings.Repeat(unit, []int{1, 1 + rng.IntN(n), n}[rng.IntN(3)])
}

// addItems stores a study with one topic, and connects to it.
func addItems(t testing.TB, n int, content func(i int) item.Content) (*preptest.Store, *mcptest.Client) {
	s := preptest.New(t)
	_, topic, _ := s.Add("S", "T")
	c := mcptest.Connect(t, mcpserver.Options{Prep: s.Service}, mcptest.New, nil)
	for i := range n {
		fitting[any](t, c, "create_subtopic", struct {
			TopicID int64 `json:"topic_id"`
			item.Content
		}{topic, content(i)})
	}
	return s, c
}

func TestResultsFitAndLoseNothing(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(7, 8))
	var descriptions []string
	s, c := addItems(t, 25, func(i int) item.Content {
		descriptions = append(descriptions, swelling(rng, item.MaxText))
		return item.Content{
			Name: fmt.Sprint(i, swelling(rng, item.MaxName-2)),
			URL:  text.Optional(swelling(rng, item.MaxURL)), Description: text.Optional(descriptions[i]),
		}
	})
	for id := range int64(12) {
		fitting[any](t, c, "log_attempt", prep.AttemptInput{
			SubtopicID: 1 + id%3, Score: 1, Notes: swelling(rng, prep.MaxNotes), Question: swelling(rng, prep.MaxNotes),
		})
	}
	s.Wait(1)

	type listed struct {
		ID          int    `json:"id"`
		SubtopicID  int    `json:"subtopic_id"`
		Description string `json:"description"`
		Chars       int    `json:"description_chars"`
	}
	for tool, arguments := range map[string]map[string]any{"get_due_subtopics": {}, "list_subtopics": {"topic_id": 1}} {
		seen := map[int]bool{}
		for arguments["cursor"] != "" {
			page := fitting[prep.List[listed]](t, c, tool, arguments)
			for _, got := range page.Items {
				id := got.ID + got.SubtopicID
				if whole := descriptions[id-1]; seen[id] || got.Description != whole && got.Chars != text.Len(whole) {
					t.Fatalf("%s: item %d is repeated, or its %d characters are said to be %d", tool, id, text.Len(whole), got.Chars)
				}
				seen[id] = true
			}
			arguments["cursor"] = page.NextCursor
		}
		if len(seen) != 25 {
			t.Errorf("paging %s gave %d items, want 25", tool, len(seen))
		}
	}

	fitting[any](t, c, "get_progress", nil)
	for id := int64(1); id <= 3; id++ {
		fitting[any](t, c, "update_subtopic", map[string]int64{"subtopic_id": id, "topic_id": 1})
		wantWholeHistory(t, s, c, id)
	}
}

func wantWholeHistory(t *testing.T, s *preptest.Store, c *mcptest.Client, id int64) {
	var description text.Optional
	notes, questions := map[int64]string{}, map[int64]string{}
	for in := (prep.HistoryInput{SubtopicID: id}); description == "" || in.Cursor != ""; {
		h := fitting[prep.History](t, c, "get_subtopic_history", in)
		description += h.Subtopic.Description
		for _, a := range h.Attempts {
			notes[a.ID] += a.Notes
			questions[a.ID] += string(a.Question)
		}
		in.Cursor = h.NextCursor
	}
	want, err := s.History(t.Context(), prep.HistoryInput{SubtopicID: id})
	if err != nil || description != want.Subtopic.Description {
		t.Errorf("the pages hold %d bytes of a description of %d; %v", len(description), len(want.Subtopic.Description), err)
	}
	for _, a := range want.Attempts {
		if notes[a.ID] != a.Notes || questions[a.ID] != string(a.Question) {
			t.Errorf("attempt %d did not come back whole", a.ID)
		}
	}
}

func longest(i int) item.Content {
	return item.Content{Name: fmt.Sprint(i), Description: text.Optional(strings.Repeat("x", item.MaxText))}
}

func TestALongQueueStillGivesTwenty(t *testing.T) {
	t.Parallel()
	_, c := addItems(t, 30, longest)
	if q := fitting[prep.Queue](t, c, "get_due_subtopics", nil); len(q.Items) != 20 {
		t.Errorf("%d items, want 20", len(q.Items))
	}
}

func TestAListGivesFiftyUnlessAsked(t *testing.T) {
	t.Parallel()
	_, c := addItems(t, 60, func(i int) item.Content { return item.Content{Name: fmt.Sprint(i)} })
	for arguments, want := range map[string]int{`{"topic_id": 1}`: 50, `{"topic_id": 1, "limit": 9999}`: 60} {
		if page := mcptest.Call[prep.List[any]](c, "list_subtopics", arguments); len(page.Items) != want || page.HasMore() != (want < 60) {
			t.Errorf("%s gave %d items and the cursor %q", arguments, len(page.Items), page.NextCursor)
		}
	}
}

func TestProgressAndAPlanFitAtTheirWorst(t *testing.T) {
	t.Parallel()
	s, c := addItems(t, 0, nil)
	long := func(i int) string { return fmt.Sprint(i, strings.Repeat("<", item.MaxName-5)) }
	for i := range 40 {
		study, _, ids := s.Add(long(i), long(i), long(i))
		fitting[any](t, c, "update_study", map[string]any{"study_id": study, "interview_date": "2027-02-20"})
		fitting[any](t, c, "log_attempt", prep.AttemptInput{SubtopicID: ids[0], Score: 1, Notes: strings.Repeat("<", prep.MaxNotes)})
	}
	if p := fitting[prep.Progress](t, c, "get_progress", nil); p.TopicsTotal != 40 || p.Total() != 40 || len(p.Weakest) == 0 {
		t.Errorf("%d topics: %s", p.TopicsTotal, p.Summary)
	}

	var subtopics []map[string]string
	for i := range prep.MaxPlan {
		subtopics = append(subtopics, map[string]string{"name": fmt.Sprint("Question ", i)})
	}
	plan := fitting[prep.StudyPlan](t, c, "add_study_plan", map[string]any{"name": "Big", "topics": []any{map[string]any{"name": "T", "subtopics": subtopics}}})
	if plan.SubtopicsCreated != prep.MaxPlan || !strings.Contains(plan.Summary, "of 2,000 subtopics fit") {
		t.Error(plan.Summary)
	}
}

func TestLongTranscriptComesWholeOverPages(t *testing.T) {
	t.Parallel()
	r := serveInterviews(t)
	r.fake.SetScript(func(script *cadencetest.Script) {
		script.Questions[1] = strings.Repeat("Why? ", 4000)
		script.Scorecard.Strengths = []string{strings.Repeat("<", 40_000)}
	})
	c := mcptest.Connect(t, r.options, mcptest.New, nil)
	id := fitting[interview.Ref](t, c, "start_interview", map[string]string{"role_title": "SRE"}).SessionID
	for _, unit := range []string{"🙂", "<", "a"} {
		fitting[any](t, c, "ask_next_question", map[string]string{"session_id": id})
		fitting[any](t, c, "submit_answer", map[string]string{"session_id": id, "answer": strings.Repeat(unit, cadence.MaxAnswer)})
	}
	fitting[any](t, c, "finish_interview", map[string]any{"session_id": id, "confirm": true})

	type transcript struct {
		prep.Paging
		Turns []struct {
			Index            int
			Speaker, Content string
			Chars            int `json:"content_chars"`
		}
	}
	joined := map[int]string{}
	arguments := map[string]string{"session_id": id}
	for len(joined) == 0 || arguments["cursor"] != "" {
		page := fitting[transcript](t, c, "get_interview", arguments)
		for _, turn := range page.Turns {
			joined[turn.Index] += turn.Content
			if turn.Speaker == cadence.Interviewer && turn.Chars != 0 {
				t.Error("a question was cut")
			}
		}
		arguments["cursor"] = page.NextCursor
	}
	for _, turn := range r.fake.Session(id).Turns {
		if joined[turn.Index] != turn.Content {
			t.Errorf("turn %d has %d bytes over the pages, want %d", turn.Index, len(joined[turn.Index]), len(turn.Content))
		}
	}
}

func BenchmarkLongHistory(b *testing.B) {
	s, _ := addItems(b, 1, longest)
	for b.Loop() {
		history, err := s.History(b.Context(), prep.HistoryInput{SubtopicID: 1})
		if err != nil {
			b.Fatal(err)
		}
		if _, whole, err := limit.Encode(limit.Continued{Result: history, List: "attempts", Texts: []string{"description"}}); whole || err != nil {
			b.Fatal(whole, err)
		}
	}
}
