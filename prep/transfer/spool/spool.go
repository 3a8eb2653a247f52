// Package spool sets attempts aside while an import has no use for them: in
// memory while they are few, and beyond that in a temporary file.
//
// It is there for one target in docs/performance.md: importing a million attempts in under 256 MiB.
package spool

import (
	"encoding/binary"
	"os"
	"slices"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/store"
)

// Sizes in bytes.
const (
	firstSpill = 12 << 20  // enough for a sync of 50,000 attempts to need no file
	batch      = 256 << 10 // of each later spill
	sizeBytes  = 4         // each record starts with its size
)

// A Spool holds attempts. The zero value is empty, and one that was added to must be closed.
type Spool struct {
	file    *os.File // the older records; nil until there are too many
	written Place    // the size of the file
	recent  []byte   // the records that follow those in the file
	scratch []byte   // for reading the file
}

// A Place is where an attempt is in its spool. Places rise in the order of adding.
type Place int64

// Add keeps a copy of an attempt.
func (s *Spool) Add(a *store.WholeAttempt) (Place, error) {
	switch size := len(s.recent); {
	case size >= firstSpill, size >= batch && s.file != nil:
		if err := s.spill(); err != nil {
			return 0, NoRoom(err)
		}
	case size >= batch && cap(s.recent) < firstSpill:
		// Growing step by step would cost a day's sync a tenth of its 0.5 s.
		s.recent = slices.Grow(s.recent, firstSpill)
	}
	start := len(s.recent)
	s.recent = appendAttempt(append(s.recent, make([]byte, sizeBytes)...), a)
	binary.LittleEndian.PutUint32(s.recent[start:], uint32(len(s.recent)-start))
	return s.written + Place(start), nil
}

// spill moves the recent records to the file.
func (s *Spool) spill() error {
	if s.file == nil {
		file, err := os.CreateTemp("", "coach-attempts-")
		if err != nil {
			return err
		}
		s.file = file
		_ = os.Remove(file.Name()) // so that not even a kill leaves it behind; Windows refuses, and Close tries again
	}
	if _, err := s.file.WriteAt(s.recent, int64(s.written)); err != nil {
		return err
	}
	s.written += Place(len(s.recent))
	s.recent = make([]byte, 0, 2*batch)
	return nil
}

// Get returns the attempt that was added at a place.
func (s *Spool) Get(place Place) (store.WholeAttempt, error) {
	if place >= s.written {
		return readAttempt(s.recent[place-s.written+sizeBytes:]), nil
	}
	const usualSize = 512 // one read fetches most records
	record, err := s.read(place, usualSize)
	if err == nil && sizeOf(record) > usualSize {
		record, err = s.read(place, sizeOf(record))
	}
	if err != nil {
		return store.WholeAttempt{}, NoRoom(err)
	}
	return readAttempt(record[sizeBytes:]), nil
}

func sizeOf(record []byte) int { return int(binary.LittleEndian.Uint32(record)) }

// read returns size bytes of the file, or as many as were written.
func (s *Spool) read(from Place, size int) ([]byte, error) {
	size = min(size, int(s.written-from))
	s.scratch = slices.Grow(s.scratch[:0], size)[:size]
	_, err := s.file.ReadAt(s.scratch, int64(from))
	return s.scratch, err
}

// Close discards the attempts.
func (s *Spool) Close() {
	if s.file != nil {
		_ = s.file.Close() // nothing in it is wanted any more
		_ = os.Remove(s.file.Name())
	}
	*s = Spool{}
}

// NoRoom explains a failure of the temporary folder.
func NoRoom(cause error) error {
	return fault.New(fault.Unavailable, "The temporary folder is full or cannot be written; nothing was changed.").
		Then("Free some space, or set TMPDIR to another folder.").Because(cause)
}
