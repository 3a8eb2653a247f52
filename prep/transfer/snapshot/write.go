package snapshot

import (
	"bufio"
	"bytes"
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"math"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/store"
)

// Header is what an export says before its lists.
type Header struct {
	Version    int      `json:"format_version"`
	ExportedAt Instant  `json:"exported_at"`
	Settings   Settings `json:"settings"`
}

// HeaderOf returns the header of an export made in the transaction.
func HeaderOf(tx *prep.Tx) Header {
	return Header{Version: Version, ExportedAt: Instant(tx.Now), Settings: settingsOf(tx.Store.Owner)}
}

// WriteOptions narrows an export. The zero value leaves nothing out.
type WriteOptions struct {
	StudyID int64
	// Brief leaves out the state_before of all but the last week's attempts, which is half of the bytes.
	// It adds the fingerprints that [ReadNews] goes by.
	Brief bool
}

// Write streams an export with a row on each line, which suits grep and diff.
func Write(w io.Writer, tx *prep.Tx, o WriteOptions) error {
	const week = 7 * 24 * 60 * 60
	e := Encoder{undoSince: math.MinInt64}
	if o.Brief {
		e.undoSince, e.attempts = Instant(tx.Now-week), fingerprints{}
	}
	out := bufio.NewWriterSize(w, 256<<10) // it keeps its first error for the next Write and for Flush
	header, err := e.Encode(HeaderOf(tx))
	if err != nil {
		return err
	}
	_, _ = out.Write(bytes.TrimSuffix(header, []byte("}")))
	for _, list := range Lists() {
		_, _ = out.WriteString(",\n\"" + list.Name + "\":[")
		if err := e.writeRows(out, tx.Store, list, store.Part{StudyID: o.StudyID}); err != nil {
			return err
		}
		_, _ = out.WriteString("\n]")
	}
	_, _ = out.WriteString("}\n")
	return out.Flush()
}

func (e *Encoder) writeRows(out *bufio.Writer, tx *store.Tx, list List, part store.Part) error {
	separator := "\n"
	return inParallel(func(emit func(any) error) error {
		return list.Each(tx, part, func(_ int64, row any) error { return emit(row) })
	}, func(row any) error {
		encoded, err := e.Encode(row)
		if err != nil {
			return err
		}
		_, _ = out.WriteString(separator)
		separator = ",\n"
		_, err = out.Write(encoded)
		return err
	})
}

// An Encoder turns rows into JSON.
type Encoder struct {
	undoSince Instant
	attempts  fingerprints // of those so far; nil if they are not to be written
	buffer    bytes.Buffer
}

// NewEncoder returns an encoder that leaves nothing out.
func NewEncoder() *Encoder { return &Encoder{undoSince: math.MinInt64} }

var encoding = json.JoinOptions(
	json.FormatNilSliceAsNull(true),           // a transcript that was never fetched differs from an empty one
	jsonv1.OmitEmptyWithLegacySemantics(true), // as in the tools' results, which share some of the types
	json.Deterministic(true),
	jsontext.AllowInvalidUTF8(true),
)

// Encode returns a row's JSON, which is valid until the next call.
func (e *Encoder) Encode(row any) ([]byte, error) {
	e.buffer.Reset()
	switch row := row.(type) {
	case *Attempt:
		if e.attempts != nil {
			e.attempts.addAttempt(new(row.whole()))
		}
		var before *store.Schedule
		if *row.At >= e.undoSince {
			before = row.unpacked()
		}
		e.buffer.Write(appendAttempt(e.buffer.AvailableBuffer(), row, before))
		return e.buffer.Bytes(), nil
	case *State:
		row.Attempts = UID(e.attempts[row.SubtopicID])
	case *Adjustment:
		row.unpack()
	}
	err := json.MarshalWrite(&e.buffer, row, encoding)
	return e.buffer.Bytes(), err
}
