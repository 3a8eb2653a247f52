package mcpserver_test

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cadence/cadencetest"
	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/prep/audit"
	"github.com/coach/coach/prep/interview/relay"
)

// A connected store is a served one that is connected to a fake cadence.
type connected struct {
	served
	fake *cadencetest.Server
}

func serveInterviews(t *testing.T) connected {
	r := connected{serve(t), cadencetest.Start(t, cadencetest.New)}
	client, err := cadence.New(r.fake.Config())
	if err != nil {
		t.Fatal(err)
	}
	r.options.Interviews = relay.New(r.Service, client)
	return r
}

// onSession returns a tool's arguments: the interview, and more fields as JSON.
func onSession(id string, more ...string) string {
	return "{" + strings.Join(append(more, fmt.Sprintf(`"session_id":%q`, id)), ",") + "}"
}

func answeredInterview(c *mcptest.Client) (id string) {
	unlikeTheLast := fmt.Sprintf(`{"role_title":"Site Reliability","focus_areas":[%q]}`, rand.Text())
	id = mcptest.Call[relay.Started](c, "start_interview", unlikeTheLast).SessionID
	mcptest.Call[relay.Question](c, "ask_next_question", onSession(id))
	mcptest.Call[relay.Answered](c, "submit_answer", onSession(id, `"answer":"My own words."`))
	return id
}

func (r connected) lastAudited(t *testing.T) audit.Call {
	calls := r.audited(t)
	return calls[len(calls)-1]
}

func (r connected) done(tool, id string) bool {
	session := r.fake.Session(id)
	return tool == "finish_interview" && session.Scorecard != nil || tool == "delete_interview" && session.ID == ""
}

func TestInterviewLoop(t *testing.T) {
	mcptest.EachProtocol(t, func(t *testing.T, protocol string) {
		r := serveInterviews(t)
		const question = "Given \"a < b\",\nwhat follows?"
		r.fake.SetScript(func(s *cadencetest.Script) { s.Questions[0] = question })
		var shown []string
		c := mcptest.Connect(t, r.options, protocol, mcptest.Answering("accept", true, &shown))
		if n := len(r.fake.Requests("")); n != 0 {
			t.Errorf("start-up made %d requests", n)
		}

		started := mcptest.Call[relay.Started](c, "start_interview", `{"role_title":"Site Reliability","focus_areas":["Paging"],"study_id":1}`)
		id := started.SessionID
		if !slices.Equal(started.FocusAreas, []string{"Paging", "Channels"}) || started.Seniority != "mid" {
			t.Errorf("started %+v", started)
		}
		if got := mcptest.Text(c.Try("ask_next_question", onSession(id))); !strings.HasPrefix(got, question+"\n") {
			t.Errorf("the text is %q", got)
		}
		if q := mcptest.Call[relay.Question](c, "ask_next_question", onSession(id)); q.Question != question || !q.Repeated {
			t.Errorf("asked again: %+v", q)
		}
		mcptest.Call[relay.Answered](c, "submit_answer", onSession(id, `"answer":"My own words."`))
		if line := r.lastAudited(t); line.RequestID != r.fake.Requests(cadencetest.Answer)[0].RequestID || string(line.Args["answer_chars"]) != "13" {
			t.Errorf("audited %+v", line)
		}
		for range 2 {
			if f := mcptest.Call[relay.Finished](c, "finish_interview", onSession(id)); *f.Scorecard.Overall != 68 || len(f.Gaps) != 2 || len(shown) != 1 {
				t.Errorf("after %d dialogs: %+v", len(shown), f)
			}
		}
		for _, tc := range [][3]string{
			{"debrief_interview", onSession(id, `"grades":[{"subtopic_id":1,"score":4,"model_notes":"Good."}]`), "Logged 1 grade"},
			{"get_due_subtopics", `{}`, "Back each claim"},
			{"list_interviews", `{"limit":5}`, id},
			{"get_interview", onSession(id), "My own words."},
			{"get_budget", onSession(id), "$0.0035 of the $0.5000"},
			{"get_tool_calls", onSession(id), "check_coverage"},
			{"search_study", `{"query":"own words"}`, id},
		} {
			result := c.Try(tc[0], tc[1])
			object, _ := json.Marshal(result.StructuredContent)
			if result.IsError || !strings.Contains(mcptest.Text(result), tc[2]) || !strings.Contains(string(object), tc[2]) {
				t.Errorf("%s lacks %q:\n%s\n%s", tc[0], tc[2], mcptest.Text(result), object)
			}
		}

		// Even a cadence that repeats the person's words puts none in the log.
		r.fake.Fail(cadencetest.Stream, cadencetest.Reply(409, `{"detail":"Closed after My own words."}`))
		refused, line := c.Try("ask_next_question", onSession(id)), r.lastAudited(t)
		if !refused.IsError || !strings.Contains(mcptest.Text(refused), line.RequestID) || line.Status != 409 || line.Outcome != audit.Failed {
			t.Errorf("%s\naudited as %+v", mcptest.Text(refused), line)
		}
		log, _ := os.ReadFile(r.auditPath)
		for _, private := range []string{"own words", "Reliability", "Paging", cadencetest.Password, "access-"} {
			if strings.Contains(string(log), private) {
				t.Errorf("the audit log holds %q", private)
			}
		}
	})
}

