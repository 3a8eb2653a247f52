//go:build linux || darwin

package cli_test

import (
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cadence/cadencetest"
	"github.com/coach/coach/cli/clitest"
	"github.com/coach/coach/cli/screen/screentest"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/interview"
)

const (
	keyLeave  = "\x03"
	keySend   = "\x04"
	keyEditor = "\x0f"
	keyFinish = "\x18"
)

func candidate(t *testing.T, version cadencetest.Version) (*clitest.User, *cadencetest.Server) {
	t.Parallel()
	u, server := clitest.New(t), cadencetest.Start(t, version)
	u.Env = append(u.Env, server.Env()...)
	return u, server
}

func awaitQuestion(t *testing.T, w *screentest.Terminal, n int) {
	t.Helper()
	w.See(fmt.Sprintf("Question %d of 6", n), "Ctrl-D send")
}

// wantAnswers checks what cadence holds of the newest interview.
func wantAnswers(t *testing.T, u *clitest.User, server *cadencetest.Server, want ...string) cadence.Session {
	t.Helper()
	session := server.Session(clitest.JSON[interview.Listing](u, "cadence", "list").Items[0].SessionID)
	var got []string
	for _, turn := range session.Turns {
		if turn.Speaker == cadence.Candidate {
			got = append(got, turn.Content)
		}
	}
	if !slices.Equal(got, want) {
		t.Fatalf("cadence has the answers %.80q, want %.80q", got, want)
	}
	return session
}

func TestPracticeWholeInterview(t *testing.T) {
	for name, version := range map[string]cadencetest.Version{"old": cadencetest.Old, "new": cadencetest.New} {
		t.Run(name, func(t *testing.T) {
			u, server := candidate(t, version)
			w := atTerminal(t, u, "cadence", "practice")
			w.See("Which role")
			w.Type("x\r")
			w.See("at least 2 characters")
			w.Type("\x7fSRE\r")
			w.See("At which level?")
			w.Type("\x1b[B\r")
			w.See("proudest", "$0.0015 of $0.5000")
			var answers []string
			for n := 1; n <= cadence.Questions; n++ {
				awaitQuestion(t, w, n)
				answers = append(answers, fmt.Sprintf("Answer %d.\n\nMore.", n))
				w.Type(strings.ReplaceAll(answers[n-1], "\n", "\r") + keySend)
			}
			w.See("Finish and be scored?", "6 questions", "$0.0090")
			w.Type("\r")
			w.See("Enter finish and be scored")
			if len(server.Requests(cadencetest.Complete)) > 0 {
				t.Fatal("it was scored without a yes")
			}
			w.Type("\r")
			w.See("Finish and be scored?")
			w.Type("y")
			w.See("68/100", "Trade-off reasoning", `file 2 gaps in a new study, "SRE"`)
			w.Type("y\r")
			w.Exit(0)

			if s := wantAnswers(t, u, server, answers...); s.Seniority != "senior" || len(server.Requests(cadencetest.Stream)) != 6 {
				t.Errorf("level %s, %d questions", s.Seniority, len(server.Requests(cadencetest.Stream)))
			}
			if due := clitest.JSON[prep.Queue](u, "prep", "due", "SRE"); due.Reviews != 2 {
				t.Errorf("after the debrief: %s", due.Summary)
			}
			log, _ := os.ReadFile(u.AuditLog())
			if line, _, _ := strings.Cut(string(log), "\n"); !strings.Contains(line, `"cadence practice"`) || !strings.Contains(line, `"prompt"`) || strings.Contains(line, "SRE") {
				t.Errorf("audit line: %s", line)
			}
		})
	}
}

func TestPracticeFromAStudy(t *testing.T) {
	u, server := candidate(t, cadencetest.New)
	u.Run("prep", "add", "Backend", "Databases", "MVCC", "WAL")
	w := atTerminal(t, u, "cadence", "practice", "--seniority", "staff")
	w.See("Which role")
	w.Type("DBA\r")
	w.See("Focus on one of your studies?")
	w.Type("2")
	awaitQuestion(t, w, 1)
	w.Type(keyFinish)
	w.See("nothing to score")
	w.Type("One." + keySend)
	awaitQuestion(t, w, 2)
	w.Type("Unsent." + keyFinish)
	w.See("will not be scored")
	w.Type("y")
	w.See(`Filed 2 gaps in "Backend"`, "MVCC:")
	w.Type("9\r4\r\r")
	w.Exit(0)
	wantAnswers(t, u, server, "One.")
	wantScores(t, u, "MVCC", 4)
	wantScores(t, u, "WAL")
}

