package format

import (
	"bytes"
	"io"
	"iter"
	"strconv"
	"strings"
	"time"
)

// The headers of the three tables. The sheet reader knows them too.
const (
	subtopicsHeader  = "id,study,topic,name,description,url,mastery_level,ease_factor,interval_days,consecutive_correct,next_review_date"
	attemptsHeader   = "id,subtopic_id,study,topic,subtopic,attempted_at,study_day,score,practice,question_asked,model_notes"
	interviewsHeader = "session_id,study,role_title,seniority,focus_areas,status,started_at,finished_at,score,summary"
)

// WriteSubtopicsCSV writes one row a subtopic. Read takes it back unchanged.
func WriteSubtopicsCSV(w io.Writer, rows iter.Seq2[SubtopicRow, error]) error {
	return writeRows(w, subtopicsHeader+"\n", "", rows, func(out *bytes.Buffer, r SubtopicRow) {
		writeRecord(out, ',', strconv.FormatInt(r.ID, 10),
			guard(r.Study), guard(r.Topic), guard(r.Name), guard(r.Description), guard(r.URL),
			strconv.Itoa(r.Mastery), decimal(r.Ease), strconv.Itoa(r.Interval), strconv.Itoa(r.Streak), r.NextReview)
	})
}

// WriteAttemptsCSV writes one row an attempt.
func WriteAttemptsCSV(w io.Writer, rows iter.Seq2[AttemptRow, error]) error {
	return writeRows(w, attemptsHeader+"\n", "", rows, func(out *bytes.Buffer, r AttemptRow) {
		writeRecord(out, ',', strconv.FormatInt(r.ID, 10), strconv.FormatInt(r.SubtopicID, 10),
			guard(r.Study), guard(r.Topic), guard(r.Subtopic), instant(r.At), r.Day,
			strconv.Itoa(r.Score), strconv.FormatBool(r.Practice), guard(r.Question), guard(r.Notes))
	})
}

// WriteInterviewsCSV writes one row an interview.
func WriteInterviewsCSV(w io.Writer, rows iter.Seq2[InterviewRow, error]) error {
	return writeRows(w, interviewsHeader+"\n", "", rows, func(out *bytes.Buffer, r InterviewRow) {
		score := ""
		if r.Score != nil {
			score = decimal(*r.Score)
		}
		writeRecord(out, ',', guard(r.SessionID), guard(r.Study), guard(r.Role), guard(r.Seniority),
			guard(strings.Join(r.FocusAreas, "; ")), guard(r.Status),
			instant(r.StartedAt), instant(r.FinishedAt), score, guard(r.Summary))
	})
}

// writeRecord quotes more than encoding/csv does: a spreadsheet that splits on
// semicolons or tabs must not find a formula inside a cell, and Anki skips a
// line that starts with a bare #.
func writeRecord(out *bytes.Buffer, sep byte, cells ...string) {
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

func instant(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}
