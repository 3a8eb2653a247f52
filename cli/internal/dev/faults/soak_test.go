//go:build linux

package faults

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coach/coach/cadence/cadencetest"
	"github.com/coach/coach/cli/internal/dev/bench/rpc"
)

// usage is what a server holds.
type usage struct {
	mib               float64
	files, goroutines int
}

// A process gives up its goroutines only as it dies, so a long run is compared with a short one.
func TestSoak(t *testing.T) {
	calls := count(3_000, 100_000)
	short, long := newHome(t).fill().soak(calls/5), newHome(t).fill().soak(calls)
	t.Logf("after %d calls %+v; after %d calls %+v", calls/5, short, calls, long)
	const cachesMiB, spare = 4, 2 // SQLite's page caches fill as the file grows
	if long.mib > short.mib+cachesMiB || long.files > short.files+spare || long.goroutines > short.goroutines+spare {
		t.Error("the server holds more after the long run")
	}
}

// soak makes reads, writes, bad calls and whole interviews.
func (h *home) soak(calls int) usage {
	var dump strings.Builder
	h.env = cadencetest.Start(h.T, cadencetest.New).Env()
	cmd := h.command("serve")
	cmd.Stderr = &dump
	server, err := rpc.Start(cmd)
	h.must(err)
	for n, round := 0, 0; n < calls; round++ {
		id := 1 + round%filledShape.Subtopics
		h.call(server, "get_due_subtopics", rpc.Args{"limit": 1 + round%20})
		h.call(server, "log_attempt", rpc.Args{"subtopic_id": id, "score": 1 + round%5, "model_notes": fmt.Sprint("round ", round)})
		h.call(server, "get_subtopic_history", rpc.Args{"subtopic_id": id})
		h.call(server, "list_studies", nil)
		for tool, args := range map[string]rpc.Args{"log_attempt": {"score": "high"}, "list_topics": {"study_id": 100 + round}} {
			if result, _ := server.Call(tool, args); !result.IsError {
				h.Fatalf("%s accepted %v", tool, args)
			}
		}
		if n += 6; round%25 == 0 {
			h.call(server, "undo_attempt", nil)
			h.call(server, "search_study", rpc.Args{"query": fmt.Sprint("round ", round)})
			h.call(server, "get_progress", nil)
			h.call(server, "delete_interview", rpc.Args{"session_id": h.scoredInterview(server), "confirm": true})
			n += 8
		}
	}

	time.Sleep(100 * time.Millisecond) // for the last call's goroutines to end
	files, err := os.ReadDir(fmt.Sprintf("/proc/%d/fd", server.Pid()))
	h.must(err)
	held := usage{mib: rpc.MemoryOf(server.Pid()).Now, files: len(files)}
	h.must(cmd.Process.Signal(syscall.SIGQUIT))
	_ = cmd.Wait() // the runtime lists its goroutines and exits with 2
	if held.goroutines = strings.Count(dump.String(), "\ngoroutine "); held.goroutines == 0 || held.mib == 0 {
		h.Fatalf("measured nothing: %+v, %s", held, dump.String())
	}
	h.checkSound()
	return held
}