func TestPracticeStreamsLeavesAndResumes(t *testing.T) {
	u, server := candidate(t, cadencetest.New)
	var first string
	server.SetScript(func(s *cadencetest.Script) {
		first, s.Questions[0], s.TokenDelay = s.Questions[0], "Slowly"+strings.Repeat(" on", 1000), 50*time.Millisecond
	})
	w := atTerminal(t, u, "cadence", "practice", "SRE")
	w.See("Slowly on", "The interviewer is speaking")
	w.Type("An early thought" + keyLeave)
	w.Exit(0)
	w.See("not sent: An early thought", "practice --resume")

	server.SetScript(func(s *cadencetest.Script) { s.Questions[0], s.TokenDelay = first, 0 })
	w = atTerminal(t, u, "cadence", "practice")
	w.See("Resume SRE")
	w.Type("\r")
	awaitQuestion(t, w, 1)
	w.Type("Sent as I left." + keySend + keyLeave)
	w.Exit(0)
	wantAnswers(t, u, server, "Sent as I left.")

	for range 2 {
		w = atTerminal(t, u, "cadence", "practice", "--resume", "last")
		awaitQuestion(t, w, 2)
		w.See("Sent as I left.")
		w.Type(keyLeave)
		w.Exit(0)
	}
	if turns := wantAnswers(t, u, server, "Sent as I left.").Turns; len(turns) != 3 {
		t.Errorf("resuming wasted a question: %v", turns)
	}
}

