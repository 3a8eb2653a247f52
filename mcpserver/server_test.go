package mcpserver_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/mcpserver"
	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/audit"
	"github.com/coach/coach/prep/preptest"
)

// A served store has one study, topic and subtopic, each with id 1, and an audit log.
type served struct {
	*preptest.Store
	options   mcpserver.Options
	auditPath string
}

func serve(t *testing.T) served {
	s := served{Store: preptest.New(t), auditPath: filepath.Join(t.TempDir(), "audit.jsonl")}
	s.Add("Go", "Runtime", "Channels")
	s.options = mcpserver.Options{Prep: s.Service, Audit: audit.New(s.auditPath, os.Stderr)}
	return s
}

func (s served) audited(t *testing.T) (calls []audit.Call) {
	data, _ := os.ReadFile(s.auditPath)
	for line := range strings.Lines(string(data)) {
		var call audit.Call
		if err := json.Unmarshal([]byte(line), &call); err != nil {
			t.Fatal(err)
		}
		calls = append(calls, call)
	}
	return calls
}

func TestStudyLoop(t *testing.T) {
	mcptest.EachProtocol(t, func(t *testing.T, protocol string) {
		c := mcptest.Connect(t, serve(t).options, protocol, nil)
		plan := mcptest.Call[prep.StudyPlan](c, "add_study_plan",
			`{"name": "SQL", "topics": [{"name": "Indexes", "subtopics": [{"name": "Vec<T>", "description": "a<b\n\"two\""}]}]}`)
		queue := mcptest.Call[prep.Queue](c, "get_due_subtopics", `{"study_id": 2}`)
		if queue.Total != 1 || queue.Items[0].SubtopicID != plan.Topics[0].Subtopics[0].ID {
			t.Fatalf("plan %+v, queue %+v", plan, queue)
		}
		if text := mcptest.Text(c.Try("get_due_subtopics", `{"study_id": 2}`)); !strings.Contains(text,
			"items: [\n{subtopic_id: 2,subtopic_name: \"Vec<T>\",description: \"a<b\\n\\\"two\\\"\",type: \"concept\",minutes: 3,topic_id: 2,") || strings.Contains(text, "null") {
			t.Errorf("text:\n%s", text)
		}

		logged := mcptest.Call[prep.Logged](c, "log_attempt", `{"subtopic_id": 2, "score": 5, "model_notes": "fluent"}`)
		history := mcptest.Call[prep.History](c, "get_subtopic_history", `{"subtopic_id": 2}`)
		if !strings.Contains(logged.Summary, "next review: in 1 day") || history.Attempts[0].Notes != "fluent" || history.State.Mastery != 48 {
			t.Errorf("logged %+v, history %+v", logged, history)
		}
	})
}

func TestALaterChatCanRestoreWhatWasDeleted(t *testing.T) {
	options := serve(t).options
	earlier := mcptest.Connect(t, options, mcptest.Old, nil)
	for _, says := range []string{"Deleted", "deleted already"} { // as its annotation promises, a retry is harmless
		if deleted := mcptest.Call[prep.Visibility](earlier, "delete_topic", `{"id": 1}`); !deleted.Deleted || !strings.Contains(deleted.Summary, says) {
			t.Errorf("got %+v, want %q", deleted, says)
		}
	}

	later := mcptest.Connect(t, options, mcptest.New, nil)
	list := mcptest.Call[prep.List[prep.DeletedItem]](later, "list_studies", `{"deleted": true}`)
	if list.Total != 1 || list.Items[0].NodeID != (prep.NodeID{Kind: prep.KindTopic, ID: 1}) {
		t.Fatalf("deleted: %+v", list)
	}
	mcptest.Call[prep.Visibility](later, "restore_item", `{"kind": "topic", "id": 1}`)
	if queue := mcptest.Call[prep.Queue](later, "get_due_subtopics", `{}`); queue.Total == 0 {
		t.Error(queue.Summary)
	}
}

