//go:build linux || darwin

package cli_test

import (
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestOnlyAScreenQueriesTheTerminal(t *testing.T) {
	u := reviewer(t, "MVCC")
	terminalQuery := regexp.MustCompile(`\x1b(\[[>=?]?[0-9]*(c|n|t|u|q|\$p)|\][0-9;]+\?|P)`)
	for _, command := range []string{"--help", "--version", "doctor", "prep due", "prep stats", "prep list", "prep search MVCC", "prep history MVCC", "prep log MVCC 4", "prep review"} {
		w := atTerminal(t, u, strings.Fields(command)...) // by the last, nothing is due
		w.Exit(0)
		if found := terminalQuery.FindString(w.Raw()); found != "" || w.Raw() == "" {
			t.Errorf("%s sent %q in %q", command, found, w.Raw())
		}
	}

	u.Run("prep", "add", "Backend", "Databases", "WAL")
	w := atTerminal(t, u, "prep", "review")
	w.See("WAL")
	w.Type("q")
	w.Exit(0)
	if !terminalQuery.MatchString(w.Raw()) {
		t.Error("the pattern misses the queries that a screen sends")
	}
}

func TestAScreenOutlivesCtrlZWithNoShellToResumeIt(t *testing.T) {
	u := reviewer(t, "MVCC")
	w := atTerminal(t, u, "prep", "review")
	w.See("MVCC")
	w.Type("\x1a")
	for deadline := time.Now().Add(30 * time.Second); strings.Count(w.Raw(), "\x1b[?1049h") < 2; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the screen did not close and open again")
		}
	}
	w.Type("\x0c 4\r")
	w.Exit(0)
	wantScores(t, u, "MVCC", 4)
}
