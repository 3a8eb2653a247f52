package remote_test

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/access"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/interview/relay"
)

// A probe is a second user's call. $study, $topic, $subtopic, $hidden and $attempt are the
// first user's ids, and a call that names one must not find it; $mine and $myTopic are the
// caller's own. Any other call must succeed and show nothing of the first user's.
type probe struct{ tool, arguments string }

var probes = []probe{
	{"get_progress", `{}`},
	{"get_progress", `{"study_id": $study}`},
	{"show_view", `{"page": "progress", "step": "open"}`},
	{"show_view", `{"page": "progress", "step": "open", "study_id": $study}`},
	{"show_view", `{"page": "cards", "step": "open", "topic_id": $topic}`},
	{"show_view", `{"page": "cards", "step": "open", "goal_id": $goal}`},
	{"get_progress", `{"goal_id": $goal}`},
	{"get_due_subtopics", `{}`},
	{"get_due_subtopics", `{"study_id": $study}`},
	{"get_due_subtopics", `{"topic_id": $topic}`},
	{"get_due_subtopics", `{"type": "concept", "minutes": 20}`},
	{"get_due_subtopics", `{"goal_id": $goal}`},
	{"get_progress", `{"goal_id": $goal}`},
	{"show_view", `{"page": "cards", "goal_id": $goal}`},
	{"list_interviews", `{}`},
	{"get_interview", `{"session_id": $interview}`},
	{"delete_interview", `{"session_id": $interview}`},
	{"plan_mock_interview", `{}`},
	{"plan_mock_interview", `{"study_id": $study}`},
	{"plan_mock_interview", `{"goal_id": $goal}`},
	{"record_interview", `{"source": "real", "session_id": $interview, "outcome": "offer"}`},
	{"record_interview", `{"source": "real", "goal_id": $goal, "outcome": "offer"}`},
	{"record_interview", `{"source": "real", "study_id": $study, "gaps": [{"name": "Added"}]}`},
	{"record_interview", `{"source": "mock", "turns": [{"question": "Added", "subtopic_id": $subtopic, "score": 1}]}`},
	{"record_interview", `{"source": "mock", "turns": [{"question": "zebra quagga?", "score": 1}], "gaps": [{"name": "zebra quaggas"}], "habits": ["zebra quaggas"]}`},
	{"set_goal", `{"name": "Added", "date": "tomorrow", "rounds": [{"study_id": $study}]}`},
	{"log_attempt", `{"subtopic_id": $subtopic, "score": 1, "model_notes": "x"}`},
	{"undo_attempt", `{"subtopic_id": $subtopic}`},
	{"undo_attempt", `{"attempt_id": $attempt}`},
	{"undo_attempt", `{}`},
	{"get_subtopic_history", `{"subtopic_id": $subtopic}`},
	{"list_studies", `{}`},
	{"list_topics", `{"study_id": $study}`},
	{"list_subtopics", `{"topic_id": $topic}`},
	{"search_study", `{"query": "zebra"}`},
	{"export_my_data", `{}`},
	{"create_study", `{"name": "zebra quagga"}`},
	{"add_study_plan", `{"name": "zebra quagga", "topics": [{"name": "zebra quagga", "subtopics": [{"name": "Added"}]}]}`},
	{"create_topic", `{"study_id": $study, "name": "Added"}`},
	{"create_subtopic", `{"topic_id": $topic, "name": "Added"}`},
	{"update_study", `{"study_id": $study, "name": "Changed"}`},
	{"update_topic", `{"topic_id": $topic, "name": "Changed"}`},
	{"update_subtopic", `{"subtopic_id": $subtopic, "name": "Changed"}`},
	{"update_subtopic", `{"subtopic_id": $mine, "topic_id": $topic}`},
	{"update_subtopic", `{"subtopic_id": $mine, "story_ids": [$subtopic]}`},
	{"update_subtopics", `{"subtopic_ids": [$subtopic], "action": "reset"}`},
	{"update_subtopics", `{"topic_id": $topic, "action": "pause"}`},
	{"update_subtopics", `{"study_id": $study, "action": "known"}`},
	{"update_subtopics", `{"subtopic_ids": [$mine], "move_to_topic_id": $topic}`},
	{"create_subtopic", `{"topic_id": $myTopic, "name": "Added", "story_ids": [$subtopic]}`},
	{"delete_study", `{"id": $study}`},
	{"delete_topic", `{"id": $topic}`},
	{"delete_subtopic", `{"id": $subtopic}`},
	{"restore_item", `{"kind": "study", "id": $study}`},
	{"restore_item", `{"kind": "topic", "id": $topic}`},
	{"restore_item", `{"kind": "subtopic", "id": $hidden}`},
	{"update_settings", `{"timezone": "Asia/Tokyo", "day_start": 9}`},
	{"delete_my_data", phrase},
}

