package cli_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/cli/clitest"
	"github.com/coach/coach/prep/transfer/folder"
)

// syncedUsers returns two machines of one person, which share a folder and one item.
func syncedUsers(t *testing.T) (laptop, desktop *clitest.User, shared string) {
	shared = filepath.Join(t.TempDir(), "shared")
	laptop, desktop = clitest.New(t), clitest.New(t)
	laptop.Run("prep", "add", "Backend", "Databases", "MVCC")
	for _, u := range []*clitest.User{laptop, desktop} {
		if out := u.Run("prep", "sync", shared); !strings.Contains(out, "syncs by itself") {
			t.Fatal(out)
		}
		// It waits for a sync in the background, which would else write into a folder that is being removed.
		last := exec.Command(clitest.Binary(t), "prep", "sync")
		last.Env = u.Env
		t.Cleanup(func() { _ = last.Run() })
	}
	return laptop, desktop, shared
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("it never happened that %s", what)
		}
	}
}

func folderHolds(shared, words string) bool {
	paths, _ := filepath.Glob(filepath.Join(shared, "*.json"))
	for _, path := range paths {
		if content, _ := os.ReadFile(path); strings.Contains(string(content), words) {
			return true
		}
	}
	return false
}

func TestCommandsSyncByThemselves(t *testing.T) {
	t.Parallel()
	laptop, desktop, shared := syncedUsers(t)
	laptop.Run("prep", "edit", "subtopic", "MVCC", "--my-answer", "From the laptop")
	eventually(t, "the change reached the folder with no further command", func() bool { return folderHolds(shared, "From the laptop") })
	eventually(t, "the desktop showed it", func() bool {
		return strings.Contains(desktop.Run("prep", "history", "MVCC", "--json"), "From the laptop")
	})

	desktop.Run("prep", "sync")
	if err := os.Rename(shared, shared+".away"); err != nil {
		t.Fatal(err)
	}
	if r := desktop.Try("", "prep", "log", "MVCC", "4"); r.Code != 0 || !strings.Contains(r.Stderr, "was skipped") {
		t.Errorf("without the folder: %+v", r)
	}
	desktop.Run("prep", "sync", "--off")
	if r := desktop.Try("", "prep", "log", "MVCC", "4"); r.Code != 0 || strings.Contains(r.Stderr, "Sync") {
		t.Errorf("with sync off: %+v", r)
	}
}

func TestASyncThatHangsHoldsNoCommandUp(t *testing.T) {
	t.Parallel()
	laptop, _, shared := syncedUsers(t)
	unlock, err := folder.Lock(t.Context(), laptop.DB())
	if err != nil {
		t.Fatal(err)
	}
	laptop.Run("prep", "log", "MVCC", "4", "--notes", "While it hangs")
	if folderHolds(shared, "While it hangs") {
		t.Error("the sync did not hang")
	}
	unlock()
	eventually(t, "the sync that the command left behind finished", func() bool { return folderHolds(shared, "While it hangs") })
}

func TestTheQueueSaysWhenItHasNotWaitedForASync(t *testing.T) {
	t.Parallel()
	laptop, desktop, _ := syncedUsers(t)
	laptop.Run("prep", "add", "Backend", "Databases", "Sharding")
	laptop.Run("prep", "sync")
	if r := desktop.Try("", "prep", "due"); r.Code != 0 || !strings.Contains(r.Stdout, "Sharding") && !strings.Contains(r.Stderr, "only now coming in") {
		t.Errorf("got %+v", r)
	}
	eventually(t, "it had the item, and no more to say", func() bool {
		r := desktop.Try("", "prep", "due")
		return strings.Contains(r.Stdout, "Sharding") && !strings.Contains(r.Stderr, "Sync")
	})
}

func TestSyncingAMistypedDatabaseDoesNoHarm(t *testing.T) {
	t.Parallel()
	laptop, _, shared := syncedUsers(t)
	typo := filepath.Join(laptop.Home, "typo.db")
	for _, args := range [][]string{{typo}, {typo, "--off"}, {typo, shared + "-new"}, {filepath.Join(laptop.Home, "unmounted", "coach.db"), shared}} {
		r := laptop.Try("", append([]string{"prep", "sync", "--db"}, args...)...)
		if _, err := os.Stat(args[0]); err == nil || r.Code == 0 || !strings.Contains(r.Stderr, "no database") {
			t.Errorf("%v: %+v", args, r)
		}
	}

	// This cannot be told from a new machine.
	out := laptop.Run("prep", "sync", "--db", typo, shared)
	laptop.Run("prep", "sync", "--db", typo)
	if files, _ := os.ReadDir(shared); len(files) != 1 || !strings.Contains(out, "so a new one was made") || !strings.Contains(out, "1 subtopic added") {
		t.Errorf("the folder has %v after: %s", files, out)
	}
}

func TestARunningServerSyncsByItself(t *testing.T) {
	t.Parallel()
	laptop, desktop, shared := syncedUsers(t)
	server := desktop.Command("serve")
	in, _ := server.StdinPipe() // these fail only after Start
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = in.Close(), server.Wait() }()
	replies, id := bufio.NewScanner(out), 0
	call := func(method, params string) string {
		id++
		fmt.Fprintf(in, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`+"\n", id, method, params)
		replies.Scan()
		return replies.Text()
	}
	call("initialize", `{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}`)

	call("tools/call", `{"name":"log_attempt","arguments":{"subtopic_id":1,"score":4,"model_notes":"From the assistant"}}`)
	eventually(t, "the server sent its attempt", func() bool { return folderHolds(shared, "From the assistant") })
	laptop.Run("prep", "add", "Backend", "Databases", "Sharding")
	eventually(t, "the server had the new item", func() bool {
		return strings.Contains(call("tools/call", `{"name":"list_subtopics","arguments":{"topic_id":1}}`), "Sharding")
	})
}

func TestAMissingDatabaseReplacesNoFile(t *testing.T) {
	t.Parallel()
	u := clitest.New(t)
	good := filepath.Join(u.Home, "good")
	if err := os.WriteFile(good, []byte("months of work"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{{"prep", "backup", good}, {"prep", "export", "-o", good}, {"prep", "export"}} {
		r := u.Try("", args...)
		content, _ := os.ReadFile(good)
		if _, err := os.Stat(u.DB()); err == nil || r.Code == 0 || !strings.Contains(r.Stderr, "no database") || string(content) != "months of work" {
			t.Errorf("%v: %+v; the file holds %.20q", args, r, content)
		}
	}
}
