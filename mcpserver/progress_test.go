package mcpserver_test

import (
	"strings"
	"testing"

	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/prep"
)

func TestAGoalSetByToolShowsInProgress(t *testing.T) {
	mcptest.EachProtocol(t, func(t *testing.T, protocol string) {
		c := mcptest.Connect(t, serve(t).options, protocol, nil)
		mcptest.Call[prep.UpdatedStudy](c, "update_study", `{"study_id": 1, "interview_date": "2027-01-25", "daily_reviews": 5}`)
		mcptest.Call[prep.UpdatedStudy](c, "update_study", `{"study_id": 1, "name": "Golang", "interview_date": null}`)
		if p := mcptest.Call[prep.Progress](c, "get_progress", `{}`); len(p.Goals) != 1 || p.Goals[0].DaysLeft != 21 || p.Goals[0].DailyReviews != 5 {
			t.Errorf("plans = %+v", p.Goals)
		}
		if text := mcptest.Text(c.Try("get_progress", `{"study_id": 1}`)); !strings.Contains(text, "in 21 days") || !strings.Contains(text, "Runtime") {
			t.Errorf("text = %s", text)
		}
		if cleared := mcptest.Call[prep.UpdatedStudy](c, "update_study", `{"study_id": 1, "interview_date": ""}`); cleared.InterviewDate != nil {
			t.Errorf("the date is still %s", cleared.InterviewDate)
		}
	})
}

func TestProgressSaysNothingTwiceAndHidesNoStudy(t *testing.T) {
	c := mcptest.Connect(t, serve(t).options, mcptest.New, nil)
	if p := mcptest.Call[prep.Progress](c, "get_progress", `{}`); len(p.Forecast) > 1 || p.Studies != nil {
		t.Errorf("with one item: %+v", p)
	}
	c.Try("set_goal", `{"name": "Acme", "date": "in 3 days", "starters": ["coding", "backend", "behavioural", "algorithms"]}`)
	p := mcptest.Call[prep.Progress](c, "get_progress", `{}`)
	if len(p.Studies) != 5 || !strings.Contains(p.Summary, "does not fit") || strings.Contains(p.Summary, p.Goals[0].Outlook) {
		t.Errorf("studies %+v, summary %q", p.Studies, p.Summary)
	}
}