// localTools use the operator's cadence account.
var localTools = []string{
	"start_interview", "ask_next_question", "submit_answer",
	"get_budget", "get_tool_calls", "finish_interview", "debrief_interview",
}

// secret is in all of the first user's text. The probes spell it in lower case.
const secret = "Quagga"

func listed(t *testing.T, c *mcptest.Client) map[string]*mcp.Tool {
	t.Helper()
	list, err := c.ListTools(t.Context(), nil)
	must(t, err)
	if list.CacheScope != "private" {
		t.Errorf("a list of tools may be cached with the scope %q", list.CacheScope)
	}
	tools := map[string]*mcp.Tool{}
	for _, tool := range list.Tools {
		tools[tool.Name] = tool
	}
	return tools
}

func TestEveryToolAndIDHasAProbe(t *testing.T) {
	f := start(t, nil)
	for name, tool := range listed(t, f.connect(f.local, mcptest.New, nil)) {
		covered := func(part string) bool {
			return slices.Contains(localTools, name) ||
				slices.ContainsFunc(probes, func(p probe) bool { return p.tool == name && strings.Contains(p.arguments, part) })
		}
		if !covered("") {
			t.Errorf("add %s to probes or to localTools", name)
		}
		properties, _ := tool.InputSchema.(map[string]any)["properties"].(map[string]any)
		for property := range properties {
			if (property == "id" || strings.Contains(property, "_id")) && !covered(fmt.Sprintf("%q: $", property)) && !covered(fmt.Sprintf("%q: [$", property)) {
				t.Errorf("add a probe of %s with another user's %s", name, property)
			}
		}
	}
}

// seed gives a user a study with two subtopics of this name, one attempted and one deleted.
func seed(c *mcptest.Client, name string) prep.StudyPlan {
	plan := mcptest.Call[prep.StudyPlan](c, "add_study_plan", fmt.Sprintf(
		`{"name": %[1]q, "topics": [{"name": %[1]q, "subtopics": [{"name": %[1]q, "description": %[1]q}, {"name": "%[1]s 2"}]}]}`, name))
	subtopics := plan.Topics[0].Subtopics
	mcptest.Call[struct{}](c, "log_attempt", fmt.Sprintf(`{"subtopic_id": %d, "score": 2, "model_notes": %q}`, subtopics[0].ID, name))
	mcptest.Call[struct{}](c, "delete_subtopic", fmt.Sprintf(`{"id": %d}`, subtopics[1].ID))
	return plan
}

// seedInterview gives a user a goal on their study, and an interview for it. It returns what $goal and $interview stand for.
func seedInterview(c *mcptest.Client, study prep.StudyPlan) []string {
	goal := mcptest.Call[prep.ShownGoal](c, "set_goal", fmt.Sprintf(`{"name": "%s job", "rounds": [{"study_id": %d}]}`, study.Name, study.ID))
	recorded := mcptest.Call[interview.Recorded](c, "record_interview", fmt.Sprintf(
		`{"source": "real", "goal_id": %d, "turns": [{"question": %[2]q}], "gaps": [{"name": "%[2]s gap"}], "habits": [%[2]q]}`, goal.GoalID, study.Name))
	return []string{"$goal", fmt.Sprint(goal.GoalID), "$interview", fmt.Sprintf("%q", recorded.SessionID)}
}

