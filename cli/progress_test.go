package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coach/coach/cadence/cadencetest"
	"github.com/coach/coach/cli/clitest"
	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/prep"
)

func TestGoalShapesTheQueueUntilCleared(t *testing.T) {
	u := clitest.New(t)
	u.Setenv("COACH_NOW", "2027-01-04T12:00:00Z")
	u.Run("prep", "add", "Backend", "SQL", "a", "b", "c", "d", "e")
	if out := u.Run("prep", "goal", "Backend", "--on", "in 2 days", "--per-day", "2"); !strings.Contains(out, "3 a day would fit") {
		t.Errorf("goal printed %q", out)
	}
	for args, want := range map[string]string{"--on=03/04": "ambiguous", "--on=": "--clear", "--per-day=-1": "from 1 to"} {
		if r := u.Try("", "prep", "goal", "Backend", args); r.Code == 0 || !strings.Contains(r.Stderr, want) {
			t.Errorf("%s: %+v", args, r)
		}
	}
	if shown := clitest.JSON[prep.UpdatedStudy](u, "prep", "goal", "Backend"); shown.Goal.DaysLeft != 2 || clitest.JSON[prep.Queue](u, "prep", "due").Total != 2 {
		t.Errorf("goal = %+v", shown.Goal)
	}
	u.Run("prep", "goal", "Backend", "--clear")
	if q := clitest.JSON[prep.Queue](u, "prep", "due"); q.Total != 2 {
		t.Errorf("the count does not hold without a date: %s", q.Summary)
	}
	u.Run("prep", "goal", "Backend", "--per-day", "0")
	if q := clitest.JSON[prep.Queue](u, "prep", "due"); q.Total != 5 {
		t.Errorf("with neither: %s", q.Summary)
	}
}

func TestStatsDrawsAndWritesAPage(t *testing.T) {
	u := clitest.New(t)
	if out := u.Run("prep", "stats"); !strings.Contains(out, "coach prep add") {
		t.Errorf("an empty store printed %q", out)
	}
	u.Run("prep", "add", "Backend", "SQL", "Joins")
	u.Run("prep", "log", "Joins", "2", "--notes", "Forgot outer joins")
	if out := u.Run("prep", "stats", "Backend"); !strings.Contains(out, "Forgot outer joins") || strings.Contains(out, "\x1b") {
		t.Errorf("stats printed %q", out)
	}
	for range 2 {
		u.Run("prep", "stats", "--html", "page.html")
	}
	if page, err := os.ReadFile(filepath.Join(u.Home, "page.html")); err != nil || !strings.Contains(string(page), "Forgot outer joins") {
		t.Errorf("the page lacks the notes: %v", err)
	}
	for _, path := range []string{u.DB(), "missing/page.html"} {
		if r := u.Try("", "prep", "stats", "--html", path); r.Code != 1 {
			t.Errorf("--html %s: %+v", path, r)
		}
	}
	u.Run("prep", "add", "Other", "Go", "Channels")
	u.Run("prep", "goal", "Acme", "--on", "in 5 days", "--round", "Other")
	if out := u.Run("prep", "stats", "--goal", "acme"); !strings.Contains(out, "in 5 days") || strings.Contains(out, "Joins") {
		t.Errorf("stats --goal printed %q", out)
	}
	if p := clitest.JSON[prep.Progress](u, "prep", "stats"); p.Weak != 1 || p.Streak != 1 {
		t.Errorf("progress = %s", p.Summary)
	}
}

func TestReportsShowOnlyTheConnectedAccountsInterviews(t *testing.T) {
	u, _, _ := interviewee(t)
	for _, c := range []struct {
		email string
		want  int
	}{{cadencetest.Email, 1}, {"other@example.com", 0}} {
		u.Setenv("CADENCE_EMAIL", c.email)
		command := clitest.JSON[prep.Progress](u, "prep", "stats")
		tool := mcptest.Call[prep.Progress](assistant(t, u, mcptest.New, "--toolsets=prep"), "get_progress", "{}")
		hits := clitest.JSON[prep.List[prep.Hit]](u, "prep", "search", "engineer")
		if len(command.Unfinished) != c.want || len(tool.Unfinished) != c.want || hits.Total != c.want {
			t.Errorf("%s sees %+v, %+v and %+v", c.email, command.Unfinished, tool.Unfinished, hits.Items)
		}
	}
}
