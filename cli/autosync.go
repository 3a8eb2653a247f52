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
	syncInterval = 2 * time.Second  // between looks at the folder, while a sitting or a server runs
	idleInterval = 15 * time.Second // the same while sync is off, or failing
)

// keepInSync syncs while any command runs. The function that it returns starts a sync after it.
func (a *app) keepInSync(ctx context.Context, s *prep.Service) (finish func()) {
	serving, firstPause := a.command == "serve", syncInterval
	switch a.command {
	case "", "sync", "wipe": // the first is the shell asking for completions
		return func() {}
	case "serve", "review", "mock":
		firstPause = 0
	}
	running, stop := context.WithCancel(ctx)
	go syncUntil(running, s, firstPause)
	return func() {
		stop()
		ctx := context.WithoutCancel(ctx) // a sitting that Ctrl-C ended has attempts to send too
		status, err := transfer.GlanceAtSync(ctx, s)
		if status.On && !serving { // nobody reads what a server prints
			a.tellSyncNews(ctx, s, status, err)
		}
		if status.Due {
			_, _ = startSync(s.DB().Path()) // it is still due at the next command
		}
	}
}

// syncIfDue waits for the sync, and reports whether sync is on and whether anything went wrong.
func syncIfDue(ctx context.Context, s *prep.Service) (on, failed bool) {
	status, err := transfer.CheckSync(ctx, s)
	if !status.Due {
		return status.On, err != nil
	}
	process, err := startSync(s.DB().Path())
	return true, err != nil || process.Wait() != nil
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
		on, failed := syncIfDue(ctx, s)
		pause = max(syncInterval, 10*time.Since(began)) // a large store is not written again after every answer
		off = !on && !failed
		if off || failed {
			pause = idleInterval
		}
	}
}

// tellSyncNews prints what earlier syncs had to tell, why the folder is away if it is,
// and whether a command that decides what to ask has gone by old data.
func (a *app) tellSyncNews(ctx context.Context, s *prep.Service, status transfer.SyncStatus, away error) {
	var news []string
	if status.HasNews {
		ctx, cancel := context.WithTimeout(ctx, transfer.Glance)
		defer cancel()
		news, _ = transfer.TakeSyncNews(ctx, s) // what cannot be taken now waits for the next command
	}
	if status.Incoming && slices.Contains([]string{"review", "mock", "due"}, a.command) {
		news = append(news, "Another machine's latest changes are only now coming in. Run this again to include them.")
	}
	if away != nil {
		news = append(news, nextstep.Fault(away).Error())
	}
	for _, line := range news {
		fmt.Fprintln(a.Err, text.Safe("Sync: "+line))
	}
}
