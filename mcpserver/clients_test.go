package mcpserver_test

import (
	"encoding/json"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/prep"
)

// These tests do what real clients have been seen to do.

func attemptCount(c *mcptest.Client) int {
	return mcptest.Call[prep.History](c, "get_subtopic_history", `{"subtopic_id": 1}`).Trend.AttemptCount
}

func TestGeminisOwnArgumentIsIgnored(t *testing.T) {
	c := mcptest.Connect(t, serve(t).options, mcptest.Old, nil)
	mcptest.Call[prep.Logged](c, "log_attempt", `{"subtopic_id": 1, "score": 4, "wait_for_previous": true}`)
	if n := attemptCount(c); n != 1 {
		t.Errorf("%d attempts", n)
	}
	if result := c.Try("log_attempt", `{"subtopic_id": 1, "score": 4, "wait_for_next": true}`); !result.IsError {
		t.Error("another unknown argument was accepted")
	}
}

func TestFilledInBlanksEraseNothing(t *testing.T) {
	c := mcptest.Connect(t, serve(t).options, mcptest.New, nil)
	mcptest.Call[prep.UpdatedSubtopic](c, "update_subtopic", `{"subtopic_id": 1, "description": "kept", "url": "https://go.dev", "type": "design", "minutes": 9, "paused": true}`)
	mcptest.Call[prep.UpdatedStudy](c, "update_study", `{"study_id": 1, "interview_date": "2027-02-01"}`)

	const blanks = `"question": "", "description": "", "url": " ", "type": "", "minutes": 0, "my_answer": "", "story_ids": [], "paused": false, "topic_id": 0`
	sub := mcptest.Call[prep.UpdatedSubtopic](c, "update_subtopic", `{"subtopic_id": 1, "name": "Select", `+blanks+`}`)
	if sub.Name != "Select" || sub.Description != "kept" || sub.URL == "" || sub.Type != "design" || sub.Minutes != 9 || !sub.Paused ||
		!strings.Contains(sub.Summary, "Ignored as blank: question, description, url,") {
		t.Errorf("after a rename: %+v", sub)
	}
	if text := mcptest.Text(c.Try("update_subtopic", `{"subtopic_id": 1, `+blanks+`}`)); !strings.Contains(text, "Nothing to change") || !strings.Contains(text, "only optional argument") {
		t.Errorf("with nothing but blanks: %s", text)
	}
	study := mcptest.Call[prep.UpdatedStudy](c, "update_study", `{"study_id": 1, "name": "Golang", "interview_date": "", "daily_reviews": 0}`)
	if study.Name != "Golang" || study.InterviewDate == nil || !strings.Contains(study.Summary, "interview_date") {
		t.Errorf("after a rename: %+v", study)
	}
	if list := mcptest.Call[prep.List[prep.Topic]](c, "list_topics", `{"study_id": 1, "limit": 0, "cursor": ""}`); len(list.Items) != 1 {
		t.Errorf("listed %+v", list)
	}

	sub = mcptest.Call[prep.UpdatedSubtopic](c, "update_subtopic", `{"subtopic_id": 1, "description": "", "url": null, "wait_for_previous": false}`)
	if sub.Description != "" || sub.URL == "" || !strings.HasSuffix(sub.Summary, "Cleared: description.") {
		t.Errorf("after one blank: %+v", sub)
	}
}

type maybeDuplicate struct {
	AttemptID int64 `json:"attempt_id"`
	Duplicate bool  `json:"duplicate"`
}

