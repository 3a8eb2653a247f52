package mcpserver_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/starter"
	"github.com/coach/coach/prep/transfer"
)

func TestAStarterAndOwnTopicsGoInOneStudy(t *testing.T) {
	c := mcptest.Connect(t, serve(t).options, mcptest.New, nil)
	const arguments = `{"starter": "behavioural", "name": "Ward", "topics": [{"name": "Triage", "type": "fact", "subtopics": [{"name": "Sepsis six"}]}]}`
	plan := mcptest.Call[prep.StudyPlan](c, "add_study_plan", arguments)
	study := mcptest.Call[prep.List[prep.ListedStudy]](c, "list_studies", `{}`).Items[1]
	if !plan.Created || study.Name != "Ward" || study.Subtopics != plan.SubtopicsCreated || study.Topics != len(plan.Topics) || study.Subtopics < 20 {
		t.Fatalf("plan %+v\nstudy %+v", plan, study)
	}
	if text := mcptest.Text(c.Try("add_study_plan", arguments)); strings.Contains(text, "Sepsis") || !strings.Contains(text, "subtopics_created: 0") {
		t.Errorf("again: %s", text)
	}
	if text := mcptest.Text(c.Try("add_study_plan", `{"starter": "cooking"}`)); !strings.Contains(text, "no starter plan") {
		t.Errorf("an unknown starter: %s", text)
	}
}

func TestTheToolNamesEveryStarter(t *testing.T) {
	_, tools := everyTool(t)
	for _, tool := range tools {
		schema, _ := json.Marshal(tool.InputSchema)
		for _, name := range starter.Names() {
			if tool.Name == "add_study_plan" && !strings.Contains(string(schema), name) {
				t.Errorf("%s is not offered", name)
			}
		}
	}
}

func TestAnEmptyStoreSaysWhatToOffer(t *testing.T) {
	s := serve(t)
	s.options.Prep = s.For("newcomer")
	c := mcptest.Connect(t, s.options, mcptest.New, nil)
	for _, tool := range []string{"list_studies", "get_due_subtopics", "get_progress"} {
		if text := mcptest.Text(c.Try(tool, `{}`)); !strings.Contains(text, "job description") || !strings.Contains(text, "add_study_plan") {
			t.Errorf("%s: %s", tool, text)
		}
	}
}

func TestPromptsListOnlyTheCallersStudiesAndOpenGoals(t *testing.T) {
	s := serve(t)
	c := mcptest.Connect(t, s.options, mcptest.New, nil)
	mcptest.Call[struct{}](c, "set_goal", `{"name":"Acme","date":"in 3 days","rounds":[{"study_id":1}]}`)
	mcptest.Call[struct{}](c, "set_goal", `{"name":"Globex","rounds":[{"study_id":1}]}`)
	mcptest.Call[struct{}](c, "set_goal", `{"name":"Globex","outcome":"rejected"}`)
	for owner, want := range map[string]string{
		prep.Local: "I have 1 study.\n" + `study_id 1: "Go", 1 item` + "\nI have 1 goal with no outcome yet.\n" + `goal_id 1: "Acme", in 3 days`,
		"guest":    "I have 0 studies.\nI have 0 goals with no outcome yet.",
	} {
		s.options.Owner = func(mcp.Request) string { return owner }
		for _, name := range []string{"prepare_for_job", "mock_interview", "debrief_real_interview"} {
			got, err := mcptest.Connect(t, s.options, mcptest.New, nil).GetPrompt(t.Context(), &mcp.GetPromptParams{Name: name})
			if err != nil || !strings.HasSuffix(got.Messages[0].Content.(*mcp.TextContent).Text, want) {
				t.Errorf("%s for %s: %v, %+v", name, owner, err, got)
			}
		}
	}
}

func TestAGoalLoadsItsStartersAndGivesTheFirstQuestion(t *testing.T) {
	c := mcptest.Connect(t, serve(t).options, mcptest.New, nil)
	goal := mcptest.Call[transfer.StartedGoal](c, "set_goal",
		`{"name": "Acme", "date": "in 9 days", "rounds": [{"study_id": 1}], "starters": ["behavioural"], "weekday_minutes": 30}`)
	queue := mcptest.Call[prep.Queue](c, "get_due_subtopics", `{}`)
	if len(goal.Rounds) != 2 || goal.First == nil || goal.First.SubtopicID != queue.Items[0].SubtopicID || *queue.Day.Budget != 30 {
		t.Fatalf("goal %+v\nqueue %+v", goal, queue)
	}

	goal = mcptest.Call[transfer.StartedGoal](c, "set_goal", `{"name": "Acme", "starters": ["backend", "behavioural"]}`)
	if len(goal.Rounds) != 3 || goal.First != nil {
		t.Errorf("with one more starter: %+v", goal)
	}
	mcptest.Call[prep.UpdatedStudy](c, "update_study", `{"study_id": 2, "name": "My stories"}`)
	goal = mcptest.Call[transfer.StartedGoal](c, "set_goal", `{"name": "Birch", "starters": ["behavioural"]}`)
	if len(goal.Rounds) != 1 || goal.Rounds[0].Name != "My stories" || goal.First == nil {
		t.Errorf("a second goal does not share the starter: %+v", goal)
	}

	refused := c.Try("set_goal", `{"name": "Cedar", "date": "someday", "starters": ["coding"], "weekday_minutes": 90}`)
	studies := mcptest.Call[prep.List[prep.ListedStudy]](c, "list_studies", `{}`)
	settings := mcptest.Call[prep.Settings](c, "update_settings", `{}`)
	if !refused.IsError || studies.Total != 3 || *settings.WeekdayMinutes != 30 {
		t.Errorf("a refused goal left %d studies and %d minutes", studies.Total, *settings.WeekdayMinutes)
	}
}
