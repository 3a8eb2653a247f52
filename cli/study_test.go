package cli_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/coach/coach/cli/clitest"
	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/prep"
)

func assistant(t *testing.T, u *clitest.User, protocol string, flags ...string) *mcptest.Client {
	return mcptest.Over(t, &mcp.CommandTransport{Command: u.Command(append([]string{"serve"}, flags...)...)}, protocol, nil)
}

// A step is a command line, split at "|", and what it must print.
type step struct {
	line   string
	code   int
	stdout string // all of it, or with a leading "~" part of it
	stderr string // part of it
}

func play(t *testing.T, u *clitest.User, steps []step) {
	t.Helper()
	for _, s := range steps {
		r := u.Try("", strings.Split(s.line, "|")...)
		part, partial := strings.CutPrefix(s.stdout, "~")
		if r.Code != s.code || !strings.Contains(r.Stderr, s.stderr) || partial && !strings.Contains(r.Stdout, part) || !partial && r.Stdout != s.stdout {
			t.Errorf("coach %s\n got %d %q %q\nwant %d %q %q", s.line, r.Code, r.Stdout, r.Stderr, s.code, s.stdout, s.stderr)
		}
	}
}

func TestStudyCommands(t *testing.T) {
	u := clitest.New(t)
	u.Setenv("COACH_NOW", "2027-01-04T12:00:00Z")
	play(t, u, []step{
		{"__complete|prep|due|", 0, ":4\n", ""},
		{"prep|due", 0, "", "coach prep add"},
		{"prep|ls", 0, "", "coach prep add"},
		{"prep|add|Web|HTTP|404|TCP/IP", 0, "~1 topic and 2 subtopics", ""},
		{"prep|add|web|http|Caching \x1b[2J|--description|the answer", 0, "~Created subtopic", ""},
		{"prep|due", 0, "1\t404\tHTTP\tWeb\t2027-01-04\t\t\n2\tTCP/IP\tHTTP\tWeb\t2027-01-04\t\t\n3\tCaching \ufffd[2J\tHTTP\tWeb\t2027-01-04\t\t\n", ""},
		{"prep|due|Web|--limit|1", 0, "1\t404\tHTTP\tWeb\t2027-01-04\t\t\n", "3 due"},
		{"prep|log|404|5|--notes|Knew it\u009b", 0, "~next review: in 1 day", ""},
		{"prep|history|404|--json", 0, `~"model_notes": "Knew it\u009b"`, ""},
		{"prep|search|knew", 0, "~404", ""},
		{"prep|log|tcp/ip|2", 0, "~Logged 2", ""},
		{"prep|undo", 0, `~Undid the 2 logged for "TCP/IP"`, ""},
		{"prep|edit|subtopic|3|--name|Caching", 0, "~Updated", ""},
		{"prep|edit|topic|HTTP|--name|Protocols", 0, "~Renamed", ""},
		{"prep|rm|subtopic|caching", 0, "~Deleted", ""},
		{"prep|rm|subtopic|2", 0, "~Deleted", ""},
		{"prep|due", 0, "", "Nothing is due; the next review is in 1 day (2027-01-05).\n"},
		{"prep|ls|--deleted", 0, "~3\tsubtopic\tCaching\t", ""},
		{"prep|restore|subtopic|caching", 0, "~Restored", ""},
		{"prep|restore|subtopic|caching", 1, "", "is not deleted"},
		{"prep|ls", 0, "1\tWeb\t1\t2\t0\t1\t\n", ""},
		{"prep|ls|Web|Protocols", 0, "1\t404\t2027-01-05\t48\t0.9829\n3\tCaching\t2027-01-04\t0\t\n", ""},
		{"__complete|prep|due|w", 0, "Web\n:4\n", ""},
		{"__complete|prep|restore|subtopic|", 0, "TCP/IP\n:4\n", ""},

		{"prep|log|404|4.5", 1, "", "from 1 to 5"},
		{"prep|log|Cashing|4", 1, "", `Did you mean "Caching"?`},
		{"prep|history|99|--json", 1, "", `"code": "not_found"`},
		{"prep|log|404", 2, "", "Usage: coach prep log SUBTOPIC SCORE"},
		{"prep|deu", 2, "", `did you mean "due"?`},
		{"prep|due|--all|--limit|3", 2, "", "give --limit or --all, not both\nUsage:"},
		{"prep|log|404", 2, "", "missing SCORE"},
		{"prep|log|B-tree|indexes|4", 2, "", "put quotes around"},
		{"prep|settings|UTC", 2, "", `unexpected argument "UTC"`},
		{"prep|log|--json", 2, "", `"message": "Wrong usage: missing SUBTOPIC and SCORE."`},
		{"prep|import|x|--format|pdf", 2, "", `"pdf"`},
		{"due", 2, "", `did you mean "prep due"?`},
		{"prep|delete", 2, "", `did you mean "rm"?`},
		{"prep|--help", 0, "~Study:\n  review ", ""},
		{"prep|rm|card|1", 2, "", "not study, topic or subtopic"},
		{"prep|edit|study|Web|--url|x", 2, "", "only --name"},
		{"prep|wipe", 1, "", "--yes"},
		{"prep|wipe|--yes", 0, "~Erased 1 study", ""},
		{"--version", 0, "~coach", ""},
	})
}

