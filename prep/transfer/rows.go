package transfer

import (
	"cmp"
	"errors"
	"iter"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/transfer/plain"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// errEnough ends a query whose reader wants no more rows.
var errEnough = errors.New("enough rows")

// sequence turns a query's callback into what package format's writers take.
func sequence[T any](query func(emit func(T) error) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		err := query(func(row T) error {
			if !yield(row, nil) {
				return errEnough
			}
			return nil
		})
		if err != nil && !errors.Is(err, errEnough) {
			yield(*new(T), err)
		}
	}
}

func subtopicRows(tx *prep.Tx, studyID int64) iter.Seq2[format.SubtopicRow, error] {
	return sequence(func(emit func(format.SubtopicRow) error) error {
		return tx.Store.EachCard(studyID, func(c *store.Card) error {
			return emit(format.SubtopicRow{
				ID: c.ID, GUID: plain.GUID(c), Origin: plain.OriginCell(c),
				Study: c.Study, Topic: c.Topic, Content: c.Content, Paused: c.Paused,
				Mastery: c.Mastery, Ease: c.Ease, Interval: c.Interval, Streak: c.Streak, NextReview: c.Due.String(),
			})
		})
	})
}

func attemptRows(tx *prep.Tx, studyID int64, since sm2.Day) iter.Seq2[format.AttemptRow, error] {
	return sequence(func(emit func(format.AttemptRow) error) error {
		return tx.Store.EachPlacedAttempt(studyID, since, func(a *store.PlacedAttempt) error {
			return emit(format.AttemptRow{
				ID: a.ID, SubtopicID: a.SubtopicID, Study: a.Study, Topic: a.Topic, Subtopic: a.Subtopic,
				At: a.At.Time(), Day: a.Day.String(), Score: a.Score, Practice: a.Practice, Question: a.Question, Notes: a.Notes,
				Answer: a.Answer, Minutes: a.Minutes,
			})
		})
	})
}

func interviewRows(tx *prep.Tx, studyID int64) iter.Seq2[format.InterviewRow, error] {
	return sequence(func(emit func(format.InterviewRow) error) error {
		return tx.Store.EachWholeInterview(store.Part{StudyID: studyID}, func(_ int64, iv store.WholeInterview) error {
			if iv.Erased {
				return nil
			}
			row := format.InterviewRow{SessionID: iv.SessionID, Role: iv.RoleTitle, Seniority: iv.Seniority, FocusAreas: iv.FocusAreas,
				Source: string(iv.Source), Outcome: iv.Outcome, Status: iv.Status, StartedAt: iv.CreatedAt, FinishedAt: *cmp.Or(iv.CompletedAt, &time.Time{})}
			if card := iv.Scorecard; card != nil && card.Overall != nil {
				row.Score, row.Summary = new(float64(*card.Overall)), card.Summary
			}
			if iv.StudyID != nil {
				study, err := tx.Store.Node(store.KindStudy, *iv.StudyID)
				if err != nil {
					return err
				}
				row.Study = study.Name
			}
			return emit(row)
		})
	})
}