func TestArgumentsAsClientsSendThem(t *testing.T) {
	c := mcptest.Connect(t, serve(t).options, mcptest.Old, nil)
	for _, call := range [][3]string{
		{"log_attempt", `{"subtopic_id": "1", "score": "4", "model_notes": "", "question_asked": null}`, "Logged 4"},
		{"log_attempt", `{"subtopic_id": 1.0, "score": " 3 ", "model_notes": "null"}`, "Logged 3"},
		{"get_due_subtopics", `null`, "Nothing is due"},
		{"get_due_subtopics", `{"study_id": "", "limit": "null", "cursor": null}`, "Nothing is due"},
		{"create_study", `{"name": 404}`, `name: "404"`},
		{"add_study_plan", `{"name": "S", "topics": "[{\"name\": \"T\", \"subtopics\": null}]"}`, "topics_created: 1"},
	} {
		if result := c.Try(call[0], call[1]); result.IsError || !strings.Contains(mcptest.Text(result), call[2]) {
			t.Errorf("%s %s: %s", call[0], call[1], mcptest.Text(result))
		}
	}
}

func TestBadArgumentsAreRefusedAndAudited(t *testing.T) {
	s := serve(t)
	c := mcptest.Connect(t, s.options, mcptest.New, nil)
	cases := map[string]string{
		`"score": "secret"`:          `from 1 to 5, not "secret"`,
		`"score": 0`:                 "from 1 to 5, not 0",
		`"score": 6`:                 "from 1 to 5, not 6",
		`"score": 4.5`:               `from 1 to 5, not "4.5"`,
		`"score": "4 or 5"`:          "from 1 to 5",
		`"score": 1e99`:              "from 1 to 5",
		`"score": true`:              "from 1 to 5",
		`"score": null`:              "score is missing",
		`"score": 4, "secret": "hi"`: "subtopic_id, score, model_notes, question_asked",
	}
	for fields, says := range cases {
		result := c.Try("log_attempt", `{"subtopic_id": 1, "model_notes": "secret", `+fields+`}`)
		if text := mcptest.Text(result); !result.IsError || !strings.HasPrefix(text, "Error (invalid): ") || !strings.Contains(text, says) {
			t.Errorf("%s: %s", fields, text)
		}
	}
	if _, err := c.CallTool(t.Context(), &mcp.CallToolParams{Name: "secret"}); err == nil {
		t.Error("an unknown tool ran")
	}

	calls := s.audited(t)
	log, _ := os.ReadFile(s.auditPath)
	if len(calls) != len(cases)+1 || strings.Contains(string(log), "secret") || string(calls[0].Args["model_notes_chars"]) != "6" ||
		slices.ContainsFunc(calls, func(c audit.Call) bool {
			return c.Outcome != audit.Failed || c.RequestID == "" || !strings.HasPrefix(c.Detail, "invalid: ")
		}) {
		t.Errorf("audit log:\n%s", log)
	}
	if h := mcptest.Call[prep.History](c, "get_subtopic_history", `{"subtopic_id": 1}`); len(h.Attempts) != 0 {
		t.Errorf("stored %+v", h.Attempts)
	}
}

func TestReadOnlyServer(t *testing.T) {
	s := serve(t)
	s.options.ReadOnly = true
	c := mcptest.Connect(t, s.options, mcptest.New, nil)
	var names []string
	for tool, err := range c.Tools(t.Context(), nil) {
		if err != nil || !tool.Annotations.ReadOnlyHint {
			t.Fatalf("%+v, %v", tool, err)
		}
		names = append(names, tool.Name)
	}
	_, err := c.CallTool(t.Context(), &mcp.CallToolParams{Name: "create_study", Arguments: json.RawMessage(`{"name": "x"}`)})
	if err == nil || !slices.Contains(names, "get_due_subtopics") {
		t.Errorf("writing gave %v; listed %v", err, names)
	}
}

func TestPrompts(t *testing.T) {
	c := mcptest.Connect(t, serve(t).options, mcptest.Old, nil)
	for name, arguments := range map[string]map[string]string{
		"review_due_items": {"study_name": "a\nb"}, "create_study_plan": {"study_name": "a\nb"}, "review_progress": {"study_name": "a\nb"},
		"account_data_request": {"action": "a\nb"}, "mock_interview": {"role": "a\nb"},
		"prepare_for_job": {"job_description": "a\nb"}, "debrief_real_interview": {"goal_name": "a\nb"},
	} {
		prompt, err := c.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: name, Arguments: arguments})
		if err != nil || !strings.HasSuffix(prompt.Messages[0].Content.(*mcp.TextContent).Text, `: "a\nb"`) {
			t.Errorf("%s: %+v, %v", name, prompt, err)
		}
	}
	if _, err := c.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: "create_study_plan"}); err == nil {
		t.Error("a required argument was not asked for")
	}
}
