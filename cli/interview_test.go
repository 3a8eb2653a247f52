package cli_test

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/coach/coach/cadence/cadencetest"
	"github.com/coach/coach/cli/clitest"
	"github.com/coach/coach/prep/interview/relay"
)

// interviewee returns a user who is connected to a fake cadence, and has started an interview.
func interviewee(t *testing.T, startFlags ...string) (u *clitest.User, fake *cadencetest.Server, id string) {
	u, fake = clitest.New(t), cadencetest.Start(t, cadencetest.New)
	u.Env = append(u.Env, fake.Env()...)
	u.Run("prep", "add", "Backend", "Databases", "MVCC", "a=b")
	return u, fake, strings.TrimSpace(u.Run(append([]string{"cadence", "start", "Backend", "Engineer"}, startFlags...)...))
}

func TestInterviewCommands(t *testing.T) {
	u, fake, id := interviewee(t, "--study", "Backend", "--focus", "Locks, latches")
	fake.SetScript(func(s *cadencetest.Script) { s.Questions[0] = "Why \x1b[2Jthis?" })
	for _, step := range []struct {
		stdin string
		args  []string
		code  int
		says  string
	}{
		{"", []string{"answer", "last", "Too early."}, 1, "No question"},
		{"", []string{"ask", id[:6]}, 0, "Why \uFFFD[2Jthis?\n"},
		{"", []string{"ask", "last"}, 0, "repeated"},
		{"caf\xe9", []string{"answer", "last"}, 1, "not UTF-8"},
		{strings.Repeat("a", 1<<20), []string{"answer", "last"}, 1, "8,000 characters"},
		{"\uFEFFLine one.\r\nLine two.\r\n", []string{"answer", "last", "-"}, 0, "question 1 recorded"},
		{"", []string{"show", "last"}, 0, "You\n  Line one.\n  Line two.\n"},
		{"", []string{"budget", "last"}, 0, "$0.0015 of the $0.5000"},
		{"", []string{"tool-calls", "last"}, 0, "check_coverage"},
		{"", []string{"finish", "last"}, 1, "--yes"},
		{"", []string{"finish", "last", "--yes"}, 0, "Filed 2 gaps"},
		{"", []string{"finish", "last"}, 0, "Scorecard: 68/100"},
		{"", []string{"debrief", "last", "--grade", "MVCC"}, 2, "SUBTOPIC=SCORE"},
		{"", []string{"debrief", "last", "--grade", "MVCC=4", "--grade", "a=b=2:x=1: missed"}, 0, "Logged 2 grades"},
		{"", []string{"list"}, 0, id + "\tBackend Engineer\tmid\tcompleted\t68\t$0.0035"},
		{"", []string{"delete", "last"}, 1, "1 question and its scorecard"},
	} {
		r := u.Try(step.stdin, append([]string{"cadence"}, step.args...)...)
		if r.Code != step.code || !strings.Contains(r.Stdout+r.Stderr, step.says) {
			t.Errorf("%v: exit %d, want %d and %q\n%s%s", step.args, r.Code, step.code, step.says, r.Stdout, r.Stderr)
		}
	}
	if s := fake.Session(id); s.Turns[1].Content != "Line one.\nLine two." || strings.Join(s.FocusAreas, "|") != "Locks, latches|MVCC|a=b" {
		t.Errorf("cadence holds %+v", s)
	}
	if found := u.Run("prep", "search", "line two"); !strings.Contains(found, id[:8]+"\tinterview") {
		t.Errorf("search found %q", found)
	}
	u.Run("cadence", "delete", "last", "--yes")
	if due := u.Run("prep", "due"); !strings.Contains(due, "Back each claim") || fake.Session(id).ID != "" {
		t.Errorf("after deleting the interview, due: %q", due)
	}

	log, _ := os.ReadFile(u.AuditLog())
	if lines := bytes.Count(log, []byte("\n")); lines != 18 || !bytes.Contains(log, []byte(fake.Requests(cadencetest.Complete)[0].RequestID)) {
		t.Errorf("%d commands were audited:\n%s", lines, log)
	}
	if logins := len(fake.Requests(cadencetest.Login)); logins != 1 {
		t.Errorf("%d logins", logins)
	}
	err := filepath.WalkDir(u.Home, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, _ := os.ReadFile(path)
		info, err := entry.Info()
		if err == nil && (bytes.Contains(data, []byte(cadencetest.Password)) || bytes.Contains(data, []byte("refresh-")) ||
			bytes.Contains(data, []byte("Line one")) || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600) {
			t.Errorf("%s (%v) holds a secret, or is not private", path, info.Mode())
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
}

func TestProcessesDeliverAKeptAnswerOnce(t *testing.T) {
	u, fake, id := interviewee(t)
	u.Run("cadence", "ask", "last")
	fake.SetDown(true)
	if a := clitest.JSON[relay.Answered](u, "cadence", "answer", "last", "Kept."); a.Delivered {
		t.Errorf("with cadence down: %+v", a)
	}
	if shown := u.Run("cadence", "show", id[:4]); !strings.Contains(shown, "local copy") || !strings.Contains(shown, "not delivered yet") {
		t.Errorf("with cadence down: %s", shown)
	}
	fake.SetDown(false)
	fake.Fail(cadencetest.Answer, cadencetest.DelayRequest(100*time.Millisecond))
	var asks sync.WaitGroup
	for range 4 {
		asks.Go(func() {
			if out, err := u.Command("cadence", "ask", id).CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, out)
			}
		})
	}
	asks.Wait()
	if turns := fake.Session(id).Turns; len(turns) != 3 || turns[1].Content != "Kept." {
		t.Errorf("cadence holds %+v", turns)
	}
}