func TestAPersonDecidesOnFinishAndDelete(t *testing.T) {
	mcptest.EachProtocol(t, func(t *testing.T, protocol string) {
		r := serveInterviews(t)
		for tool, detail := range map[string]string{"finish_interview": "$0.0015 of $0.5000", "delete_interview": "1 question"} {
			for _, tc := range []struct {
				action  string // "" is a client without dialogs
				ticked  any
				confirm string
				goes    bool
			}{
				{"accept", true, "false", true},
				{"accept", false, "true", false},
				{"decline", nil, "true", false},
				{"cancel", nil, "true", false},
				{"", nil, "null", false},
				{"", nil, `"false"`, false},
				{"", nil, "true", true},
			} {
				var shown []string
				var options *mcp.ClientOptions
				if tc.action != "" {
					options = mcptest.Answering(tc.action, tc.ticked, &shown)
				}
				c := mcptest.Connect(t, r.options, protocol, options)
				id := answeredInterview(c)
				result := c.Try(tool, onSession(id, `"confirm":`+tc.confirm))
				if line := r.lastAudited(t); result.IsError || r.done(tool, id) != tc.goes || (line.Outcome == audit.Declined) == tc.goes {
					t.Errorf("%s, %+v: %s\naudited as %+v", tool, tc, mcptest.Text(result), line)
				}
				if tc.action == "" && !tc.goes {
					shown = []string{mcptest.Text(result)}
				}
				if told := strings.Join(shown, ""); (tc.action != "" || !tc.goes) && (!strings.Contains(told, "Site Reliability") || !strings.Contains(told, detail)) {
					t.Errorf("%s, %+v: the person was told %q", tool, tc, told)
				}
			}
		}
	})
}

func TestAnAnswerIsGoodForOneToolOnOneInterviewOnce(t *testing.T) {
	r := serveInterviews(t)
	options := mcptest.Answering("decline", nil, new([]string))
	options.MultiRoundTrip = &mcp.MultiRoundTripOptions{Disabled: true}
	c := mcptest.Connect(t, r.options, mcptest.New, options)
	one, other := answeredInterview(c), answeredInterview(c)
	accept := func(c *mcptest.Client, tool, id, state string) bool {
		_, err := c.CallTool(t.Context(), &mcp.CallToolParams{
			Name: tool, Arguments: json.RawMessage(onSession(id)), RequestState: state,
			InputResponses: mcp.InputResponseMap{"confirm": &mcp.ElicitResult{Action: "accept", Content: map[string]any{"confirm": true}}},
		})
		if err != nil {
			t.Fatal(err)
		}
		return r.done(tool, id)
	}

	state := c.Try("finish_interview", onSession(one)).RequestState
	old := mcptest.Connect(t, r.options, mcptest.Old, mcptest.Answering("decline", nil, new([]string)))
	if accept(c, "finish_interview", one, "") || accept(c, "finish_interview", one, "forged") || accept(old, "finish_interview", one, "") ||
		accept(c, "finish_interview", other, state) || accept(c, "delete_interview", one, state) {
		t.Fatal("went ahead on an answer to another dialog, or to none")
	}
	r.fake.Fail(cadencetest.Complete, cadencetest.Reply(429, `{"detail":"Too many requests."}`))
	for range 2 {
		if accept(c, "finish_interview", one, state) {
			t.Fatal("an answer worked twice")
		}
	}
	if !accept(c, "finish_interview", one, c.Try("finish_interview", onSession(one)).RequestState) {
		t.Error("the real answer was refused")
	}
}

