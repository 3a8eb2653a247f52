//go:build linux

package faults

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"testing"
	"time"
)

// holdLock takes the write lock from this process, which to coach is another one.
func (h *home) holdLock() (release func()) {
	h.Helper()
	db := h.open()
	db.SetMaxOpenConns(1)
	_, err := db.Exec("BEGIN IMMEDIATE")
	h.must(err)
	h.Cleanup(func() { _ = db.Close() })
	return func() { h.must(db.Close()) }
}

func TestHeldLockDelaysOnlyWrites(t *testing.T) {
	h := newHome(t).fill()
	release := h.holdLock()
	h.run("prep", "due")
	server := h.serve()
	h.call(server, "get_due_subtopics", nil)

	done := make(chan error, 2)
	go func() { done <- h.command("prep", "log", "1", "4", "--notes", "by command").Run() }()
	go func() {
		_, err := server.Call("log_attempt", attempt(1, "by tool"))
		done <- err
	}()
	select {
	case err := <-done:
		t.Fatalf("a write did not wait for the lock: %v", err)
	case <-time.After(500 * time.Millisecond):
	}
	release()
	h.must(<-done)
	h.must(<-done)
	h.checkSound()
	h.checkLogged("by command", "by tool")
}

func TestInterruptEndsTheWaitForALock(t *testing.T) {
	h := newHome(t).fill()
	before := h.sizes()
	release := h.holdLock()
	cmd := h.command("prep", "log", "1", "4")
	h.must(cmd.Start())
	time.Sleep(500 * time.Millisecond)
	h.must(cmd.Process.Signal(os.Interrupt))
	giveUp := time.AfterFunc(10*time.Second, func() { _ = cmd.Process.Kill() })
	if err := cmd.Wait(); !giveUp.Stop() || err == nil {
		t.Errorf("after Ctrl-C: %v, want it to stop waiting and fail", err)
	}
	release()
	h.allOrNothing(before, before, false)
}

func TestLockHeldTooLong(t *testing.T) {
	if !full() {
		t.Skip("waits 45 s; set COACH_TEST_FULL=1")
	}
	t.Parallel()
	h := newHome(t).fill()
	before := h.sizes()
	release := h.holdLock()
	h.refused("lock", "prep", "log", "1", "4")
	release()
	h.checkSound()
	h.allOrNothing(before, before, false)
}

func TestAnExportLeftInAPagerDoesNotStopAWipe(t *testing.T) {
	h := newHome(t).fill()
	export := h.command("prep", "export")
	pager, err := export.StdoutPipe()
	h.must(err)
	h.must(export.Start())
	first := make([]byte, 1)
	_, err = pager.Read(first)
	h.must(err)

	h.run("prep", "wipe", "--yes")
	rest, err := io.ReadAll(pager)
	h.must(errors.Join(err, export.Wait()))
	const pipeBuffer = 64 << 10
	if len(rest) < 2*pipeBuffer || !json.Valid(append(first, rest...)) {
		t.Errorf("the export has %d bytes: it never waited, or is not whole", len(rest))
	}
}
