package mcpserver_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/starter"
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

func TestPreparingForAJobKnowsOnlyTheCallersStudies(t *testing.T) {
	s := serve(t)
	for owner, want := range map[string]string{prep.Local: `I have 1 study.` + "\n" + `study_id 1: "Go", 1 item`, "guest": "I have 0 studies."} {
		s.options.Owner = func(mcp.Request) string { return owner }
		got, err := mcptest.Connect(t, s.options, mcptest.New, nil).GetPrompt(t.Context(), &mcp.GetPromptParams{Name: "prepare_for_job"})
		if err != nil || !strings.HasSuffix(got.Messages[0].Content.(*mcp.TextContent).Text, want) {
			t.Errorf("for %s: %v, %+v", owner, err, got)
		}
	}
}
