package store

import (
	"io/fs"
	"os"
	"time"
)

// SQLite pairs a database with the WAL and the index beside it by name alone.
// This file keeps those of a former file away from one that has taken its place.

// markWAL gives an empty WAL the time of its database, by which others can tell that the two belong together.
// It is told the file, since another may be at the path by now.
func (db *DB) markWAL(file fs.FileInfo) {
	wal := db.file() + "-wal"
	if !hasContent(wal) {
		_ = os.Chtimes(wal, time.Time{}, file.ModTime()) // without it, others only wait a moment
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
	if hasContent(db.file()+"-wal") && db.kinshipAtPath() != ownWAL {
		return true
	}
	// The WAL is looked at afresh, since its process may have emptied it meanwhile.
	wal, err := os.Stat(db.file() + "-wal")
	if err != nil || wal.Size() > 0 {
		return false
	}
	info, err := os.Stat(db.path) // an empty one's index still has the former file's size
	return err == nil && !info.ModTime().Equal(wal.ModTime())
}

// outwaitFormerIndex closes the connections, and reports whether another process has the
// file open and has now had time to notice a replacement. Until it does, its index
// makes a larger file look damaged. The mark misses one that came in the same tick of the clock.
func (db *DB) outwaitFormerIndex() bool {
	_ = db.closeConnections() // they have only read
	if !hasContent(db.file() + "-shm") {
		return false
	}
	time.Sleep(5 * lookEvery)
	return true
}

func hasContent(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > 0
}