func TestACallSentTwiceCountsOnce(t *testing.T) {
	s := serve(t)
	c := mcptest.Connect(t, s.options, mcptest.New, nil)
	log := func() maybeDuplicate {
		return mcptest.Call[maybeDuplicate](c, "log_attempt", `{"subtopic_id": 1, "score": 4, "model_notes": "Missed closing"}`)
	}

	var together sync.WaitGroup
	for range 8 {
		together.Go(func() { log() })
	}
	together.Wait()
	again := mcptest.Call[maybeDuplicate](c, "log_attempt", `{"model_notes":"Missed closing","score":4,"subtopic_id":1,"wait_for_previous":true}`)
	if n := attemptCount(c); n != 1 || again != (maybeDuplicate{1, true}) {
		t.Fatalf("%d attempts, and then %+v", n, again)
	}

	for range 2 {
		mcptest.Call[prep.Undone](c, "undo_attempt", `{"attempt_id": 1}`)
	}
	if afterUndo := log(); afterUndo != (maybeDuplicate{2, false}) {
		t.Errorf("after an undo: %+v", afterUndo)
	}
	s.SetNow(s.Now().Add(11 * time.Second))
	if later := log(); later != (maybeDuplicate{3, false}) {
		t.Errorf("eleven seconds later: %+v", later)
	}
	for range 2 {
		mcptest.Call[prep.Logged](c, "log_attempt", `{"subtopic_id": 1, "score": 4}`)
	}
	if n := attemptCount(c); n != 4 {
		t.Errorf("%d attempts after two without notes", n)
	}
}

func TestADeclinedDialogMayBeTheClientsDoing(t *testing.T) {
	var shown []string
	c := mcptest.Connect(t, serve(t).options, mcptest.Old, mcptest.Answering("decline", nil, &shown))
	text := mcptest.Text(c.Try("delete_my_data", `{"confirmation": "`+prep.WipePhrase+`"}`))
	if !strings.Contains(text, "the client may have") || !strings.Contains(text, "coach prep wipe") {
		t.Errorf("got %s", text)
	}
}

func TestACancelledRequestGetsNoReply(t *testing.T) {
	s := serve(t)
	const meta = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`
	input := `{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"log_attempt","arguments":{"subtopic_id":1,"score":4},` + meta + "}}\n" +
		`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":7}}` + "\n" +
		`{"jsonrpc":"2.0","id":8,"method":"tools/call","params":{"name":"list_studies",` + meta + "}}\n"

	// The write lock is held throughout, so the call is still waiting when it is cancelled.
	out, err := prep.Write(t.Context(), s.Service, func(*prep.Tx) (string, error) { return piped(t, s.options, input), nil })
	if err != nil || strings.Contains(out, `"id":7`) || !strings.Contains(out, `"id":8,"result"`) {
		t.Errorf("%v:\n%s", err, out)
	}
}

func TestResultsHaveInterviewPrepMCPsFields(t *testing.T) {
	c := mcptest.Connect(t, serve(t).options, mcptest.Old, nil)
	const subtopic = "id topic_id name description mastery_level ease_factor interval_days next_review_date last_reviewed_at consecutive_correct"
	for _, call := range []struct{ tool, arguments, within, fields string }{
		{"create_study", `{"name": "SQL"}`, "", "id name created_at"},
		{"create_topic", `{"study_id": 2, "name": "Joins"}`, "", "id study_id name order_index"},
		{"create_subtopic", `{"topic_id": 2, "name": "Outer"}`, "", subtopic},
		{"update_subtopic", `{"subtopic_id": 2, "name": "Inner"}`, "", subtopic},
		{"get_subtopic_history", `{"subtopic_id": 2}`, "subtopic", subtopic},
		{"delete_my_data", `{"confirmation": "` + prep.WipePhrase + `"}`, "deleted_counts", "studies topics subtopics attempts subtopic_state"},
	} {
		object := mcptest.Call[map[string]json.RawMessage](c, call.tool, call.arguments)
		if call.within != "" {
			inner := object[call.within]
			clear(object)
			if err := json.Unmarshal(inner, &object); err != nil {
				t.Fatal(err)
			}
		}
		for field := range strings.FieldsSeq(call.fields) {
			if object[field] == nil {
				t.Errorf("%s lacks %s", call.tool, field)
			}
		}
	}
}