func TestAnswerSurvivesAKillWhileItIsSent(t *testing.T) {
	for name, fault := range map[string]cadencetest.Fault{"it lands late": cadencetest.DelayRequest(200 * time.Millisecond), "it is lost": cadencetest.DropRequest} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u, fake, id := interviewee(t)
			u.Run("cadence", "ask", id)
			sending := make(chan struct{})
			fake.Fail(cadencetest.Answer, cadencetest.After(func() { close(sending) }, fault))
			cmd := u.Command("cadence", "answer", id, "Once.")
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			<-sending
			_ = cmd.Process.Kill()
			_ = cmd.Wait()
			u.Run("cadence", "ask", id)
			if turns := fake.Session(id).Turns; len(turns) != 3 || turns[1].Content != "Once." {
				t.Errorf("cadence holds %+v", turns)
			}
		})
	}
}

func TestQuestionStreamsToATerminal(t *testing.T) {
	u, fake, id := interviewee(t)
	fake.SetScript(func(s *cadencetest.Script) {
		s.TokenDelay, s.Questions[0] = 20*time.Millisecond, "First"+strings.Repeat(" and", 40)+" last?"
	})
	terminal, err := pty.StartWithSize(u.Command("cadence", "ask", id), &pty.Winsize{Rows: 24, Cols: 40})
	if err != nil {
		t.Skip("no terminal here:", err)
	}
	defer terminal.Close()
	first := make([]byte, 1)
	if _, err := terminal.Read(first); err != nil || len(fake.Session(id).Turns) != 0 {
		t.Errorf("nothing showed before the question was complete: %v", err)
	}
	rest, _ := io.ReadAll(terminal) // a closed terminal ends in an error
	if shown := string(first) + string(rest); strings.Count(shown, "First") != 1 || strings.Count(shown, "last?") != 1 || strings.Count(shown, "\n") < 5 {
		t.Errorf("want the question once, wrapped:\n%s", shown)
	}
}

func TestCadenceSettings(t *testing.T) {
	u := clitest.New(t)
	if r := u.Try("", "cadence", "list"); r.Code != 1 || !strings.Contains(r.Stderr, "coach cadence login") {
		t.Errorf("not connected: %+v", r)
	}
	const list = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"t","version":"0"}}}
{"jsonrpc":"2.0","id":2,"method":"tools/list"}
`
	if r := u.Try(list, "serve"); r.Code != 0 || !strings.Contains(r.Stdout, `"log_attempt"`) || strings.Contains(r.Stdout, `"submit_answer"`) {
		t.Errorf("not connected, the server should list the study tools alone: %+v", r)
	}

	for _, tc := range [][3]string{
		{"CADENCE_EMAIL", "ada@example.com", "CADENCE_API_URL and CADENCE_PASSWORD"},
		{"CADENCE_PASSWORD", "hunter2 hunter2", "CADENCE_API_URL"},
		{"CADENCE_API_URL", "ftp://localhost", "https"},
		{"CADENCE_API_URL", "https://ada:hunter2@localhost", "password"},
	} {
		u.Setenv(tc[0], tc[1])
		r := u.Try(list, "serve")
		if r.Code != 1 || r.Stdout != "" || strings.Count(r.Stderr, "\n") != 1 || !strings.Contains(r.Stderr, tc[2]) || strings.Contains(r.Stderr, "hunter2") {
			t.Errorf("%s=%s: %+v", tc[0], tc[1], r)
		}
	}
}

func TestCommandsAtOnceShareOneLogin(t *testing.T) {
	t.Parallel()
	u, fake := clitest.New(t), cadencetest.Start(t, cadencetest.New)
	u.Env = append(u.Env, fake.Env()...)
	for round := 1; round <= 2; round++ { // with no token, then with one that cadence refuses
		fake.Fail(cadencetest.Login, cadencetest.DelayReply(300*time.Millisecond))
		var commands sync.WaitGroup
		for range 12 {
			commands.Go(func() {
				if out, err := u.Command("cadence", "list").CombinedOutput(); err != nil {
					t.Errorf("%v: %s", err, out)
				}
			})
		}
		commands.Wait()
		if logins := len(fake.Requests(cadencetest.Login)); logins != round {
			t.Fatalf("%d logins after round %d", logins, round)
		}
		fake.ExpireAccessTokens()
	}
}
