package cli

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/coach/coach/cli/nextstep"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/prep/transfer"
	"github.com/coach/coach/prep/transfer/folder"
)

// An automatic sync is a process of its own. So it can outlive a command, and a
// folder that hangs, or a failure of any kind, cannot hold a command or a tool up.

const (
	briefly       = 100 * time.Millisecond // what a command waits for a sync
	beforeSitting = time.Second            // for questions that were just answered on another machine
	syncInterval  = 2 * time.Second        // between looks at the folder, while a sitting or a server runs
	idleInterval  = 15 * time.Second       // the same while sync is off, or failing
)

// sittings are the commands that decide what to ask.
var sittings = []string{"review", "mock", "due"}

// keepInSync syncs before a command and while it runs. The function that it returns syncs after it.
func (a *app) keepInSync(ctx context.Context, s *prep.Service) (finish func()) {
	ctx, stop := context.WithCancel(ctx)
	patience := briefly
	if slices.Contains(sittings, a.command) {
		patience = beforeSitting
	}
	switch a.command {
	case "", "sync", "wipe": // the first is the shell asking for completions
		return stop
	case "serve": // its first reply must not wait, and nobody reads what it prints
		go syncUntil(ctx, s, 0)
		return func() {
			stop()
			syncWithin(context.WithoutCancel(ctx), s, briefly)
		}
	}

	before := syncWithin(ctx, s, patience)
	if before.finished && !before.On && !before.failed {
		return stop
	}
	go syncUntil(ctx, s, syncInterval)
	return func() {
		stop()
		ctx := context.WithoutCancel(ctx) // a sitting that Ctrl-C ended has attempts to send too
		a.tellSyncNews(ctx, s, syncWithin(ctx, s, briefly))
	}
}

// A syncOutcome is how far an automatic sync has got.
type syncOutcome struct {
	transfer.SyncStatus
	finished bool
	away     error // why the folder cannot be reached
	failed   bool
}

// syncWithin syncs if that is due, and waits only so long for it to end.
func syncWithin(ctx context.Context, s *prep.Service, patience time.Duration) syncOutcome {
	checked, done := make(chan struct{}), make(chan syncOutcome, 1)
	go func() { done <- syncIfDue(ctx, s, func() { close(checked) }) }()
	// On a busy computer the process takes a while to start, and a command that left first would leave nothing running.
	select {
	case <-checked:
	case <-time.After(beforeSitting):
		return syncOutcome{}
	}
	select {
	case outcome := <-done:
		return outcome
	case <-time.After(patience):
		return syncOutcome{}
	}
}

// syncIfDue calls started once a sync is under way, or is found not to be needed.
func syncIfDue(ctx context.Context, s *prep.Service, started func()) syncOutcome {
	status, err := transfer.CheckSync(ctx, s)
	outcome := syncOutcome{SyncStatus: status, finished: true, failed: err != nil}
	if status.On {
		outcome.away = err
	}
	if !status.Due {
		started()
		return outcome
	}
	process, err := startSync(s.DB().Path())
	started()
	outcome.failed = err != nil || process.Wait() != nil
	if after, err := transfer.CheckSync(ctx, s); err == nil {
		outcome.SyncStatus = after
	}
	return outcome
}

func startSync(database string) (*exec.Cmd, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	process := exec.Command(self, "--db", database, "prep", "sync", "--background")
	process.SysProcAttr = detached()
	return process, process.Start()
}

// syncUntil syncs whenever that is due, until ctx ends.
func syncUntil(ctx context.Context, s *prep.Service, pause time.Duration) {
	off := false
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		if off && !folder.EverLocked(s.DB().Path()) { // so that a server that is not in use can let go of the database
			continue
		}
		began := time.Now()
		outcome := syncIfDue(ctx, s, func() {})
		pause = max(syncInterval, 10*time.Since(began)) // a large store is not written again after every answer
		off = !outcome.On && !outcome.failed
		if off || outcome.failed {
			pause = idleInterval
		}
	}
}

func (a *app) tellSyncNews(ctx context.Context, s *prep.Service, outcome syncOutcome) {
	var news []string
	if outcome.HasNews {
		ctx, cancel := context.WithTimeout(ctx, briefly)
		defer cancel()
		news, _ = transfer.TakeSyncNews(ctx, s) // what cannot be taken now waits for the next command
	}
	if outcome.away != nil {
		news = append(news, nextstep.Fault(outcome.away).Error())
	}
	for _, line := range news {
		fmt.Fprintln(a.Err, text.Safe("Sync: "+line))
	}
}
