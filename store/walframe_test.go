package store

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
)

var errUnreadable = errors.New("unreadable")

// A failingWAL cannot be read from an offset on.
type failingWAL struct {
	content []byte
	from    int64
}

func (w failingWAL) ReadAt(p []byte, at int64) (int, error) {
	if at >= w.from {
		return 0, errUnreadable
	}
	return bytes.NewReader(w.content).ReadAt(p, at)
}

func TestAWALThatCannotBeReadToItsEndIsReportedAndNeverFoundStray(t *testing.T) {
	path := filepath.Join(t.TempDir(), "other.db")
	other, db := open(t, path), open(t, filepath.Join(t.TempDir(), "coach.db"))
	var content []byte
	err := errors.Join(db.EmptyWAL(t.Context()), other.Read(t.Context(), "a", func(*Tx) (err error) { // which keeps the WAL from being emptied
		if err := other.Write(t.Context(), "a", addStudy("Go")); err != nil {
			return err
		}
		content, err = os.ReadFile(path + "-wal")
		return err
	}))
	if err != nil || db.kinship(bytes.NewReader(content)) != strayWAL {
		t.Fatalf("another database's WAL is not found stray (%v)", err)
	}

	for _, from := range []int{0, len(content) / 2, len(content)} {
		wal := failingWAL{content, int64(from)}
		header, err := readWALHeader(wal)
		for _, frameErr := range header.frames(wal) {
			err = frameErr
		}
		if found := db.kinship(wal); !errors.Is(err, errUnreadable) || found != ownWAL {
			t.Errorf("failing from byte %d: got %v and kinship %d", from, err, found)
		}
	}
}
