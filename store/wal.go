package store

import (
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

// dropFormerWAL deals with the WAL of a file that was at the path before. A coach
// that still holds that file gets time to notice, and to take its WAL and its index
// away. What a killed process has left is emptied.
func (db *DB) dropFormerWAL() error {
	for deadline := time.Now().Add(10 * lookEvery); time.Now().Before(deadline); time.Sleep(lookEvery / 20) {
		if !db.mayHaveFormerWAL() {
			return nil
		}
	}
	wal := db.file() + "-wal"
	if hasContent(wal) && db.kinshipAtPath() == strayWAL {
		return os.Truncate(wal, 0)
	}
	return nil
}

func (db *DB) mayHaveFormerWAL() bool {
	wal, err := os.Stat(db.file() + "-wal")
	switch {
	case err != nil:
		return false
	case wal.Size() > 0:
		return db.kinshipAtPath() != ownWAL
	}
	info, err := os.Stat(db.path) // an empty one's index still has the former file's size
	return err == nil && !info.ModTime().Equal(wal.ModTime())
}

func hasContent(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > 0
}
