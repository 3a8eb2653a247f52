//go:build linux || darwin

package cli_test

import (
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coach/coach/cli/clitest"
	"github.com/coach/coach/cli/screen/screentest"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/interview"
)

// mockCandidate has two items with the same rubric, and returns their names in the order that a mock asks them.
func mockCandidate(t *testing.T) (u *clitest.User, first, second string) {
	t.Parallel()
	u = clitest.New(t)
	for _, name := range []string{"MVCC", "WAL"} {
		u.Run("prep", "add", "Backend", "Databases", name, "--question", "How does it work?", "--description", "- Names the idea\n- Gives the cost")
	}
	plan := clitest.JSON[interview.Mock](u, "prep", "mock")
	return u, plan.Questions[0].Name, plan.Questions[1].Name
}

func beginMock(t *testing.T, u *clitest.User) *screentest.Terminal {
	t.Helper()
	w := atTerminal(t, u, "prep", "mock")
	w.See("2 questions in")
	w.Type("\r")
	w.See("Question 1 of 2", "left", "How does it work?")
	return w
}

// recordedTurns returns what was said in the one interview that there is, if there is one.
func recordedTurns(t *testing.T, u *clitest.User) string {
	t.Helper()
	listing := clitest.JSON[interview.Listing](u, "prep", "interviews")
	if len(listing.Items) > 1 {
		t.Fatalf("there are %d interviews", len(listing.Items))
	}
	var said []string
	for _, heading := range listing.Items {
		for _, turn := range clitest.JSON[interview.Transcript](u, "prep", "interviews", heading.SessionID).Turns {
			said = append(said, strings.TrimSuffix(turn.Content, "\n\nHow does it work?"))
		}
	}
	return strings.Join(said, "|")
}

func TestMockIsAnsweredAndThenScored(t *testing.T) {
	u, first, second := mockCandidate(t)
	w := beginMock(t, u)
	w.Type("One.\rMore." + keySend + keySend)
	w.See("Question 2 of 2", "Nothing is typed")
	if w.Shows("the idea") {
		t.Fatalf("the rubric shows before the end:\n%s", w.Text())
	}
	w.Type("Two." + keySend)
	w.See("Score yourself", "You answered │ One. │ More.", "[?] Names the idea")
	w.Type("nuyn")
	w.See("[✓] Names the idea [✗] Gives the cost", "Enter score 3")
	w.Type("\r1uyy\r")
	w.See("3/5 " + first + " 5/5 " + second)
	w.Type("\r")
	w.Exit(0)
	w.See("The interview is saved", "coach prep interviews")

	if got, want := recordedTurns(t, u), first+"|One.\nMore.|"+second+"|Two."; got != want {
		t.Errorf("recorded %q, want %q", got, want)
	}
	if a := wantScores(t, u, first, 3).Attempts[0]; a.Notes != "Covered 1 of 2 key points. Missed:\n- Gives the cost" || a.Answer != "One.\nMore." {
		t.Errorf("the attempt is %+v", a)
	}
	wantScores(t, u, second, 5)
}

func TestMockLosesNothingToAnInterrupt(t *testing.T) {
	for name, interrupt := range map[string]func(*testing.T, *clitest.User, *screentest.Terminal){
		"Ctrl-C": func(_ *testing.T, _ *clitest.User, w *screentest.Terminal) {
			w.Type(keyLeave)
			w.Exit(0)
			w.See("2 questions still to score", "mock --resume")
		},
		"a signal": func(_ *testing.T, _ *clitest.User, w *screentest.Terminal) {
			w.Signal(syscall.SIGTERM)
			w.Exit(130)
		},
		"a closed window": func(_ *testing.T, _ *clitest.User, w *screentest.Terminal) { w.HangUp() },
		"a crash": func(t *testing.T, u *clitest.User, w *screentest.Terminal) {
			for tries := 0; tries < 60 && !strings.HasSuffix(recordedTurns(t, u), "Half"); tries++ {
				time.Sleep(time.Second / 2)
			}
			w.Signal(syscall.SIGKILL)
		},
	} {
		t.Run(name, func(t *testing.T) {
			u, first, second := mockCandidate(t)
			w := beginMock(t, u)
			w.Type("Whole." + keySend + "Half")
			w.See("│ Half")
			interrupt(t, u, w)

			w = atTerminal(t, u, "prep", "mock", "--resume", "last")
			w.See("│ Whole.")
			w.Type("4")
			w.See("│ Half")
			w.Type("2\r")
			w.Exit(0)
			if got, want := recordedTurns(t, u), first+"|Whole.|"+second+"|Half"; got != want {
				t.Errorf("recorded %q, want %q", got, want)
			}
			wantScores(t, u, first, 4)
			wantScores(t, u, second, 2)
		})
	}
}

func TestMockEndedEarlyRecordsOnlyWhatWasAnswered(t *testing.T) {
	u, first, _ := mockCandidate(t)
	w := beginMock(t, u)
	w.Type(keyFinish + keyFinish)
	w.Exit(0)
	w.See("Nothing was recorded")

	w = beginMock(t, u)
	w.Type("One." + keySend + keyFinish + keyFinish)
	w.See("Score yourself 1 of 1")
	w.Type("4\r")
	w.Exit(0)
	if got := recordedTurns(t, u); got != first+"|One." {
		t.Errorf("recorded %q", got)
	}
}

func TestMockGivesBackWhatItCannotRecord(t *testing.T) {
	u, first, second := mockCandidate(t)
	w := beginMock(t, u)
	w.Paste(strings.Repeat("word ", prep.MaxAnswer/5) + "\nab")
	w.Type(keySend)
	w.See("too long", "the limit is", "Question 1 of 2")
	u.Run("prep", "rm", "subtopic", first)
	w.Type("\x17\x7f\x15Orphaned." + keySend + "Two." + keyLeave)
	w.Exit(1)
	w.See("was not saved: Orphaned.", "deleted")
	if got := recordedTurns(t, u); got != second+"|Two." {
		t.Errorf("recorded %q", got)
	}
}

func TestMockWithNothingToAskOrNoTerminal(t *testing.T) {
	t.Parallel()
	u := clitest.New(t)
	if r := u.Try("", "prep", "mock"); r.Code != 1 || !strings.Contains(r.Stderr, "coach prep record") {
		t.Errorf("without a terminal: %+v", r)
	}
	w := atTerminal(t, u, "prep", "mock")
	w.Exit(0)
	w.See("No item suits")
}
