//go:build linux || darwin

package cli_test

import (
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/coach/coach/cli/clitest"
	"github.com/coach/coach/cli/screen/screentest"
	"github.com/coach/coach/prep"
)

func atTerminal(t *testing.T, u *clitest.User, args ...string) *screentest.Terminal {
	t.Helper()
	return screentest.Start(t, u.Command(args...), 80, 24)
}

func reviewer(t *testing.T, subtopics ...string) *clitest.User {
	t.Parallel()
	u := clitest.New(t)
	u.Setenv("COACH_NOW", "2027-01-04T12:00:00Z")
	u.Run(append([]string{"prep", "add", "Backend", "Databases"}, subtopics...)...)
	return u
}

// wantScores checks a subtopic's attempts, newest first.
func wantScores(t *testing.T, u *clitest.User, subtopic string, want ...int) prep.History {
	t.Helper()
	history := clitest.JSON[prep.History](u, "prep", "history", subtopic)
	var got []int
	for _, attempt := range history.Attempts {
		got = append(got, attempt.Score)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("%s has the scores %v, want %v", subtopic, got, want)
	}
	return history
}

func TestReviewSitting(t *testing.T) {
	u := reviewer(t, "MVCC", "WAL", "Joins")
	u.Run("prep", "edit", "subtopic", "MVCC", "--description", "Readers see a snapshot.", "--url", "https://example.com/mvcc")
	u.Run("prep", "log", "MVCC", "4", "--notes", "Forgot vacuum.")
	u.Setenv("COACH_NOW", "2027-01-07T12:00:00Z")

	w := atTerminal(t, u, "prep", "review")
	w.See("Backend › Databases", "1 of 3", "MVCC", "https://example.com/mvcc", "Due 2 days ago · last score 4")
	w.Type("5")
	w.See("Reveal the answer first")
	if w.Shows("snapshot") || w.Shows("vacuum") {
		t.Fatalf("the answer shows before it is revealed:\n%s", w.Text())
	}
	w.Type(" ")
	w.See("Readers see a snapshot.", "Forgot vacuum.", "1 day 1 day 6 days 6 days 6 days")
	w.Type("5")
	w.See("WAL", "next review in 6 days")
	wantScores(t, u, "MVCC", 5, 4) // while the review is still running

	w.Type("\rnfsync, quietly\r2s")
	w.See("4 of 4", "WAL", "Again, as practice")
	w.Type(" ")
	w.See("Last notes fsync, quietly")
	w.Type("4")
	w.See("All done")
	w.Type("\r")
	w.Exit(0)
	w.See("Reviewed 2 subtopics: 1 recalled, 1 missed. Skipped 1.", "Missed • WAL", "1 due")

	wantScores(t, u, "Joins")
	if h := wantScores(t, u, "WAL", 4, 2); !h.Attempts[0].Practice || h.Attempts[0].Notes != "fsync, quietly" || h.State.Interval != 1 {
		t.Errorf("after practice: %+v", h)
	}
}

func TestReviewUndo(t *testing.T) {
	u := reviewer(t, "MVCC", "WAL")
	w := atTerminal(t, u, "prep", "review")
	w.See("MVCC")
	w.Type("u")
	w.See("nothing to undo")
	w.Type(" 1s 3")
	w.See("All done")
	w.Type("uuu")
	w.See("Undid the 1.", "1 of 2")
	wantScores(t, u, "MVCC")

	w.Type("4")
	w.See("2 of 2")
	u.Run("prep", "log", "MVCC", "2")
	w.Type("u")
	w.See("has changed elsewhere")
	wantScores(t, u, "MVCC", 2, 4)

	u.Run("prep", "rm", "subtopic", "WAL")
	w.Type(" ")
	w.See("deleted")
	w.Type("s\r")
	w.Exit(0)
}

func TestReviewRounds(t *testing.T) {
	u := reviewer(t, "One", "Two", "Three", "Four", "Five")
	w := atTerminal(t, u, "prep", "review", "Backend", "--limit", "2")
	w.See("One")
	w.Type("s 5")
	w.See("Round done", "(3 more)")
	w.Type("\r")
	w.See("Three", "1 of 2")
	w.Type("nhalf a thought\x03")
	w.Exit(0)
	w.See("was not saved", "half a thought", "4 due")
}

func TestReviewWrapsScrollsAndResizes(t *testing.T) {
	u := reviewer(t, "日本語の質問 with a long tail that has to be wrapped somewhere")
	u.Run("prep", "edit", "subtopic", "id:1", "--description", "\x1b]0;title\a\x1b[2JFirst."+strings.Repeat("\nfiller", 40)+"\nLast.")
	w := atTerminal(t, u, "prep", "review")
	w.See("日本語")
	w.Resize(24, 14)
	w.See("日本語の質問 with a long tail that has to be wrapped somewhere", "q quit")
	w.Type(" ")
	w.See("First.", "more lines", "1 2 3 4 5 1d 1d 1d 1d 1d")
	w.Type(strings.Repeat("\x1b[6~", 20))
	w.See("Last.")
	for _, size := range [][2]int{{1, 1}, {5, 3}, {200, 2}} {
		w.Resize(size[0], size[1])
		w.Type("n")
		w.Type("x\r")
	}
	w.Resize(100, 60)
	w.See("First.", "Last.", "5 fluent")
	w.Type("q")
	w.Exit(0)
	if strings.Contains(w.Raw(), "\x1b]0;") {
		t.Error("a description's control sequence reached the terminal")
	}
}

func TestReviewRestoresTheTerminalOnSignals(t *testing.T) {
	u := reviewer(t, "MVCC")
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		w := atTerminal(t, u, "prep", "review")
		w.See("MVCC")
		w.Signal(signal)
		w.Exit(130)
	}
}

func TestReviewOffersAStarterPlan(t *testing.T) {
	t.Parallel()
	u := clitest.New(t)
	w := atTerminal(t, u, "prep", "review")
	w.See("starter plan?", "System design")
	w.Type("\x1b")
	w.Exit(0)
	w.See("There is nothing to study yet")

	w = atTerminal(t, u, "prep", "review")
	w.See("3 Backend")
	w.Type("3")
	w.See("Backend ›", "1 of 20")
	w.Type(" 4q")
	w.Exit(0)
	w.See("Reviewed 1 subtopic")
	wantScores(t, u, "id:1", 4)
}

func TestReviewWithNothingToShow(t *testing.T) {
	u := reviewer(t, "MVCC")
	if r := u.Try("", "prep", "review"); r.Code != 1 || r.Stdout != "" || !strings.Contains(r.Stderr, "coach prep log") {
		t.Errorf("without a terminal: %+v", r)
	}
	u.Run("prep", "log", "MVCC", "4")
	w := atTerminal(t, u, "prep", "review")
	w.Exit(0)
	w.See("Nothing is due; the next review is in 1 day")
}
