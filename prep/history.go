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
type History struct {
	Summary  string         `json:"summary"`
	Subtopic PlacedSubtopic `json:"subtopic"`
	State    State          `json:"state"`
	Trend    Trend          `json:"trend"`
	Attempts []Attempt      `json:"attempts"`
	Earlier  []EarlierText  `json:"earlier_versions,omitempty"`
	Paging
}

// EarlierText is what one of a subtopic's fields held before it was edited.
type EarlierText struct {
	Field      string    `json:"field"`
	Text       string    `json:"text"`
	ReplacedAt time.Time `json:"replaced_at"`
	Conflict   bool      `json:"conflict,omitempty"` // it lost to an edit on another machine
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
	ID        int64         `json:"id"`
	Timestamp time.Time     `json:"timestamp"`
	Day       sm2.Day       `json:"study_day"`
	Score     int           `json:"score"`
	Practice  bool          `json:"practice"`
	Notes     string        `json:"model_notes"`
	Question  text.Optional `json:"question_asked"`
	Answer    string        `json:"answer,omitempty"`
	Minutes   float64       `json:"minutes,omitempty"`
}

// History returns a subtopic with its state and attempts.
func (s *Service) History(ctx context.Context, in HistoryInput) (History, error) {
	return Read(ctx, s, func(tx *Tx) (out History, err error) {
		sub, err := tx.LiveSubtopic(in.SubtopicID)
		if err != nil {
			return out, err
		}
		r, err := in.Range(sub.Attempts)
		if err != nil {
			return out, err
		}
		rows, err := tx.Store.Attempts(sub.ID, r)
		if err != nil {
			return out, err
		}

		out.Subtopic, err = tx.placedSubtopic(sub)
		if err != nil {
			return out, err
		}
		out.State = State{sub.ID, out.Subtopic.Schedule, out.Subtopic.LastReviewedAt}
		out.Trend = trendOf(sub.State)
		out.Summary = tx.describeHistory(sub, out.Trend)
		out.Paging = NewPaging(r, len(rows), sub.Attempts)
		out.Attempts, err = tx.attempts(rows)
		if err != nil {
			return out, err
		}
		earlier, err := tx.Store.EarlierTexts(sub.ID)
		out.Earlier = convert(earlier, func(e store.EarlierText) EarlierText {
			return EarlierText{Field: e.Field, Text: e.Text, ReplacedAt: e.ReplacedAt.Time(), Conflict: e.Conflict}
		})
		return out, err
	})
}

func trendOf(s store.State) Trend {
	trend := Trend{AttemptCount: s.Attempts}
	if s.Attempts > 0 {
		trend.AverageScore = new(math.Round(100*float64(s.ScoreSum)/float64(s.Attempts)) / 100)
	}
	if s.Attempted() { // since it was last reset
		trend.LatestScore = &s.LastScore
	}
	return trend
}

func (tx *Tx) describeHistory(sub store.Subtopic, trend Trend) string {
	attempts := "no attempts yet"
	if trend.AttemptCount > 0 {
		attempts = fmt.Sprintf("%s, averaging %g", text.Count(trend.AttemptCount, "attempt"), *trend.AverageScore)
	}
	next := "; next review: " + text.InDays(max(0, int(sub.Due-tx.Today)))
	switch {
	case sub.Paused:
		next = "; it is paused"
	case sub.New && trend.AttemptCount > 0:
		next = "; it was reset, and is new again"
	case sub.New:
		next = ""
	}
	return fmt.Sprintf("%s has %s%s.", quote(sub.Name), attempts, next)
}

// attempts returns rows as a history shows them.
func (tx *Tx) attempts(rows []store.Attempt) ([]Attempt, error) {
	attempts := make([]Attempt, len(rows))
	for i, row := range rows {
		if err := tx.Store.FillFromInterview(&row); err != nil {
			return nil, err
		}
		attempts[i] = Attempt{
			ID: row.ID, Timestamp: row.At.Time(), Day: row.Day, Score: row.Score, Practice: row.Practice,
			Notes: row.Notes, Question: text.Optional(row.Question), Answer: row.Answer, Minutes: row.Minutes,
		}
	}
	return attempts, nil
}