func TestAddSaysWhatElseItMade(t *testing.T) {
	play(t, clitest.New(t), []step{
		{"prep|add|Web|HTTP|a|b", 0, "Added 1 topic and 2 subtopics to the new study \"Web\" (id 1).\n", ""},
		{"prep|add|Web|HTPP|c", 0, "Created subtopic \"c\" (id 3) in the new topic \"HTPP\" of the study \"Web\".\n", ""},
		{"prep|add|Wbe|DNS", 0, "Created topic \"DNS\" (id 3) in the new study \"Wbe\".\n", ""},
	})
}

func TestMovingPrefersTheSubtopicsOwnStudy(t *testing.T) {
	play(t, clitest.New(t), []step{
		{"prep|add|Go|Basics", 0, "~", ""},
		{"prep|add|Rust|Basics", 0, "~", ""},
		{"prep|add|Rust|Traits|Ownership", 0, "~", ""},
		{"prep|add|Zig|Types|Comptime", 0, "~", ""},
		{"prep|edit|subtopic|Ownership|--move-to|Basics", 0, "~", ""},
		{"prep|ls|Rust|Basics", 0, "~Ownership", ""},
		{"prep|edit|subtopic|Comptime|--move-to|Basics", 1, "", "Give one as id:1.\n"},
		{"prep|rm|topic|Types", 0, "~", ""},
		{"prep|restore|subtopic|Comptime", 1, "", `is in the deleted topic "Types". Restore topic 4`},
	})
}

func TestToolsAndCommandsAgreeOnTheDay(t *testing.T) {
	u := clitest.New(t)
	u.Setenv("COACH_NOW", "2027-11-06T12:00:00-07:00")
	u.Run("prep", "settings", "--timezone", "America/Los_Angeles")
	u.Run("prep", "add", "S", "T", "x")
	u.Run("prep", "log", "x", "5")
	for at, want := range map[string]int{"2027-11-07T03:59:59-08:00": 0, "2027-11-07T04:00:00-08:00": 1} { // the night that the clocks go back
		u.Setenv("COACH_NOW", at)
		tool := mcptest.Call[prep.Queue](assistant(t, u, mcptest.New), "get_due_subtopics", "{}")
		if command := clitest.JSON[prep.Queue](u, "prep", "due"); tool.Total != want || command.Total != want {
			t.Errorf("at %s: the tool says %d, the command %d, want %d", at, tool.Total, command.Total, want)
		}
	}
}

func TestConcurrentProcessesLoseNoAttempt(t *testing.T) {
	u := clitest.New(t)
	u.Run("prep", "add", "S", "T", "x")
	const each = 30
	var group sync.WaitGroup
	for score, protocol := range map[int]string{3: mcptest.Old, 4: mcptest.New} {
		c := assistant(t, u, protocol)
		group.Go(func() {
			for range each {
				mcptest.Call[prep.Logged](c, "log_attempt", fmt.Sprintf(`{"subtopic_id": 1, "score": %d, "model_notes": ""}`, score))
			}
		})
	}
	for range each {
		u.Run("prep", "log", "x", "5")
	}
	group.Wait()
	h := clitest.JSON[prep.History](u, "prep", "history", "x")
	if len(h.Attempts) != 3*each || h.Trend.AttemptCount != 3*each || *h.Trend.AverageScore != 4 || h.State.Streak != 1 {
		t.Errorf("%d attempts, trend %+v, state %+v", len(h.Attempts), h.Trend, h.State)
	}
}

func TestEightProcessesCreateTheDatabaseTogether(t *testing.T) {
	for range 5 {
		u := clitest.New(t)
		var group sync.WaitGroup
		for i := range 8 {
			group.Go(func() { u.Run("prep", "add", "S", "T", fmt.Sprint("item ", i)) })
		}
		group.Wait()
		if studies := clitest.JSON[prep.List[prep.ListedStudy]](u, "prep", "ls"); studies.Total != 1 || studies.Items[0].Subtopics != 8 {
			t.Errorf("%+v", studies)
		}
	}
}

func TestAStartUpProblemIsOneLineOnStderr(t *testing.T) {
	damaged := filepath.Join(t.TempDir(), "damaged.db")
	if err := os.WriteFile(damaged, []byte("not a database at all"), 0o600); err != nil {
		t.Fatal(err)
	}
	for says, c := range map[string]struct{ variable, value, flag string }{
		"damaged":         {"COACH_DB", damaged, "--read-only"},
		"not a directory": {"COACH_DB", filepath.Join(damaged, "coach.db"), "--read-only"},
		"COACH_NOW":       {"COACH_NOW", "tomorrow", "--read-only"},
		"takes prep":      {"COACH_DB", "", "--toolsets=all"},
		"leaves no tool":  {"COACH_DB", "", "--toolsets=cadence"},
	} {
		u := clitest.New(t)
		u.Setenv(c.variable, c.value)
		if r := u.Try("", "serve", c.flag); r.Code != 1 || r.Stdout != "" || strings.Count(r.Stderr, "\n") != 1 || !strings.Contains(r.Stderr, says) {
			t.Errorf("%s: %+v", says, r)
		}
	}
}

func TestTheAuditLogCanBeTurnedOff(t *testing.T) {
	for setting, want := range map[string]error{"": nil, "off": os.ErrNotExist} {
		u := clitest.New(t)
		u.Setenv("CADENCE_MCP_AUDIT_LOG", setting)
		assistant(t, u, mcptest.Old).Try("list_studies", "{}")
		if _, err := os.Stat(u.AuditLog()); !errors.Is(err, want) {
			t.Errorf("with %q: %v", setting, err)
		}
	}
}
