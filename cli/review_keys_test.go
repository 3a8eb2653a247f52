//go:build linux || darwin

package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coach/coach/cli/clitest"
	"github.com/coach/coach/prep"
)

// installProgram puts a shell script first on the user's PATH.
func installProgram(t *testing.T, u *clitest.User, name, script string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(u.Home, name), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
	u.Setenv("PATH", u.Home+":"+os.Getenv("PATH"))
}

func TestReviewKeepsATypedAnswerAndShowsTheOwnWordsAfterIt(t *testing.T) {
	u := reviewer(t, "Conflict", "The migration")
	u.Run("prep", "edit", "subtopic", "The migration", "--type", "story", "--my-answer", "I wrote up both plans.")
	u.Run("prep", "edit", "subtopic", "Conflict", "--question", "Tell me of a **disagreement**.",
		"--description", "- Stays calm", "--my-answer", "I listen first.", "--story", "The migration")

	w := atTerminal(t, u, "prep", "review")
	w.See("Tell me of a disagreement.")
	w.Type("tq 1\r")
	w.Paste("語\x1b]0;title\a\x1b[2J\x1b]unfinished\n  two")
	w.See("│ q 1", "two")
	if w.Shows("calm") || w.Shows("listen") || w.Shows("both plans") {
		t.Fatalf("an answer shows before the reveal:\n%s", w.Text())
	}
	w.Type(keySend)
	w.See("You typed │ q 1", "• Stays calm", "Your own answer I listen first.", "Your story: The migration I wrote up both plans.")
	w.Type("t")
	w.See("before the reveal")
	w.Type("3u4")
	w.See("2 of 2")
	w.Type("tUnfinished" + keyLeave)
	w.Exit(0)
	w.See("Your answer to “The migration” was not saved, since it has no score: Unfinished")

	answer := wantScores(t, u, "Conflict", 4).Attempts[0].Answer
	if answer != "q 1\n語]0;title[2J]unfinished\n  two" || strings.Contains(w.Raw(), "\x1b]0;") {
		t.Errorf("the attempt keeps %q", answer)
	}
}

func TestReviewPausesAndMarksKnown(t *testing.T) {
	u := reviewer(t, "MVCC", "WAL", "Joins")
	w := atTerminal(t, u, "prep", "review")
	w.See("MVCC")
	w.Type("mpuu")
	w.See("no longer marked as known", "1 of 3")
	if due := clitest.JSON[prep.Queue](u, "prep", "due"); due.New != 3 {
		t.Fatalf("after undoing both: %s", due.Summary)
	}
	w.Type("pm")
	w.See("Marked as known; next review in 30 days.", "Joins")
	w.Type("q")
	w.Exit(0)
	w.See("Marked 1 as known. Paused 1.")
	if due := clitest.JSON[prep.Queue](u, "prep", "due"); due.Total != 1 || due.Items[0].Name != "Joins" {
		t.Errorf("afterwards: %+v", due)
	}
	wantScores(t, u, "WAL")
}

func TestReviewEditsTheItem(t *testing.T) {
	u := reviewer(t, "MVCC", "WAL")
	installProgram(t, u, "editor", `printf 'sed: '; read -r change; sed "$change" "$1" >"$1.new" && mv "$1.new" "$1"; printf 'done\033c'`)
	u.Setenv("EDITOR", "editor")
	w := atTerminal(t, u, "prep", "review")
	w.See("MVCC")
	edit := func(change string) {
		w.Type("e")
		w.See("sed:")
		w.Type(change + "\r")
	}
	edit("s/^MVCC/Snapshots/; s/^concept/puzzle/")
	w.See(`no type "puzzle"`, "Press e")
	edit("s/^puzzle/design/")
	w.See("Saved the item.", "Snapshots", "Time 0:00 of 45 min")
	edit("s/^Snapshots/WAL/")
	w.See("Press e")
	w.Type("q")
	w.Exit(0)
	if !strings.Contains(w.Raw(), "=== name ===\r\nWAL") {
		t.Errorf("the refused edit was not given back:\n%s", w.Text())
	}
	if got := wantScores(t, u, "Snapshots").Subtopic; got.Minutes != 0 {
		t.Errorf("the estimate became the item's own minutes: %+v", got)
	}
}

func TestReviewOpensOnlyWebLinks(t *testing.T) {
	u := reviewer(t, "None", "File", "Web")
	const address = "https://example.com/a?b=$(id)&c"
	u.Run("prep", "edit", "subtopic", "File", "--url", "file:///notes.desktop")
	u.Run("prep", "edit", "subtopic", "Web", "--url", address)
	for _, opener := range []string{"xdg-open", "open"} {
		installProgram(t, u, opener, `echo noise; echo "$@" >>"$HOME/opened"; exit 3`)
	}
	w := atTerminal(t, u, "prep", "review")
	w.See("None")
	w.Type("o")
	w.See("has no link")
	w.Type("so")
	w.See("Only http and https")
	w.Type("so")
	w.See("copy the link")
	w.Type("q")
	w.Exit(0)
	if opened, _ := os.ReadFile(filepath.Join(u.Home, "opened")); string(opened) != address+"\n" || strings.Contains(w.Raw(), "noise") {
		t.Errorf("opened %q", opened)
	}
}

func TestReviewFiltersAndSpeaksInMinutes(t *testing.T) {
	u := reviewer(t, "MVCC", "WAL")
	u.Run("prep", "add", "Backend", "Stories", "Outage", "Conflict", "Mentoring", "--type", "story")
	u.Run("prep", "add", "Elsewhere", "Stories", "Unrelated", "--type", "story")
	u.Run("prep", "goal", "Acme", "--on", "2027-01-06", "--round", "Backend")
	u.Run("prep", "settings", "--weekday-minutes", "30")

	w := atTerminal(t, u, "prep", "review", "--goal", "Acme", "--type", "story", "--minutes", "10", "--shuffle")
	w.See("Backend › Stories", "1 of 2 · 10 min left")
	w.Type(" 4 4")
	w.See("All done", "That counts as 10 min. Today: 10 min done of 30 min, and", "left in the plan.")
	w.Type("\r")
	w.Exit(0)

	w = atTerminal(t, u, "prep", "review")
	w.See("min left today")
	w.Type("q")
	w.Exit(0)
}

func TestCtrlCInTheEditorLosesNoText(t *testing.T) {
	u := reviewer(t, "MVCC")
	installProgram(t, u, "editor", `trap '' INT; printf 'Add: '; read -r more; echo "$more" >>"$1"`)
	u.Setenv("EDITOR", "editor")
	w := atTerminal(t, u, "prep", "review")
	w.See("MVCC")
	w.Type("tTyped, " + keyEditor)
	w.See("Add:")
	w.Type(keyLeave)
	w.See("^C")
	w.Type("then edited.\r")
	w.Exit(130)
	w.See("no score: Typed, then edited.")
}
