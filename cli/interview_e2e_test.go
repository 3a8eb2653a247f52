package cli_test

import (
	"crypto/rand"
	"fmt"
	"os"
	"strings"
	"testing"
	"uuid"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cli/clitest"
	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/interview/relay"
)

// TestAgainstRealCadence sits a whole interview through the built binary, on
// the cadence at COACH_E2E_CADENCE_URL. It registers an account of its own there.
func TestAgainstRealCadence(t *testing.T) {
	url := os.Getenv("COACH_E2E_CADENCE_URL")
	if url == "" {
		t.Skip("COACH_E2E_CADENCE_URL is not set")
	}
	email, password := "coach-"+strings.ToLower(rand.Text())+"@example.com", rand.Text()
	direct, err := cadence.New(cadence.Config{URL: url, Email: email, Password: func() (string, error) { return password, nil }})
	if err == nil {
		err = direct.Register(t.Context(), "coach test")
	}
	if err != nil {
		t.Fatal(err)
	}
	health, err := direct.Health(t.Context())
	if err != nil {
		t.Fatal(err)
	}

	mcptest.EachProtocol(t, func(t *testing.T, protocol string) {
		u := clitest.New(t)
		u.Env = append(u.Env, "CADENCE_API_URL="+url, "CADENCE_EMAIL="+email, "CADENCE_PASSWORD="+password)
		u.Run("prep", "add", "Backend", "Databases", "MVCC")
		var dialogs []string
		c := mcptest.Over(t, &mcp.CommandTransport{Command: u.Command("serve")}, protocol, mcptest.Answering("accept", true, &dialogs))
		refused := func(tool, arguments, status string) {
			t.Helper()
			result := c.Try(tool, arguments)
			if t.Log(mcptest.Text(result)); !result.IsError || !strings.Contains(mcptest.Text(result), status) {
				t.Errorf("%s: want %s", tool, status)
			}
		}

		id := mcptest.Call[relay.Started](c, "start_interview", `{"role_title":"Backend Engineer","seniority":"senior","study_id":1}`).SessionID
		ref := fmt.Sprintf(`{"session_id":%q}`, id)
		var want []string
		for n := 1; n <= cadence.Questions; n++ {
			q := mcptest.Call[relay.Question](c, "ask_next_question", ref)
			if again := mcptest.Call[relay.Question](c, "ask_next_question", ref); q.Repeated || q.Number != n || !again.Repeated || again.Question != q.Question {
				t.Fatalf("question %d: %+v, then %+v", n, q, again)
			}
			answer := fmt.Sprintf("Answer %d.\nCafé, 数据库.", n)
			for range 2 {
				mcptest.Call[relay.Answered](c, "submit_answer", fmt.Sprintf(`{"session_id":%q,"answer":%q}`, id, answer))
			}
			want = append(want, q.Question, answer)
		}

		finished := mcptest.Call[relay.Finished](c, "finish_interview", ref)
		t.Log(finished.Summary)
		if finished.Scripted != health.IsScripted() || finished.Scripted && len(finished.Gaps) > 0 {
			t.Errorf("the interviewer is %s, and finishing gave %+v", health.Interviewer, finished)
		}
		filed := mcptest.Call[interview.Debriefed](c, "debrief_interview", ref).Gaps
		if len(finished.Scorecard.Dimensions) == 0 || len(filed) != len(finished.Scorecard.Gaps) {
			t.Errorf("finished: %+v", finished)
		}
		stored, err := direct.Session(t.Context(), id)
		if err != nil || len(stored.Turns) != len(want) {
			t.Fatalf("cadence holds %d turns: %v", len(stored.Turns), err)
		}
		for i, turn := range stored.Turns {
			if turn.Content != want[i] {
				t.Errorf("turn %d is %q, want %q", i, turn.Content, want[i])
			}
		}
		mcptest.Call[relay.Finished](c, "finish_interview", ref)
		t.Log(mcptest.Call[relay.Budget](c, "get_budget", ref).Summary, mcptest.Call[relay.ToolCalls](c, "get_tool_calls", ref).Summary)
		if list := mcptest.Call[interview.Listing](c, "list_interviews", `{}`); list.Total != 1 || list.Items[0].Status != cadence.Completed {
			t.Errorf("listed %+v", list)
		}
		refused("ask_next_question", ref, "HTTP 409")
		refused("get_interview", fmt.Sprintf(`{"session_id":%q}`, uuid.NewV4().String()), "HTTP 404")

		mcptest.Call[interview.Deleted](c, "delete_interview", ref)
		refused("get_interview", ref, "HTTP 404")
		if t.Log(dialogs); len(dialogs) != 2 {
			t.Errorf("%d dialogs, want one to finish and one to delete", len(dialogs))
		}
	})
}
