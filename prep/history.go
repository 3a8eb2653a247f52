package prep

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// HistoryInput asks for a subtopic's attempts.
type HistoryInput struct {
	SubtopicID int64 `json:"subtopic_id"`
	Page
}

// History is a subtopic in full, with its attempts, newest first.
//
// It is where texts that lists cut can be read whole. In a capped result a text
// that has its true length beside it goes on, where it stopped, on the next page.
type History struct {
	Summary    string         `json:"summary"`
	Subtopic   PlacedSubtopic `json:"subtopic"`
	State      State          `json:"state"`
	Trend      Trend          `json:"trend"`
	Attempts   []Attempt      `json:"attempts"`
	NextCursor string         `json:"next_cursor,omitempty"`
}

// PlacedSubtopic is a subtopic with its topic and study.
type PlacedSubtopic struct {
	Subtopic
	TopicName string `json:"topic_name"`
	StudyID   int64  `json:"study_id"`
	StudyName string `json:"study_name"`
}

// State is a subtopic's schedule and when it was last attempted.
type State struct {
	SubtopicID int64 `json:"subtopic_id"`
	Schedule
	LastReviewedAt *time.Time `json:"last_reviewed_at"`
}

// Trend sums up all of a subtopic's attempts.
type Trend struct {
	AttemptCount int      `json:"attempt_count"`
	AverageScore *float64 `json:"average_score"`
	LatestScore  *int     `json:"latest_score"`
}

// Attempt is one graded answer in a history.
type Attempt struct {
	ID            int64         `json:"id"`
	Timestamp     time.Time     `json:"timestamp"`
	Day           sm2.Day       `json:"study_day"`
	Score         int           `json:"score"`
	Practice      bool          `json:"practice"`
	Notes         string        `json:"model_notes"`
	NotesChars    int           `json:"model_notes_chars,omitempty"`
	Question      text.Optional `json:"question_asked"`
	QuestionChars int           `json:"question_asked_chars,omitempty"`
}

// A bookmark is how far a history has been read: attempts shown whole, and
// bytes shown of the description and of the next attempt's two texts.
type bookmark struct{ attempts, description, notes, question int }

// History returns a subtopic with its state and attempts.
func (s *Service) History(ctx context.Context, in HistoryInput) (History, error) {
	return Read(ctx, s, func(tx *Tx) (out History, err error) {
		sub, err := tx.LiveSubtopic(in.SubtopicID)
		if err != nil {
			return out, err
		}
		r, err := tx.Range(Page{Limit: in.Limit}, sub.Attempts)
		if err != nil {
			return out, err
		}
		var mark bookmark
		if in.Cursor != "" {
			if err := ParseCursor(in.Cursor, &mark.attempts, &mark.description, &mark.notes, &mark.question); err != nil {
				return out, err
			}
		}
		r.Offset = mark.attempts
		rows, err := tx.Store.Attempts(sub.ID, r)
		if err != nil {
			return out, err
		}

		out = tx.history(sub)
		size := math.MaxInt
		if tx.Capped {
			size = room - text.Size(out.Summary, sub.Name, string(sub.URL), sub.TopicName, sub.StudyName)
		}
		mark = out.fill(string(sub.Description), rows, mark, size)
		if len(rows) > 0 && mark.attempts < sub.Attempts || mark.description < len(sub.Description) {
			out.NextCursor = Cursor(mark.attempts, mark.description, mark.notes, mark.question)
		}
		return out, nil
	})
}

func (tx *Tx) history(sub store.Subtopic) History {
	h := History{
		Summary:  fmt.Sprintf("%s has no attempts yet.", quote(sub.Name)),
		Subtopic: PlacedSubtopic{newSubtopic(sub), sub.TopicName, sub.StudyID, sub.StudyName},
		State:    State{SubtopicID: sub.ID, Schedule: tx.schedule(sub.Schedule)},
		Attempts: []Attempt{},
	}
	if sub.Attempts > 0 {
		average := math.Round(100*float64(sub.ScoreSum)/float64(sub.Attempts)) / 100
		h.Trend = Trend{sub.Attempts, &average, &sub.LastScore}
		h.State.LastReviewedAt = new(sub.LastAt.Time())
		h.Summary = fmt.Sprintf("%s has %s, averaging %g; next review: %s.",
			quote(sub.Name), text.Count(sub.Attempts, "attempt"), average, text.InDays(max(0, int(sub.Due-tx.Today))))
	}
	return h
}

// fill adds as much of the description and attempts as fits in size bytes, from
// mark on, and returns the mark after them.
func (h *History) fill(description string, rows []store.Attempt, mark bookmark, size int) bookmark {
	const attemptSize = 220 // without its texts

	// piece returns the next part of s, and its true length if that is not all of it.
	piece := func(s string, shown *int, most int) (part string, chars int) {
		part = text.Fit(s[min(*shown, len(s)):], most)
		*shown += len(part)
		size -= text.Size(part)
		if len(part) < len(s) {
			chars = text.Len(s)
		}
		return part, chars
	}

	part, chars := piece(description, &mark.description, size/2)
	h.Subtopic.Description, h.Subtopic.DescriptionChars = text.Optional(part), chars

	for i, row := range rows {
		if size -= attemptSize; i > 0 && size < text.Size(row.Notes, row.Question) {
			break
		}
		a := Attempt{ID: row.ID, Timestamp: row.At.Time(), Day: row.Day, Score: row.Score, Practice: row.Practice}
		a.Notes, a.NotesChars = piece(row.Notes, &mark.notes, size)
		part, a.QuestionChars = piece(row.Question, &mark.question, size)
		a.Question = text.Optional(part)
		h.Attempts = append(h.Attempts, a)
		if mark.notes < len(row.Notes) || mark.question < len(row.Question) {
			break
		}
		mark.attempts, mark.notes, mark.question = mark.attempts+1, 0, 0
	}
	return mark
}
