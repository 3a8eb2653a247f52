//go:build linux

package faults

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// waitForEmptyWAL returns once an idle server has left the database whole in its one file.
func (h *home) waitForEmptyWAL() {
	h.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if info, err := os.Stat(h.db + "-wal"); err != nil || info.Size() == 0 {
			return
		}
	}
	h.Fatal("the WAL is still not emptied")
}

func TestReplacingTheDatabaseUnderAServer(t *testing.T) {
	t.Parallel()
	small, large := newHome(t), newHome(t).fill()
	small.run("prep", "add", "Small", "Topic", "A", "B")
	large.run("prep", "import", large.sheet(500), "--study", "Sheet")
	for _, h := range []*home{small, large} {
		h.run("prep", "backup", h.db+".backup")
	}
	ways := map[string]func(h *home, content []byte){
		"cp": func(h *home, content []byte) { h.must(os.WriteFile(h.db, content, 0o600)) },
		"mv": func(h *home, content []byte) {
			h.must(os.WriteFile(h.db+".new", content, 0o600))
			h.must(os.Rename(h.db+".new", h.db))
		},
		"mv in the same tick": func(h *home, content []byte) {
			former, err := os.Stat(h.db)
			h.must(err)
			h.must(os.WriteFile(h.db+".new", content, 0o600))
			h.must(os.Chtimes(h.db+".new", time.Time{}, former.ModTime()))
			h.must(os.Rename(h.db+".new", h.db))
		},
	}
	for way, put := range ways {
		for _, suffix := range []string{"", ".backup"} {
			for size, pair := range map[string][2]*home{"larger": {small, large}, "smaller": {large, small}, "larger, and sudden,": {small, large}} {
				t.Run(fmt.Sprint(way, " of a ", size, " coach.db", suffix), func(t *testing.T) {
					t.Parallel()
					h := newHome(t)
					h.must(os.MkdirAll(filepath.Dir(h.db), 0o700))
					h.must(os.WriteFile(h.db, h.read(pair[0].db), 0o600))
					server := h.serve()
					h.call(server, "log_attempt", attempt(0, "before"))
					if !strings.Contains(size, "sudden") {
						h.waitForEmptyWAL()
					}

					put(h, h.read(pair[1].db+suffix))
					h.run("prep", "log", "1", "4", "--notes", "by command") // at once, before the server has looked
					h.call(server, "log_attempt", attempt(1, "by tool"))
					h.must(server.Close())

					h.checkSound()
					h.checkLogged("by command", "by tool")
					if studies := h.column(`SELECT name FROM studies`); slices.Contains(studies, "Small") != (size == "smaller") {
						t.Errorf("the studies are %q", studies)
					}
					if wal, _ := os.Stat(h.db + "-wal"); wal != nil && wal.Size() > 0 {
						t.Error("the WAL can no longer be emptied")
					}
				})
			}
		}
	}
}

func TestMovingTheDatabaseUnderAServer(t *testing.T) {
	t.Parallel()
	h := newHome(t).fill()
	server := h.serve()
	h.call(server, "log_attempt", attempt(0, "before"))
	moved := &home{T: t, db: h.db + ".moved", baseEnv: h.baseEnv}
	h.must(os.Rename(h.db, moved.db))
	if _, err := server.Call("log_attempt", attempt(1, "after")); err == nil || !strings.Contains(err.Error(), "moved") {
		t.Errorf("a write after the move: %v", err)
	}
	moved.checkSound()
	moved.checkLogged("before")
}
