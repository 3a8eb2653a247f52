package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/coach/coach/cli/clitest"
	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/interview"
)

const typedInterview = `Goal: Acme

Q: How does Raft elect a leader?
A: My quokka answer.
Score: 2
Notes: Terms and votes.

Q: How do readers avoid writers?
Item: mvcc
Score: 4

Habits:
- Rambles
`

func withGoal(t *testing.T) *clitest.User {
	t.Parallel()
	u := clitest.New(t)
	u.Run("prep", "add", "Backend", "Databases", "MVCC", "WAL")
	u.Run("prep", "goal", "Acme", "--on", "today", "--round", "Backend")
	return u
}

func says(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("%q does not say %q", got, want)
		}
	}
}

func TestARealInterviewIsRecordedShownAndErased(t *testing.T) {
	u := withGoal(t)
	file := filepath.Join(t.TempDir(), "acme.md")
	record := func(typed string) string {
		if err := os.WriteFile(file, []byte(typed), 0o600); err != nil {
			t.Fatal(err)
		}
		return u.Run("prep", "record", file)
	}
	says(t, record(typedInterview), "2 questions", "Logged 2 grades", "1 missed question")
	says(t, record(strings.Replace(typedInterview, "Score: 4", "Score: 3", 1)), "0 added, 1 corrected", "Corrected 1 grade")
	says(t, u.Try("Outcome: offer", "prep", "record", "--id", "last").Stdout, `"Acme" is now: offer`)
	if first := clitest.JSON[prep.Queue](u, "prep", "due").Items[0]; !strings.Contains(first.Name, "Raft") {
		t.Errorf("the queue begins with %q", first.Name)
	}

	if listed := u.Run("prep", "interviews"); strings.Count(listed, "\n") != 1 || !strings.Contains(listed, "\treal\tAcme\toffer\t50\t") {
		t.Errorf("listed %q", listed)
	}
	says(t, u.Run("prep", "interviews", "last"), "My quokka answer.", "Scored 2/5\n  Terms and votes.", "Habits\n  - Rambles")
	says(t, u.Run("prep", "export", "--format", "csv", "--table", "attempts"), "My quokka answer.")
	says(t, u.Try("", "prep", "interviews", "rm", "last").Stderr, "add --yes")
	u.Run("prep", "interviews", "rm", "last", "--yes")
	wantInNoFile(t, u, "quokka")
	says(t, record(typedInterview), "Recorded the")
}

func TestWhatWasTypedInTheEditorSurvivesAMistake(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the editor is a shell command")
	}
	u := withGoal(t)
	u.Setenv("TMPDIR", u.Home)
	u.Setenv("EDITOR", "true")
	says(t, u.Try("", "prep", "record").Stderr, "Nothing was filled in")

	u.Setenv("EDITOR", `printf 'Q: A long memory\nScore: 7\n' >>`)
	failed := u.Try("", "prep", "record")
	says(t, failed.Stderr, `has the score "7"`)
	path := regexp.MustCompile(`\S+\.md`).FindString(failed.Stderr)
	kept, err := os.ReadFile(path)
	if err != nil || failed.Code != 1 || u.Run("prep", "interviews") != "" {
		t.Fatalf("%+v: %v", failed, err)
	}
	says(t, u.Try(strings.Replace(string(kept), "7", "1", 1), "prep", "record", "-").Stdout, "1 question")
}

func TestAMockInterviewIsTwoCallsWithoutCadence(t *testing.T) {
	u := withGoal(t)
	mcptest.EachProtocol(t, func(t *testing.T, protocol string) {
		c := assistant(t, u, protocol)
		plan := mcptest.Call[interview.Mock](c, "plan_mock_interview", `{}`)
		says(t, plan.Summary, "2 questions", "record_interview")
		arguments := fmt.Sprintf(`{"source":"mock","goal_id":%d,"turns":[{"question":"Well?","answer":"A quokka.","subtopic_id":%d,"score":3}]}`,
			plan.GoalID, plan.Questions[0].SubtopicID)
		ref := fmt.Sprintf(`{"session_id":%q`, mcptest.Call[interview.Recorded](c, "record_interview", arguments).SessionID)
		says(t, mcptest.Text(c.Try("record_interview", arguments)), "duplicate: true")
		if list := mcptest.Call[interview.Listing](c, "list_interviews", `{}`); list.Total != 1 {
			t.Errorf("listed %+v", list)
		}
		says(t, mcptest.Text(c.Try("get_interview", ref+"}")), "A quokka.")
		says(t, mcptest.Text(c.Try("delete_interview", ref+"}")), "Nothing was done yet")
		mcptest.Call[interview.Deleted](c, "delete_interview", ref+`,"confirm":true}`)
		wantInNoFile(t, u, "quokka")
	})
}
