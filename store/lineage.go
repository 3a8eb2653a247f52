package store

import (
	"bytes"
	"encoding/binary"
	"io"
	"io/fs"
	"net/url"
	"os"
)

// A WAL holds nothing that ties it to its database, so we put something in. The
// first commit to each WAL replaces a random token in the table lineage, and keeps
// the one before. A file that has neither token is not the one that the WAL continues.

var lineageLabel = []byte("\x00\xffcoch\xff\x00")

// A lineage is the table's row, after its label.
type lineage struct{ previous, current, file uint64 }

// lineageOn returns the row, if this is the table's page.
func lineageOn(page []byte) (l lineage, found bool) {
	const rowSize = 32
	row, found := bytes.CutPrefix(page[len(page)-rowSize:], lineageLabel)
	if !found {
		return l, false
	}
	number := binary.BigEndian.Uint64
	return lineage{previous: number(row), current: number(row[8:]), file: number(row[16:])}, true
}

// renewLineage gives the database a new token.
func (tx *Tx) renewLineage(file fs.FileInfo) error {
	_, err := tx.exec(`UPDATE lineage SET previous = current, current = randomblob(8), file = ?`, binary.BigEndian.AppendUint64(nil, FileNumber(file)))
	return err
}

// A kinship is how the WAL beside a database relates to it.
type kinship int

const (
	ownWAL   kinship = iota // or nothing shows otherwise
	twinsWAL                // it fits, but was written for another copy, whose process may yet empty it there
	strayWAL                // the two together would be a damaged database
)

// kinshipAtPath judges the WAL that is beside the database now.
func (db *DB) kinshipAtPath() kinship {
	wal, err := os.Open(db.file() + "-wal") // SQLite keeps no lock on it that closing could drop
	if err != nil {
		return ownWAL
	}
	defer wal.Close()
	return db.kinship(wal)
}

// kinship finds a WAL stray only on firm evidence, since that one is thrown away.
func (db *DB) kinship(wal io.ReaderAt) kinship {
	header, headerErr := readWALHeader(wal)
	file, err := readBareFile(db.path)
	switch {
	case file.lacksWALMark:
		return strayWAL
	case err != nil: // a checkpoint may be under way, or have been cut short
		return ownWAL
	case headerErr != nil:
		return ownWAL
	}

	found := ownWAL
	for frame, err := range header.frames(wal) {
		if err != nil { // the file's token may be in what we cannot read
			return ownWAL
		}
		l, isLineage := lineageOn(frame.page)
		if !isLineage {
			continue
		}
		if l.previous != file.token && l.current != file.token {
			found = strayWAL
			continue
		}
		if info, err := os.Stat(db.path); err == nil && l.file != 0 && l.file != FileNumber(info) {
			return twinsWAL
		}
		return ownWAL
	}
	if now, err := readWALHeader(wal); err != nil || now != header { // another process began it anew while we read
		return ownWAL
	}
	return found
}

// A bareFile is what a database says without its WAL.
type bareFile struct {
	lacksWALMark bool // its header says that it has no WAL, as a backup's does
	token        uint64
}

// readBareFile asks SQLite, because closing a descriptor of our own would drop SQLite's locks.
func readBareFile(path string) (file bareFile, err error) {
	raw, err := openAsIs(path, url.Values{"mode": {"ro"}, "immutable": {"1"}})
	if err != nil {
		return file, err
	}
	defer raw.Close()
	raw.sql.SetMaxIdleConns(1)
	var version int // the header's 19th byte is 1 without a WAL, and 2 with one
	err = raw.sql.QueryRow(`SELECT substr(data, 19, 1) = x'01', user_version FROM sqlite_dbpage, pragma_user_version WHERE pgno = 1`).
		Scan(&file.lacksWALMark, &version)
	if err != nil || version < 2 {
		return file, err
	}
	var token []byte
	if err := raw.sql.QueryRow(`SELECT current FROM lineage WHERE length(current) = 8`).Scan(&token); err != nil {
		return file, err
	}
	file.token = binary.BigEndian.Uint64(token)
	return file, nil
}
