package format

import (
	"bytes"
	"io"
	"iter"
	"time"

	"github.com/coach/coach/prep/item"
)

// A SubtopicRow is one subtopic on its way out. Writers expect the rows of a
// study, and of a topic, to come together. Days are written as 2006-01-02.
type SubtopicRow struct {
	ID     int64
	GUID   string // its stable identity in Anki
	Origin string // the same for a spreadsheet or an outline, with a digest of the row that shows later edits
	Study  string
	Topic  string
	item.Content
	Paused bool

	Mastery    int
	Ease       float64
	Interval   int
	Streak     int
	NextReview string
}

// An AttemptRow is one attempt on its way out.
type AttemptRow struct {
	ID         int64
	SubtopicID int64
	Study      string
	Topic      string
	Subtopic   string
	At         time.Time
	Day        string // the study day
	Score      int
	Practice   bool
	Question   string
	Notes      string
	Answer     string
	Minutes    float64 // 0 if it was not timed
}

// An InterviewRow is one practice interview on its way out.
type InterviewRow struct {
	SessionID  string
	Study      string
	Role       string
	Seniority  string
	FocusAreas []string
	Status     string
	StartedAt  time.Time
	FinishedAt time.Time // zero while it is open
	Score      *float64  // nil until it is scored
	Summary    string
	Source     string
	Outcome    string
}

// An Event is an all-day entry in a calendar.
type Event struct {
	UID         string // the same in every export, so that calendars update it
	Day         time.Time
	Summary     string
	Description string
}

// WriteRows is the frame of every writer. It stops at the first error from
// either side, so that a closed pipe ends the query behind the rows.
func WriteRows[T any](w io.Writer, header, footer string, rows iter.Seq2[T, error], write func(*bytes.Buffer, T)) error {
	out := bytes.NewBufferString(header)
	for r, err := range rows {
		if err != nil {
			return err
		}
		write(out, r)
		if out.Len() >= 64<<10 {
			if _, err := out.WriteTo(w); err != nil {
				return err
			}
		}
	}
	out.WriteString(footer)
	_, err := out.WriteTo(w)
	return err
}
