package cli_test

import (
	"strings"
	"testing"

	"github.com/coach/coach/cli/clitest"
	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/prep"
)

func TestGoalsAreSharedByCommandsAndTools(t *testing.T) {
	t.Parallel()
	u := clitest.New(t)
	u.Setenv("COACH_NOW", "2027-01-04T12:00:00Z")
	u.Run("prep", "add", "Coding", "Graphs", "Islands", "--type", "problem")
	u.Run("prep", "add", "Coding", "Trees", "Depth", "--type", "problem")
	u.Run("prep", "add", "Coding", "Heaps", "Top k", "--type", "problem")
	u.Run("prep", "add", "TCP/IP", "Basics", "Handshake")
	u.Run("prep", "settings", "--weekday-minutes", "30", "--days-off", "saturday,Jan 6")

	if r := u.Try("Go and SQL", "prep", "goal", "Acme", "--on", "Jan 8", "--job", "-", "--round", "Coding/Graphs,Trees", "TCP/IP"); !strings.Contains(r.Stdout, "The plan fits") {
		t.Fatalf("%+v", r)
	}
	if got, want := u.Run("prep", "goal"), "Acme\t2027-01-08\tCoding (Graphs, Trees), TCP/IP\tfits\n"; got != want {
		t.Errorf("the list is %q, want %q", got, want)
	}
	if q := clitest.JSON[prep.Queue](u, "prep", "due", "--goal", "acme", "--topic", "Trees"); q.Total != 1 || q.Items[0].Name != "Depth" {
		t.Errorf("%+v", q)
	}
	for want, args := range map[string][]string{
		"give its --round": {"Birch", "--on", "tomorrow"},
		`no topic "Tries"`: {"Birch", "--round", "Coding/Tries"},
		"cannot be read":   {"Acme", "--job", "missing.txt"},
		"There is no goal": {"Birch", "--outcome", "offer"},
	} {
		if r := u.Try("", append([]string{"prep", "goal"}, args...)...); r.Code != 1 || !strings.Contains(r.Stderr, want) {
			t.Errorf("%v: %+v", args, r)
		}
	}

	c := assistant(t, u, mcptest.New)
	goal := mcptest.Call[prep.ShownGoal](c, "set_goal", `{"name": "Acme", "role": "Staff, platform", "rounds": [{"study_id": 1, "topic_ids": [3]}]}`)
	if goal.JobDescription != "Go and SQL" || goal.Rounds[0].Name != "Coding (Heaps)" || goal.Rounds[0].NeededMinutes != 9 {
		t.Errorf("%+v", goal)
	}
	if settings := mcptest.Call[prep.Settings](c, "update_settings", `{"days_off": ["sunday"]}`); *settings.WeekendMinutes != 30 || len(settings.DaysOff) != 1 {
		t.Errorf("%+v", settings)
	}
	if ics := u.Run("prep", "export", "--format", "ics"); !strings.Contains(ics, `DESCRIPTION:Role: Staff\, platform\nRound: Coding (Heaps)`) {
		t.Errorf("the calendar is\n%s", ics)
	}
}
