package snapshot

import (
	"bytes"
	"context"
	"encoding/json/v2"
	"io"
	"maps"
	"math"
	"strconv"

	"github.com/coach/coach/store"
)

// Nearly all of a sync file is attempts that the reader has. So each state in it has a
// fingerprint of the item's attempts, and they are decoded only if that is new here.
// A day's sync needs this to take under 0.5 s.

// ReadNews is [Read] and [Snapshot.SkipKnown] for a file that was written with [WriteOptions.Brief].
// known is called once the file has been read, so it can be loaded meanwhile.
func ReadNews(ctx context.Context, file io.ReaderAt, known func() Known) (*Snapshot, error) {
	r := newReader(ctx, io.NewSectionReader(file, 0, math.MaxInt64), 0, func(string, int, int) {})
	r.passed, r.snapshot.isPartial = map[int64][]span{}, true
	s, err := r.snapshot.checked(r.explain(r.document()))
	if err != nil {
		return nil, err
	}
	for _, state := range s.states {
		s.fingerprints[state.SubtopicID] = uint64(state.Attempts)
	}
	s.SkipKnown(known())
	if err := r.readPassed(file); err != nil {
		s.Close()
		return nil, r.explain(err)
	}
	return s, nil
}

// A span is where a row is in its file.
type span struct{ offset, size int64 }

// passAttempt notes where the next attempt is, under its subtopic, or under 0 if it is not spelt as we write it.
func (r *reader) passAttempt() error {
	row, err := r.decoder.ReadValue()
	if err != nil {
		return err
	}
	_, rest, _ := bytes.Cut(row, []byte(`,"subtopic_id":`))
	digits, _, _ := bytes.Cut(rest, []byte(","))
	id, _ := strconv.ParseInt(string(digits), 10, 64)
	r.passed[id] = append(r.passed[id], span{offset: r.decoder.InputOffset() - int64(len(row)), size: int64(len(row))})
	return nil
}

// readPassed decodes the attempts that were passed over, but for those of the subtopics whose whole history is known.
func (r *reader) readPassed(file io.ReaderAt) error {
	s := r.snapshot
	maps.DeleteFunc(r.passed, func(id int64, _ []span) bool { return s.settled[id] && s.fingerprints[id] != 0 })
	for _, spans := range r.passed {
		for _, at := range spans {
			encoded, row := make([]byte, at.size), new(Attempt)
			if _, err := file.ReadAt(encoded, at.offset); err != nil {
				return err
			}
			if err := json.Unmarshal(encoded, row); err != nil {
				return damaged(0, "an attempt cannot be read")
			}
			if err := r.add(attemptList, row, 0); err != nil {
				return err
			}
			delete(s.settled, row.SubtopicID)
		}
		if err := r.in.ctx.Err(); err != nil {
			return err
		}
	}
	uids := uidsByRef{}
	for _, sub := range s.subtopics {
		uids[refTo(store.Subtopics, sub.ID)] = sub.UID
	}
	return s.checkAttempts(uids)
}
