package store

import (
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"time"
)

// SQLite pairs a database with the WAL and the index beside it by name alone.
// This file keeps those of a former file away from one that has taken its place.

// markWAL gives an empty WAL a time by which others can tell that it belongs to its database.
// It is told the file, since another may be at the path by now.
func (db *DB) markWAL(file fs.FileInfo) {
	wal := db.file() + "-wal"
	if !hasContent(wal) {
		_ = os.Chtimes(wal, time.Time{}, markOf(file)) // without it, others only wait a moment
	}
}

// markOf is a time in the two days before a file's own, that depends on which file
// it is and how large. Its own would not do: two files can share a tick of the clock.
func markOf(file fs.FileInfo) time.Time {
	const step = 2 * time.Second // which every file system can store
	sum := crc32.ChecksumIEEE(fmt.Append(nil, FileNumber(file), file.Size(), file.ModTime().UnixNano()))
	return file.ModTime().Truncate(step).Add(-time.Duration(sum%(1<<16)) * step)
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
	if hasContent(db.file()+"-wal") && db.kinshipAtPath() != ownWAL {
		return true
	}
	// The WAL is looked at afresh, since its process may have emptied it meanwhile.
	wal, err := os.Stat(db.file() + "-wal")
	if err != nil || wal.Size() > 0 {
		return false
	}
	info, err := os.Stat(db.path) // an empty one's index still has the former file's size
	return err == nil && !markOf(info).Equal(wal.ModTime())
}

func hasContent(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > 0
}
