package sheet

import (
	"bytes"
	"io"
	"iter"
	"strconv"
	"strings"
	"time"

	"github.com/coach/coach/prep/format"
)

// The first columns of two tables, by which the reader knows that they do not import.
const (
	attemptsHeader   = "id,subtopic_id,study,topic,subtopic,attempted_at,study_day,score,practice,question_asked,model_notes"
	interviewsHeader = "session_id,study,role_title,seniority,focus_areas,status,started_at,finished_at,score,summary"
)

// WriteAttempts writes one row an attempt.
func WriteAttempts(w io.Writer, rows iter.Seq2[format.AttemptRow, error]) error {
	return format.WriteRows(w, attemptsHeader+",answer,minutes\n", "", rows, func(out *bytes.Buffer, r format.AttemptRow) {
		WriteRecord(out, ',', strconv.FormatInt(r.ID, 10), strconv.FormatInt(r.SubtopicID, 10),
			guard(r.Study), guard(r.Topic), guard(r.Subtopic), instant(r.At), r.Day,
			strconv.Itoa(r.Score), strconv.FormatBool(r.Practice), guard(r.Question), guard(r.Notes),
			guard(r.Answer), decimalOrBlank(r.Minutes))
	})
}

// WriteInterviews writes one row an interview.
func WriteInterviews(w io.Writer, rows iter.Seq2[format.InterviewRow, error]) error {
	return format.WriteRows(w, interviewsHeader+",source,outcome\n", "", rows, func(out *bytes.Buffer, r format.InterviewRow) {
		score := ""
		if r.Score != nil {
			score = decimal(*r.Score)
		}
		WriteRecord(out, ',', guard(r.SessionID), guard(r.Study), guard(r.Role), guard(r.Seniority),
			guard(strings.Join(r.FocusAreas, "; ")), guard(r.Status),
			instant(r.StartedAt), instant(r.FinishedAt), score, guard(r.Summary), guard(r.Source), guard(r.Outcome))
	})
}

// WriteRecord writes one row. It quotes more than encoding/csv does: a spreadsheet that splits on
// semicolons or tabs must not find a formula inside a cell, and Anki skips a
// line that starts with a bare #.
func WriteRecord(out *bytes.Buffer, sep byte, cells ...string) {
	for i, c := range cells {
		if i > 0 {
			out.WriteByte(sep)
		}
		if !strings.ContainsAny(c, "\",;\t\r\n") && !strings.HasPrefix(c, "#") && strings.TrimSpace(c) == c {
			out.WriteString(c)
			continue
		}
		out.WriteByte('"')
		out.WriteString(strings.ReplaceAll(c, `"`, `""`))
		out.WriteByte('"')
	}
	out.WriteByte('\n')
}

func decimal(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }

func decimalOrBlank(f float64) string {
	if f == 0 {
		return ""
	}
	return decimal(f)
}

func instant(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}
