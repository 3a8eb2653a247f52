package transfer

import (
	"bufio"
	"bytes"
	"io"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/store"
)

// writeJSON streams an export with a row on each line, which suits grep and diff.
func writeJSON(w io.Writer, tx *prep.Tx, studyID int64) error {
	out := bufio.NewWriterSize(w, 256<<10) // it keeps its first error for the next Write and for Flush
	header, err := appendRow(nil, headerOf(tx))
	if err != nil {
		return err
	}
	_, _ = out.Write(bytes.TrimSuffix(header, []byte("}")))
	for _, s := range sections() {
		_, _ = out.WriteString(",\n\"" + s.name + "\":[")
		if err := writeRows(out, tx.Store, s, studyID); err != nil {
			return err
		}
		_, _ = out.WriteString("\n]")
	}
	_, _ = out.WriteString("}\n")
	return out.Flush()
}

func writeRows(w io.Writer, tx *store.Tx, s section, studyID int64) error {
	var buf []byte
	before := "\n"
	return pipeline(func(emit func(any) error) error {
		return s.each(tx, store.Scope{StudyID: studyID}, func(_ int64, row any) error { return emit(row) })
	}, func(row *any) (err error) {
		if buf, err = appendRow(append(buf[:0], before...), *row); err == nil {
			_, err = w.Write(buf)
		}
		before = ",\n"
		return err
	})
}

func appendRow(buf []byte, row any) ([]byte, error) {
	if a, ok := row.(*store.AttemptRow); ok {
		return appendAttempt(buf, a), nil
	}
	w := bytes.NewBuffer(buf)
	// An interview's transcript is null if it was never fetched, which differs from empty.
	err := json.MarshalWrite(w, row, json.FormatNilSliceAsNull(true), json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	return w.Bytes(), err
}

// appendAttempt writes by hand the rows that make up nine tenths of an export.
func appendAttempt(b []byte, a *store.AttemptRow) []byte {
	b = strconv.AppendInt(append(b, `{"id":`...), a.ID, 10)
	b = strconv.AppendInt(append(b, `,"subtopic_id":`...), a.SubtopicID, 10)
	b = a.At.Time().AppendFormat(append(b, `,"timestamp":"`...), time.RFC3339)
	b = a.Day.Time().AppendFormat(append(b, `","study_day":"`...), time.RFC3339) // the one layout with a fast path
	b = strconv.AppendInt(append(b[:len(b)-len("T00:00:00Z")], `","score":`...), int64(a.Score), 10)
	b, _ = jsontext.AppendQuote(append(b, `,"model_notes":`...), a.Notes) // its one error is a byte replaced by U+FFFD
	if b = append(b, `,"question_asked":`...); a.Question == "" {
		b = append(b, "null"...)
	} else {
		b, _ = jsontext.AppendQuote(b, a.Question)
	}
	b = strconv.AppendBool(append(b, `,"practice":`...), a.Practice)
	b = strconv.AppendBool(append(b, `,"undone":`...), a.Void)
	if a.Predicted != nil {
		b = strconv.AppendFloat(append(b, `,"predicted_recall":`...), *a.Predicted, 'g', -1, 64)
	}
	if a.Saved != nil {
		b = append(append(b, `,"state_before":`...), a.Saved...)
	}
	return append(b, '}')
}
