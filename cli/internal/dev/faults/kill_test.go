//go:build linux

package faults

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/coach/coach/cadence/cadencetest"
	"github.com/coach/coach/cli/internal/dev/bench/rpc"
)

// A killer picks the moments. It learns how long the work takes from the runs
// that get through, so that kills cover all of it on a machine of any speed.
type killer struct {
	rng      *rand.Rand
	span     time.Duration
	kills    int
	outcomes map[string]int
}

// killRepeatedly plays rounds until a fifth of the 500 kills have landed. A
// round returns what it found afterwards.
func killRepeatedly(t *testing.T, round func(k *killer) string) {
	k := &killer{rng: rand.New(rand.NewPCG(9, 9)), span: time.Hour, outcomes: map[string]int{}}
	for k.kills < count(6, 100) && !t.Failed() {
		before := k.kills
		if outcome := round(k); k.kills > before {
			k.outcomes[outcome]++
		}
	}
	t.Logf("%d kills: %v", k.kills, k.outcomes)
}

// during kills a process at a random moment of work, which reports whether it
// was acknowledged. Work that fails by itself fails the test.
func (k *killer) during(h *home, process *os.Process, work func() error) (acknowledged bool) {
	h.Helper()
	began := time.Now()
	timer := time.AfterFunc(k.span/100+time.Duration(k.rng.Int64N(int64(k.span))), func() { _ = process.Kill() })
	err := work()
	switch spared := timer.Stop(); {
	case spared:
		h.must(err)
		k.span = time.Since(began)
	case err != nil:
		k.kills++
		k.span += k.span / 20 // in case the machine has become slower
	}
	return err == nil
}

func (k *killer) command(h *home, args ...string) (acknowledged bool) {
	h.Helper()
	cmd := h.command(args...)
	h.must(cmd.Start())
	acknowledged = k.during(h, cmd.Process, cmd.Wait)
	if status := cmd.ProcessState.Sys().(syscall.WaitStatus); !acknowledged && status.Signal() != syscall.SIGKILL {
		h.Fatalf("coach %q ended with %v", args, cmd.ProcessState)
	}
	return acknowledged
}

func (k *killer) session(h *home, server *rpc.Server, work func() error) (acknowledged bool) {
	h.Helper()
	process, err := os.FindProcess(server.Pid())
	h.must(err)
	defer server.Close()
	return k.during(h, process, work)
}

// another returns a home with a copy of h's database.
func (h *home) another() *home {
	h.Helper()
	other := newHome(h.T)
	h.must(os.CopyFS(filepath.Dir(other.db), os.DirFS(filepath.Dir(h.db))))
	return other
}

// allOrNothing names the state that the database is in, which must be one of two.
func (h *home) allOrNothing(before, after string, acknowledged bool) string {
	h.Helper()
	switch now := h.sizes(); {
	case now == after:
		return "all"
	case now != before || acknowledged:
		h.Fatalf("acknowledged: %v\nbefore: %s\nnow:    %s\nwhole:  %s", acknowledged, before, now, after)
	}
	return "nothing"
}

func TestKillWhileLogging(t *testing.T) {
	h := newHome(t).fill()
	var acknowledged []string
	sent, day := 0, time.Now()
	killRepeatedly(t, func(k *killer) string {
		day = day.AddDate(0, 0, 1)
		h.env = []string{"COACH_NOW=" + day.Format(time.RFC3339)}
		var notes string
		server := h.serve()
		k.session(h, server, func() error {
			for range 40 {
				sent++
				notes = fmt.Sprint("attempt ", sent)
				if _, err := server.Call("log_attempt", attempt(sent, notes)); err != nil {
					return err
				}
				acknowledged = append(acknowledged, notes)
			}
			return nil
		})
		h.checkSound()
		h.checkLogged(acknowledged...)
		if h.column(`SELECT id FROM attempts WHERE notes = ?`, notes) != nil {
			return "the call in flight was stored"
		}
		return "it was not"
	})
}