// rowsOf prints every row that an owner has, in any table.
func (f *fixture) rowsOf(owner string) string {
	f.t.Helper()
	db, err := sql.Open("sqlite", f.Path)
	must(f.t, err)
	defer db.Close()
	var query, rows string
	must(f.t, db.QueryRow(`SELECT group_concat(q, ' UNION ALL ') FROM (
		SELECT format('SELECT concat_ws(''|'', %s) AS line FROM %s WHERE %s = (SELECT id FROM owners WHERE name = ?1)',
			group_concat('"' || c.name || '"'), t.name, iif(t.name = 'owners', 'id', 'owner_id')) AS q
		FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'
		GROUP BY t.name HAVING max(c.name = 'owner_id') OR t.name = 'owners')`).Scan(&query))
	must(f.t, db.QueryRow(`SELECT group_concat(line, char(10) ORDER BY line) FROM (`+query+`)`, owner).Scan(&rows))
	return rows
}

func TestASecondUserReachesNothingOfTheFirsts(t *testing.T) {
	mcptest.EachProtocol(t, func(t *testing.T, protocol string) {
		for _, first := range []string{prep.Local, "ada"} {
			f := start(t, nil)
			bob := f.connect(f.user("bob"), protocol, mcptest.Answering("accept", true, new([]string)))
			own := seed(bob, "Own")
			mine := own.Topics[0].Subtopics[0].ID
			laptop := f.connect(f.token(access.NewToken{Name: "laptop", User: first}), protocol, nil)
			theirs := seed(laptop, "Zebra "+secret)
			interviewIDs := strings.NewReplacer(seedInterview(laptop, theirs)...)
			topic := theirs.Topics[0]
			ids := strings.NewReplacer("$study", fmt.Sprint(theirs.ID), "$topic", fmt.Sprint(topic.ID),
				"$subtopic", fmt.Sprint(topic.Subtopics[0].ID), "$hidden", fmt.Sprint(topic.Subtopics[1].ID), "$mine", fmt.Sprint(mine), "$myTopic", fmt.Sprint(own.Topics[0].ID),
				"$attempt", "2") // each seed logs one
			before := f.rowsOf(first)
			contains(t, before, secret)

			for _, p := range probes {
				result := bob.Try(p.tool, ids.Replace(interviewIDs.Replace(p.arguments)))
				whole, _ := json.Marshal(result)
				foreign := strings.Contains(p.arguments, "$")
				if result.IsError != foreign || foreign && !strings.Contains(string(whole), `"not_found"`) || strings.Contains(string(whole), secret) {
					t.Errorf("%s %s against %s: %s", p.tool, p.arguments, first, whole)
				}
			}
			if after := f.rowsOf(first); after != before {
				t.Errorf("%s's rows changed from\n%s\nto\n%s", first, before, after)
			}
		}
	})
}

// lacks checks that a client can neither see a tool nor call it.
func lacks(t *testing.T, c *mcptest.Client, name, arguments string) {
	t.Helper()
	_, err := c.CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
	if listed(t, c)[name] != nil || err == nil || !strings.Contains(err.Error(), "unknown tool") {
		t.Errorf("%s is within reach (%v)", name, err)
	}
}

func TestCadenceIsTheLocalUsers(t *testing.T) {
	mcptest.EachProtocol(t, func(t *testing.T, protocol string) {
		f := start(t, nil)
		local, bob := f.connect(f.local, protocol, nil), f.connect(f.user("bob"), protocol, nil)
		started := mcptest.Call[relay.Started](local, "start_interview", `{"role_title": "`+secret+` keeper"}`)
		for _, name := range localTools {
			lacks(t, bob, name, `{"session_id": "`+started.SessionID+`", "confirm": true}`)
		}
		contains(t, mcptest.Text(local.Try("export_my_data", `{}`)), secret)
		for _, p := range []probe{{"export_my_data", `{}`}, {"get_progress", `{}`}, {"search_study", `{"query": "keeper"}`}} {
			if text := mcptest.Text(bob.Try(p.tool, p.arguments)); strings.Contains(text, secret) || strings.Contains(text, started.SessionID) {
				t.Errorf("%s shows the local user's interview: %s", p.tool, text)
			}
		}
	})
}

