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
	Paging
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
	ID        int64         `json:"id"`
	Timestamp time.Time     `json:"timestamp"`
	Day       sm2.Day       `json:"study_day"`
	Score     int           `json:"score"`
	Practice  bool          `json:"practice"`
	Notes     string        `json:"model_notes"`
	Question  text.Optional `json:"question_asked"`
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

		out = tx.history(sub)
		out.Attempts = convert(rows, newAttempt)
		out.Paging = NewPaging(r, len(rows), sub.Attempts)
		return out, nil
	})
}

func (tx *Tx) history(sub store.Subtopic) History {
	h := History{
		Summary:  fmt.Sprintf("%s has no attempts yet.", quote(sub.Name)),
		Subtopic: PlacedSubtopic{newSubtopic(sub), sub.TopicName, sub.StudyID, sub.StudyName},
		State:    State{SubtopicID: sub.ID, Schedule: tx.schedule(sub.Schedule)},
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

func newAttempt(row store.Attempt) Attempt {
	return Attempt{
		ID: row.ID, Timestamp: row.At.Time(), Day: row.Day, Score: row.Score, Practice: row.Practice,
		Notes: row.Notes, Question: text.Optional(row.Question),
	}
}
