//go:build linux || darwin

package cli_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestSearchStopsAtAPageOnlyForAPersonWhoDidNotAskForAll(t *testing.T) {
	var names []string
	for i := range 60 {
		names = append(names, fmt.Sprint("Lock #", i))
	}
	u := reviewer(t, names...)
	for flag, want := range map[string]int{"--all=false": 50, "--all": 60, "--json": 60} {
		w := atTerminal(t, u, "prep", "search", "lock", flag)
		w.Exit(0)
		if got := strings.Count(w.Raw(), "Lock #"); got != want || strings.Contains(w.Raw(), "60 matches for \"lock\". Showing 50") != (want == 50) {
			t.Errorf("%s: %d are shown, want %d:\n%s", flag, got, want, w.Raw())
		}
	}
	if got := strings.Count(u.Run("prep", "search", "lock"), "Lock #"); got != 60 {
		t.Errorf("a pipe gets %d", got)
	}
}