func TestPracticeGivesBackWhatItCannotSend(t *testing.T) {
	u, server := candidate(t, cadencetest.New)
	editor := filepath.Join(u.Home, "my editor")
	script := "#!/bin/sh\nprintf 'Add: '; read -r more; test \"$more\" && printf '\\r\\n%s\\r\\n' \"$more\" >>\"$2\"\n"
	if err := os.WriteFile(editor, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	u.Setenv("EDITOR", "sh '"+editor+"' --wait")
	w := atTerminal(t, u, "cadence", "practice", "SRE")
	awaitQuestion(t, w, 1)
	w.Type(" " + keySend)
	w.See("The answer is blank.")
	long := strings.Repeat("語", cadence.MaxAnswer)
	w.Type("\x7f")
	w.Paste(long + "\nab")
	w.Type(keySend)
	w.See("3 characters too long", "the limit is")
	w.Type("\x7f\x7f\x7f" + keySend)

	awaitQuestion(t, w, 2)
	w.Type("Typed." + keyEditor)
	w.See("Add:")
	w.Type("\r")
	w.See("failed", "Typed.")
	w.Type(keyEditor)
	w.See("Add: Add:")
	w.Type("Edited.\r")
	w.See("│ Edited.")
	w.Type(keySend)
	awaitQuestion(t, w, 3)
	w.Type(keyLeave)
	w.Exit(0)
	wantAnswers(t, u, server, long, "Typed.\nEdited.")
}

func TestPracticeThroughAnOutage(t *testing.T) {
	u, server := candidate(t, cadencetest.New)
	w := atTerminal(t, u, "cadence", "practice", "SRE")
	for n, answer := range []string{"First.", "Second."} {
		awaitQuestion(t, w, n+1)
		server.SetDown(true)
		w.Type(answer + keySend)
		w.See("You (not delivered yet) "+answer, "Enter try again")
		wantPlainWords(t, w)
		server.SetDown(false)
		w.Type([]string{"\r", keyLeave}[n])
	}
	w.Exit(0)
	w.See("kept on this computer")

	server.SetScript(func(s *cadencetest.Script) { s.CeilingUSD = 0.001 })
	w = atTerminal(t, u, "cadence", "practice", "--resume", "last")
	w.See("402", "Ctrl-X finish", "You Second.")
	w.Type(keyFinish)
	w.See("Finish and be scored?")
	w.Type("y")
	w.See("[y/N]")
	w.Type("\r")
	w.Exit(0)
	w.See("File them later")
	wantAnswers(t, u, server, "First.", "Second.")
}

// wantPlainWords checks that a failure is told without the network's or the transcript's own terms.
func wantPlainWords(t *testing.T, w *screentest.Terminal) {
	t.Helper()
	if found := regexp.MustCompile(`\b(dial|tcp|EOF|turns?)\b`).FindString(w.Text()); found != "" {
		t.Errorf("the screen says %q:\n%s", found, w.Text())
	}
}

func TestPracticeWhenNothingListens(t *testing.T) {
	u, server := candidate(t, cadencetest.New)
	listener := httptest.NewServer(server)
	u.Setenv("CADENCE_API_URL", listener.URL)
	w := atTerminal(t, u, "cadence", "practice", "SRE")
	awaitQuestion(t, w, 1)
	listener.Close()
	w.Type("First." + keySend)
	w.See("Enter try again")
	wantPlainWords(t, w)
	w.Type(keyLeave)
	w.Exit(0)

	w = atTerminal(t, u, "cadence", "practice", "SRE")
	w.Exit(1)
	wantPlainWords(t, w)
}

func TestPracticeWithAScriptedInterviewer(t *testing.T) {
	u, server := candidate(t, cadencetest.New)
	server.SetScript(func(s *cadencetest.Script) { s.Interviewer = "scripted" })
	w := atTerminal(t, u, "cadence", "practice", "SRE")
	awaitQuestion(t, w, 1)
	w.See(interview.ScriptedNote)
	w.Type(keyLeave)
	w.Exit(0)

	w = atTerminal(t, u, "cadence", "practice", "--resume", "last")
	awaitQuestion(t, w, 1)
	w.See(interview.ScriptedNote)
	w.Type("I don't know." + keySend)
	awaitQuestion(t, w, 2)
	w.Type(keyFinish)
	w.See("Finish and be scored?")
	w.Type("y")
	w.Exit(0) // with no offer of a debrief
	w.See(interview.ScriptedNote, "Nothing from it is filed")
}

func TestPracticeWhileTheInterviewMovesOnElsewhere(t *testing.T) {
	u, server := candidate(t, cadencetest.New)
	w := atTerminal(t, u, "cadence", "practice", "SRE")
	awaitQuestion(t, w, 1)
	u.Run("cadence", "answer", "last", "Elsewhere.")
	u.Run("cadence", "ask", "last")
	w.Type("Too slow." + keySend)
	w.See("moved on", "You (not delivered) Too slow.", "Question 2 of 6")

	// The question after next is asked here, so the numbers must catch up.
	server.SetDown(true)
	w.Type("Second." + keySend)
	w.See("Enter try again")
	server.SetDown(false)
	u.Run("cadence", "ask", "last")
	u.Run("cadence", "answer", "last", "Third.", "--question", "3")
	w.Type("\r")
	awaitQuestion(t, w, 4)
	server.Fail(cadencetest.Stream, cadencetest.Reply(429, ""))
	w.Type("Fourth." + keySend)
	w.See("Enter try again")
	u.Run("cadence", "ask", "last")
	u.Run("cadence", "answer", "last", "Fifth.")
	w.Type("\r")
	awaitQuestion(t, w, 6)
	w.Type("Sixth." + keySend + keyLeave)
	w.Exit(0)
	wantAnswers(t, u, server, "Elsewhere.", "Second.", "Third.", "Fourth.", "Fifth.", "Sixth.")
}

func TestPracticeKeepsInTheFieldWhatCadenceRefuses(t *testing.T) {
	u, server := candidate(t, cadencetest.New)
	w := atTerminal(t, u, "cadence", "practice", "SRE")
	awaitQuestion(t, w, 1)
	refusal := cadencetest.Reply(400, `{"detail": "Not like that."}`)
	server.Fail(cadencetest.Answer, refusal, refusal)
	w.Type("Refused" + keySend)
	w.See("Not like that.", "You (not delivered) Refused", "│ Refused", "Ctrl-D send")
	w.Type(" no more." + keySend)
	awaitQuestion(t, w, 2)
	w.Type(keyLeave)
	w.Exit(0)
	wantAnswers(t, u, server, "Refused no more.")
}

func TestPracticeWithoutATerminal(t *testing.T) {
	u, server := candidate(t, cadencetest.New)
	if r := u.Try("", "cadence", "practice", "SRE"); r.Code != 1 || !strings.Contains(r.Stderr, "coach cadence start") || len(server.Requests("")) > 0 {
		t.Errorf("got %+v", r)
	}
}

func TestPracticeResumesOrStartsButNotBoth(t *testing.T) {
	u, _ := candidate(t, cadencetest.New)
	for _, start := range []string{"SRE", "--study=Backend", "--seniority=staff"} {
		if r := u.Try("", "cadence", "practice", "--resume", "last", start); r.Code != 2 || !strings.Contains(r.Stderr, "takes no ROLE") {
			t.Errorf("%s: %+v", start, r)
		}
	}
}