func TestKillWhileImporting(t *testing.T) {
	start := newHome(t).fill()
	args := []string{"prep", "import", start.sheet(count(500, 3000)), "--study", "Sheet"} // 3,000 rows outgrow SQLite's cache
	whole := start.another()
	whole.run(args...)
	before, after := start.sizes(), whole.sizes()
	if after == before {
		t.Fatal("the import added nothing")
	}
	killRepeatedly(t, func(k *killer) string {
		h := start.another()
		defer os.RemoveAll(h.dir)
		acknowledged := k.command(h, args...)
		h.checkSound()
		return h.allOrNothing(before, after, acknowledged)
	})
}

func TestKillWhileDebriefing(t *testing.T) {
	start := newHome(t).fill()
	var gaps []string
	var grades []rpc.Args
	for i := range 6 {
		gaps = append(gaps, fmt.Sprint("Explain failure mode ", i))
		grades = append(grades, rpc.Args{"subtopic_id": i + 1, "score": 4, "model_notes": fmt.Sprint("grade ", i)})
	}
	var after string // from the first round, which is never cut short
	killRepeatedly(t, func(k *killer) string {
		h := start.another()
		cadence := cadencetest.Start(t, cadencetest.New) // a new one, since logins are limited
		cadence.SetScript(func(s *cadencetest.Script) { s.Scorecard.Gaps = gaps })
		h.env = cadence.Env()
		server := h.serve()
		debrief := rpc.Args{"session_id": h.scoredInterview(server), "study_id": 1, "grades": grades}
		before := h.sizes()
		acknowledged := k.session(h, server, func() error {
			_, err := server.Call("debrief_interview", debrief)
			return err
		})
		h.checkSound()
		if after == "" {
			after = h.sizes()
		}
		outcome := h.allOrNothing(before, after, acknowledged)

		server = h.serve()
		defer server.Close()
		h.call(server, "debrief_interview", debrief)
		h.allOrNothing(before, after, true)
		h.checkLogged("grade 0", "grade 5")
		if filed := h.column(`SELECT name FROM subtopics WHERE id > ? ORDER BY id`, filledShape.Subtopics); !slices.Equal(filed, gaps) {
			t.Fatalf("filed %q, want %q", filed, gaps)
		}
		return outcome
	})
}

func (h *home) scoredInterview(server *rpc.Server) string {
	h.Helper()
	var started struct {
		ID string `json:"session_id"`
	}
	h.must(h.call(server, "start_interview", rpc.Args{"role_title": "Backend Engineer"}).Decode(&started))
	h.call(server, "ask_next_question", rpc.Args{"session_id": started.ID})
	h.call(server, "submit_answer", rpc.Args{"session_id": started.ID, "answer": "By measuring first."})
	h.call(server, "finish_interview", rpc.Args{"session_id": started.ID, "confirm": true})
	return started.ID
}

func TestKillWhileCreating(t *testing.T) {
	const format = `SELECT (SELECT count(*) FROM sqlite_schema) || ' objects, version ' || user_version FROM pragma_user_version`
	whole := newHome(t)
	whole.run("prep", "add", "Go")
	migrated := whole.column(format)[0]
	killRepeatedly(t, func(k *killer) string {
		h := newHome(t)
		acknowledged := k.command(h, "prep", "add", "Go")
		outcome := "no file"
		if _, err := os.Stat(h.db); err == nil {
			outcome = h.another().column(format)[0] // a copy, to leave recovery to coach
			if outcome != migrated && outcome != "0 objects, version 0" {
				t.Fatalf("half migrated: %s", outcome)
			}
		}
		h.checkSound()
		if acknowledged && h.column(`SELECT name FROM studies`) == nil {
			t.Fatal("the acknowledged study is gone")
		}
		h.run("prep", "add", "Go", "Channels", "select")
		return outcome
	})
}
