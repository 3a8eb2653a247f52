package store

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"os"
	"slices"
)

// When SQLite moves rows to another page, it leaves their bytes in the gap in the
// middle of the old one. A sweep zeroes every gap. Unlike VACUUM it needs the
// write lock only for moments, so one guest's wipe does not stall the others.
//
// The layouts are those of https://sqlite.org/fileformat.html.

// sweep removes the leftovers of all rows that were deleted before it began.
func (db *DB) sweep(ctx context.Context) error {
	const pagesPerWrite = 200
	var pages []int64
	err := db.read(ctx, func(tx *Tx) (err error) {
		pages, err = tx.pagesWithLeftovers()
		return err
	})
	if err != nil {
		return err
	}
	for some := range slices.Chunk(pages, pagesPerWrite) {
		if err := db.write(ctx, func(tx *Tx) error { return tx.clearGaps(some) }); err != nil {
			return err
		}
	}

	// A write may renumber a page, and so have carried a gap past us. This second
	// look misses none: while its snapshot is open, all that changes stays in the WAL.
	return db.read(ctx, func(snapshot *Tx) error {
		pages, err := snapshot.pagesWithLeftovers()
		if err != nil {
			return err
		}
		// It shares no commit, since the WAL would not yet name the pages that the others changed.
		return db.writeThrough(ctx, (*conn).transact, func(tx *Tx) error {
			changed, err := pagesInWAL(db.file() + "-wal")
			if err != nil {
				return err
			}
			return tx.clearGaps(append(pages, changed...))
		})
	})
}

// canSweep reports whether [gapOf] can tell a page's kind. Other pages begin
// with a page number, which must be small enough not to look like a kind, or are those of auto-vacuum.
func (tx *Tx) canSweep() (can bool, err error) {
	err = tx.get([]any{&can}, `SELECT journal_mode = 'wal' AND auto_vacuum = 0 AND page_count < 0x1000000
		FROM pragma_journal_mode, pragma_auto_vacuum, pragma_page_count`)
	return can, err
}

func (tx *Tx) pagesWithLeftovers() (pages []int64, err error) {
	var number int64
	var page []byte
	err = tx.each([]any{&number, &page}, func() error {
		if !allZero(gapOf(page)) {
			pages = append(pages, number)
		}
		return nil
	}, `SELECT pgno, data FROM sqlite_dbpage`)
	return pages, err
}

func (tx *Tx) clearGaps(pages []int64) error {
	for _, number := range slices.Compact(slices.Sorted(slices.Values(pages))) {
		var page []byte
		err := tx.get([]any{&page}, `SELECT data FROM sqlite_dbpage WHERE pgno = ?`, number)
		if err != nil && !errors.Is(err, ErrNotFound) { // the WAL may name a page that was never committed
			return err
		}
		if gap := gapOf(page); !allZero(gap) {
			clear(gap)
			if _, err := tx.exec(`UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?`, page, number); err != nil {
				return err
			}
		}
	}
	return nil
}

// gapOf returns the unused bytes between a b-tree page's cell pointers and its cells. Other pages have none.
func gapOf(page []byte) []byte {
	const interiorIndex, interiorTable, leafIndex, leafTable = 2, 5, 10, 13
	var header int
	switch {
	case len(page) == 0:
		return nil
	case page[0] == interiorIndex, page[0] == interiorTable:
		header = 12
	case page[0] == leafIndex, page[0] == leafTable:
		header = 8
	default:
		return nil
	}
	cells := int(binary.BigEndian.Uint16(page[3:]))
	start, end := header+2*cells, cmp.Or(int(binary.BigEndian.Uint16(page[5:])), 1<<16)
	if start > end || end > len(page) { // damaged
		return nil
	}
	return page[start:end]
}

func allZero(b []byte) bool { return bytes.Count(b, []byte{0}) == len(b) }

// pagesInWAL lists every page that the WAL has a version of.
func pagesInWAL(path string) (pages []int64, err error) {
	wal, err := os.Open(path) // SQLite keeps no lock on it that closing could drop
	if err != nil {
		return nil, err
	}
	defer wal.Close()
	header, err := readWALHeader(wal)
	if err != nil {
		return nil, err
	}
	for frame, err := range header.frames(wal) {
		if err != nil {
			return nil, err
		}
		pages = append(pages, frame.pageNumber)
	}
	return pages, nil
}