func TestAReadOnlyTokenCannotWrite(t *testing.T) {
	mcptest.EachProtocol(t, func(t *testing.T, protocol string) {
		f := start(t, nil)
		writer := f.connect(f.local, protocol, nil)
		interviewIDs := strings.NewReplacer(seedInterview(writer, seed(writer, secret))...)
		before := f.rowsOf(prep.Local)
		reader := f.connect(f.token(access.NewToken{Name: "tv", ReadOnly: true}), protocol, nil)
		own := strings.NewReplacer("$study", "1", "$topic", "1", "$subtopic", "1", "$hidden", "2", "$mine", "1", "$myTopic", "1", "$attempt", "1")
		tools := listed(t, writer)
		for _, p := range probes {
			if tool := tools[p.tool]; tool != nil && tool.Annotations.ReadOnlyHint {
				mcptest.Call[struct{}](reader, p.tool, own.Replace(interviewIDs.Replace(p.arguments)))
			} else {
				lacks(t, reader, p.tool, own.Replace(interviewIDs.Replace(p.arguments)))
			}
		}
		for name, tool := range tools {
			if !tool.Annotations.ReadOnlyHint {
				lacks(t, reader, name, `{}`)
			}
		}
		if f.rowsOf(prep.Local) != before {
			t.Error("a read-only token changed something")
		}
	})
}

func TestASessionIsOfNoUseToAnotherUserOrScope(t *testing.T) {
	f := start(t, nil)
	ada := f.user("ada")
	session := f.openSession(ada)
	for token, status := range map[string]int{"": http.StatusUnauthorized, f.user("bob"): http.StatusForbidden, f.local: http.StatusForbidden} {
		f.expect(status, "POST /mcp", ping, as(token), session)
		f.expect(status, "DELETE /mcp", "", as(token), session)
	}
	const write = `{"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"create_study","arguments":{"name":"Go"}}}`
	reader := f.token(access.NewToken{Name: "tv", User: "ada", ReadOnly: true})
	contains(t, f.expect(http.StatusOK, "POST /mcp", write, as(reader), session).body, "unknown tool")
	f.expect(http.StatusNoContent, "DELETE /mcp", "", as(reader), session)
	contains(t, f.expect(http.StatusOK, "POST /mcp", write, as(ada), session).body, "structuredContent")
}

func TestAnotherUsersDialogConfirmsNothing(t *testing.T) {
	f := start(t, nil)
	byHand := mcptest.Answering("accept", true, new([]string))
	byHand.MultiRoundTrip = &mcp.MultiRoundTripOptions{Disabled: true}
	ada, bob := f.connect(f.user("ada"), mcptest.New, byHand), f.connect(f.user("bob"), mcptest.New, byHand)
	seed(ada, "Ada's")
	seed(bob, "Bob's")
	bob.Try("delete_my_data", phrase)
	answer := mcp.CallToolParams{
		Name: "delete_my_data", Arguments: json.RawMessage(phrase), RequestState: ada.Try("delete_my_data", phrase).RequestState,
		InputResponses: mcp.InputResponseMap{"confirm": &mcp.ElicitResult{Action: "accept", Content: map[string]any{"confirm": true}}},
	}
	if result, err := bob.CallTool(t.Context(), &answer); err != nil || !result.IsError || studies(ada) != 1 || studies(bob) != 1 {
		t.Fatalf("bob answered ada's dialog: %v, %v", result, err)
	}
	if _, err := ada.CallTool(t.Context(), &answer); err != nil || studies(ada) != 0 || studies(bob) != 1 {
		t.Errorf("ada's own answer did not erase just her data (%v)", err)
	}
}
