package store

import (
	"net/url"
	"os"
	"time"
)

// SQLite pairs a database with the WAL and the index beside it by name alone.
// This file keeps those of a former file away from one that has taken its place.

// markWAL gives an empty WAL the time of its database, by which others can tell that the two belong together.
func (db *DB) markWAL() {
	wal := db.file() + "-wal"
	if info, err := os.Stat(db.path); err == nil && !hasContent(wal) {
		_ = os.Chtimes(wal, time.Time{}, info.ModTime()) // without it, others only wait a moment
	}
}

// waitForFormerFile gives an idle coach, which still holds the file that was at
// the path before, time to notice. Its index of the WAL has that file's size.
func (db *DB) waitForFormerFile() {
	for deadline := time.Now().Add(10 * lookEvery); time.Now().Before(deadline); time.Sleep(lookEvery / 20) {
		wal, err := os.Stat(db.file() + "-wal")
		if err != nil || wal.Size() > 0 {
			return
		}
		if info, err := os.Stat(db.path); err != nil || info.ModTime().Equal(wal.ModTime()) {
			return
		}
	}
}

// emptyStrayWAL keeps a backup that was put in the database's place from being
// mixed with the WAL of the file before, which a killed process has left.
func (db *DB) emptyStrayWAL() error {
	wal := db.file() + "-wal"
	if !hasContent(wal) || !lacksWALMark(db.path) {
		return nil
	}
	return os.Truncate(wal, 0)
}

// lacksWALMark reports whether a database's header says that it has no WAL, as a
// backup's does. It asks SQLite, because closing a descriptor of our own would drop SQLite's locks.
func lacksWALMark(path string) bool {
	raw, err := openAsIs(path, url.Values{"mode": {"ro"}, "immutable": {"1"}})
	if err != nil {
		return false
	}
	defer raw.Close()
	var lacks bool // the header's 19th byte is 1 without a WAL, and 2 with one
	err = raw.sql.QueryRow(`SELECT substr(data, 19, 1) = x'01' FROM sqlite_dbpage WHERE pgno = 1`).Scan(&lacks)
	return err == nil && lacks
}

func hasContent(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > 0
}
