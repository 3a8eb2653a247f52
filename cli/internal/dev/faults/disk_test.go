//go:build linux

package faults

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/coach/coach/cli/internal/dev/bench/rpc"
)

// What the messages must name.
const (
	diskFull = "is full"
	noAccess = "writable"
	damaged  = "damaged"
)

// logUntilFull logs large attempts until one is refused, and returns the others' notes.
func (h *home) logUntilFull(server *rpc.Server) (acknowledged []string) {
	h.Helper()
	for n := range 1000 {
		notes := fmt.Sprint(n, strings.Repeat(" padding", 900))
		if _, err := server.Call("log_attempt", attempt(n, notes)); err != nil {
			if !strings.Contains(err.Error(), diskFull) || n == 0 {
				h.Fatalf("attempt %d: %v; want some to fit, and then a message with %q", n, err, diskFull)
			}
			if h.column(`SELECT id FROM attempts WHERE notes = ?`, notes) != nil {
				h.Fatal("the refused attempt was stored")
			}
			return acknowledged
		}
		acknowledged = append(acknowledged, notes)
	}
	h.Fatal("the disk never filled")
	return nil
}

// onSmallDisk moves the database to a file system of its own.
func (h *home) onSmallDisk() *home {
	disk := filepath.Dir(h.db)
	h.must(os.Mkdir(disk, 0o700))
	if err := syscall.Mount("tmpfs", disk, "tmpfs", 0, "size=3m"); err != nil {
		h.Skipf("cannot mount a tmpfs (%v); TestFileSizeLimit stands in", err)
	}
	h.Cleanup(func() { h.must(syscall.Unmount(disk, syscall.MNT_DETACH)) })
	return h
}

// fillDisk leaves only spare bytes free, until the function that it returns is called.
func (h *home) fillDisk(spare int64) (free func()) {
	h.Helper()
	ballast := filepath.Join(filepath.Dir(h.db), "ballast")
	if err := os.WriteFile(ballast, make([]byte, 4<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
		h.Fatalf("filling the disk: %v", err)
	}
	h.must(os.Truncate(ballast, int64(len(h.read(ballast)))-spare))
	return func() { h.must(os.Remove(ballast)) }
}

func TestFullDiskUnderAServer(t *testing.T) {
	h := newHome(t).onSmallDisk().fill()
	h.env = []string{"CADENCE_MCP_AUDIT_LOG=" + filepath.Join(filepath.Dir(h.db), "audit.jsonl")}
	server := h.serve()
	free := h.fillDisk(512 << 10)
	acknowledged := h.logUntilFull(server)
	h.call(server, "get_due_subtopics", nil)

	free()
	h.call(server, "log_attempt", attempt(0, "room again"))
	h.checkSound()
	h.checkLogged(append(acknowledged, "room again")...)
}

func TestFullDiskUnderCommands(t *testing.T) {
	h := newHome(t).onSmallDisk().fill()
	disk, before := filepath.Dir(h.db), h.sizes()
	export, backup := filepath.Join(disk, "export.json"), filepath.Join(disk, "backup.db")
	h.must(os.WriteFile(export, []byte("last week's"), 0o600))

	free := h.fillDisk(0)
	h.refused(diskFull, "prep", "log", "1", "4")
	free()

	free = h.fillDisk(100 << 10)
	h.refused(diskFull, "prep", "import", h.sheet(500))
	free()

	free = h.fillDisk(100 << 10)
	h.refused("space", "prep", "export", "-o", export)
	h.refused(diskFull, "prep", "backup", backup)
	free()

	h.checkSound()
	h.allOrNothing(before, before, false)
	if got := string(h.read(export)); got != "last week's" {
		t.Errorf("the earlier export became %.40q", got)
	}
	if left, _ := os.ReadDir(disk); len(left) != 2 {
		t.Errorf("files left: %v, want the database and the earlier export", left)
	}
}

func (h *home) limitFiles(size int) {
	const block = 512
	h.wrapper = []string{"sh", "-c", fmt.Sprintf(`ulimit -f %d && exec "$@"`, size/block), "sh"}
}

// The commit fits in the WAL, but moving it into the database stops inside a
// page. That file only looks truncated, and must not be refused.
func TestFileSizeLimitInsideAPage(t *testing.T) {
	h := newHome(t).fill()
	limit, notes := len(h.read(h.db))+512, strings.Repeat("x", 8000)
	h.limitFiles(limit)
	h.run("prep", "log", "1", "4", "--notes", notes)
	if size := len(h.read(h.db)); size != limit {
		t.Fatalf("the database has %d bytes, want it stopped at %d", size, limit)
	}
	h.wrapper = nil
	h.checkSound()
	h.checkLogged(notes)
}

func TestFileSizeLimit(t *testing.T) {
	h := newHome(t).fill()
	h.limitFiles(1 << 20)
	before := h.sizes()
	h.refused(diskFull, "prep", "import", h.sheet(3000))
	h.allOrNothing(before, before, false)

	server := h.serve()
	acknowledged := h.logUntilFull(server)
	h.call(server, "get_due_subtopics", nil)
	h.must(server.Close())

	h.wrapper = nil
	h.checkSound()
	h.checkLogged(acknowledged...)
}

// asOrdinaryUser gives the home to nobody if the tests run as root, whom no mode stops.
func (h *home) asOrdinaryUser() *home {
	const nobody = 65534
	if os.Geteuid() == 0 {
		h.user = &syscall.Credential{Uid: nobody, Gid: nobody}
		h.must(os.Chmod(filepath.Dir(h.dir), 0o755))
		for _, path := range []string{h.dir, filepath.Dir(h.db), h.db} {
			h.must(os.Chown(path, nobody, nobody))
		}
	}
	return h
}

func TestReadOnly(t *testing.T) {
	for name, locked := range map[string]func(db string) string{"folder": filepath.Dir, "file": filepath.Clean} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t).fill().asOrdinaryUser()
			before := h.read(h.db)
			h.must(os.Chmod(locked(h.db), 0o500))
			h.refused(noAccess, "prep", "log", "1", "4")
			if name == "folder" {
				h.refused(noAccess, "prep", "add", "Go", "--db", h.db+".new")
				h.refused(noAccess, "serve")
			}
			if !bytes.Equal(h.read(h.db), before) {
				t.Error("the database changed")
			}

			h.must(os.Chmod(locked(h.db), 0o700))
			h.run("prep", "log", "1", "4", "--notes", "allowed again")
			h.checkSound()
			h.checkLogged("allowed again")
		})
	}
}

func TestTruncatedDatabase(t *testing.T) {
	const page = 4096
	start := newHome(t).fill()
	whole := start.read(start.db)
	for _, size := range []int{1, 50, 100, page, len(whole) / 2, len(whole) - page, len(whole) - 100} {
		t.Run(fmt.Sprint(size, " bytes"), func(t *testing.T) {
			h := newHome(t)
			h.db = filepath.Join(h.dir, "coach.db")
			h.must(os.WriteFile(h.db, whole[:size], 0o600))
			h.refused(damaged, "prep", "due")
			h.refused(damaged, "prep", "log", "1", "4")
			h.refused(damaged, "serve")
			if !bytes.Equal(h.read(h.db), whole[:size]) {
				t.Error("what was left of the database has been changed")
			}
		})
	}
}
