package spool

import (
	"encoding/binary"
	"math"

	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// A record is an attempt's fields, one after another. Only the process that wrote it ever reads it.

func appendAttempt(b []byte, a *store.WholeAttempt) []byte {
	for _, n := range []int64{a.UID, a.ID, a.SubtopicID, int64(a.At), int64(a.Day), int64(a.Score)} {
		b = binary.AppendVarint(b, n)
	}
	b = appendBool(b, a.Practice)
	b = appendBool(b, a.Void)
	b = appendOptional(b, a.Predicted, appendFloat)
	b = appendText(b, a.Notes)
	b = appendText(b, a.Question)
	b = appendText(b, a.Answer)
	b = appendFloat(b, a.Minutes)
	b = appendOptional(b, a.InterviewID, binary.AppendVarint)
	return appendOptional(b, a.Saved, appendText)
}

func readAttempt(record []byte) store.WholeAttempt {
	r := reader{rest: record}
	return store.WholeAttempt{UID: r.int(),
		ID:          r.int(),
		SubtopicID:  r.int(),
		At:          store.Unix(r.int()),
		Day:         sm2.Day(r.int()),
		Score:       int(r.int()),
		Practice:    r.bool(),
		Void:        r.bool(),
		Predicted:   optional(r.bool(), r.float),
		Notes:       r.text(),
		Question:    r.text(),
		Answer:      r.text(),
		Minutes:     r.float(),
		InterviewID: optional(r.bool(), r.int),
		Saved:       optional(r.bool(), r.text)}
}

func appendBool(b []byte, v bool) []byte {
	if v {
		return append(b, 1)
	}
	return append(b, 0)
}

func appendFloat(b []byte, f float64) []byte {
	return binary.AppendVarint(b, int64(math.Float64bits(f)))
}

func appendText(b []byte, text string) []byte {
	return append(binary.AppendVarint(b, int64(len(text))), text...)
}

func appendOptional[T any](b []byte, v *T, appendValue func([]byte, T) []byte) []byte {
	if v == nil {
		return appendBool(b, false)
	}
	return appendValue(appendBool(b, true), *v)
}

// A reader takes values off the front of a record.
type reader struct{ rest []byte }

func (r *reader) int() int64 {
	n, size := binary.Varint(r.rest)
	r.rest = r.rest[size:]
	return n
}

func (r *reader) take(size int64) []byte {
	taken := r.rest[:size]
	r.rest = r.rest[size:]
	return taken
}

func (r *reader) bool() bool { return r.take(1)[0] == 1 }

func (r *reader) float() float64 { return math.Float64frombits(uint64(r.int())) }

func (r *reader) text() string { return string(r.take(r.int())) }

func optional[T any](present bool, read func() T) *T {
	if !present {
		return nil
	}
	return new(read())
}