func TestAskReportsProgressAndStopsWhenCancelled(t *testing.T) {
	mcptest.EachProtocol(t, func(t *testing.T, protocol string) {
		r := serveInterviews(t)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		c := mcptest.Connect(t, r.options, protocol, &mcp.ClientOptions{
			ProgressNotificationHandler: func(_ context.Context, req *mcp.ProgressNotificationClientRequest) {
				if req.Params.ProgressToken == "p1" && req.Params.Progress > 0 {
					cancel()
				}
			},
		})
		id := mcptest.Call[relay.Started](c, "start_interview", `{"role_title":"SRE"}`).SessionID
		r.fake.SetScript(func(s *cadencetest.Script) {
			s.TokenDelay, s.Questions[0] = 10*time.Millisecond, strings.Repeat("and ", 1000)
		})
		closed := make(chan struct{})
		r.fake.Fail(cadencetest.Stream, func(w http.ResponseWriter, req *http.Request, service http.Handler) {
			service.ServeHTTP(w, req)
			close(closed)
		})

		params := &mcp.CallToolParams{Name: "ask_next_question", Arguments: json.RawMessage(onSession(id))}
		params.SetProgressToken("p1")
		_, err := c.CallTool(ctx, params)
		if <-closed; err == nil || len(r.fake.Session(id).Turns) != 0 {
			t.Errorf("the stream ran to its end: %v", err)
		}
	})
}

func TestInterviewToolsRefuseBadInputBeforeAnyRequest(t *testing.T) {
	r := serveInterviews(t)
	c := mcptest.Connect(t, r.options, mcptest.New, nil)
	const id = "3f2b8c1e-5a47-4d09-b6e3-7c1d9a0f4e52"
	for _, tc := range [][2]string{
		{"list_interviews", `{"limit":101}`},
		{"start_interview", `{"role_title":"x"}`},
		{"start_interview", `{"role_title":"SRE","seniority":"boss"}`},
		{"submit_answer", onSession(id, `"answer":" "`)},
		{"submit_answer", onSession(id, `"answer":"`+strings.Repeat("a", 8001)+`"`)},
		{"get_interview", onSession("../../auth/me")},
		{"delete_interview", onSession("last", `"confirm":true`)},
		{"debrief_interview", onSession(id, `"grades":[{"subtopic_id":1,"score":68,"model_notes":""}]`)},
	} {
		if result := c.Try(tc[0], tc[1]); !result.IsError || !strings.Contains(mcptest.Text(result), "(invalid)") {
			t.Errorf("%s %.60s: %s", tc[0], tc[1], mcptest.Text(result))
		}
	}
	if requests := r.fake.Requests(""); len(requests) > 0 {
		t.Errorf("requests were made: %v", requests)
	}
}

func TestInterviewToolsCostLittleContext(t *testing.T) {
	r := serveInterviews(t)
	r.options.NoStudy = true
	list, err := mcptest.Connect(t, r.options, mcptest.New, nil).ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	size := 0
	for _, tool := range list.Tools {
		schema, _ := json.Marshal(tool.InputSchema)
		size += len(tool.Name) + len(tool.Description) + len(schema)
	}
	if t.Logf("%d bytes", size); len(list.Tools) != 10 || size > 5000 {
		t.Errorf("%d tools take %d bytes", len(list.Tools), size)
	}
}

func TestAnInterviewStartedTwiceIsStartedOnce(t *testing.T) {
	c := mcptest.Connect(t, serveInterviews(t).options, mcptest.New, nil)
	first := mcptest.Call[relay.Started](c, "start_interview", `{"role_title":"SRE"}`)
	if second := mcptest.Text(c.Try("start_interview", `{"role_title":"SRE"}`)); !strings.Contains(second, first.SessionID) || !strings.HasSuffix(second, "duplicate: true") {
		t.Errorf("after %s: %s", first.SessionID, second)
	}
}
