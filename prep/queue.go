package prep

import (
	"cmp"
	"context"
	"fmt"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// QueueLimit is how many items the queue gives unless asked for another number.
const QueueLimit = 20

// DueInput asks what to study now.
type DueInput struct {
	StudyID int64 `json:"study_id,omitempty" doc:"Default: all studies"`
	Page
}

// Queue is what to study now, in order. Total is Reviews plus New plus Ahead.
type Queue struct {
	List[DueItem]
	Reviews   int      `json:"review_count"`
	New       int      `json:"new_count"`
	Ahead     int      `json:"ahead_count"`       // planned before they are due
	StillDue  int      `json:"due_beyond_budget"` // due reviews that no plan has room for today
	Subtopics int      `json:"subtopic_count"`
	NextDue   *sm2.Day `json:"next_due_date"` // the first day after today with something to study
}

// Reason says why an item is in the queue.
type Reason string

// The reasons.
const (
	ReasonDue   Reason = "due"
	ReasonNew   Reason = "new"
	ReasonAhead Reason = "ahead"
)

// DueItem is a subtopic with what a quiz on it needs.
type DueItem struct {
	SubtopicID int64  `json:"subtopic_id"`
	Name       string `json:"subtopic_name"`
	item.Details
	TopicID     int64         `json:"topic_id"`
	TopicName   string        `json:"topic_name"`
	StudyID     int64         `json:"study_id"`
	StudyName   string        `json:"study_name"`
	Mastery     int           `json:"mastery_level"`
	Recall      *float64      `json:"recall"`
	Interval    int           `json:"interval_days"`
	Due         sm2.Day       `json:"next_review_date"`
	OverdueDays int           `json:"overdue_days"`
	Reason      Reason        `json:"reason"`
	LastScore   *int          `json:"last_score"`
	LastNotes   text.Optional `json:"last_notes"`
}

// DueItem returns a subtopic as the queue shows it.
func (tx *Tx) DueItem(s store.Subtopic) DueItem {
	due := DueItem{
		SubtopicID: s.ID, Name: s.Name, Details: s.Details,
		TopicID: s.TopicID, TopicName: s.TopicName, StudyID: s.StudyID, StudyName: s.StudyName,
		Mastery: s.Mastery, Recall: tx.Recall(s.Schedule), Interval: s.Interval,
		Due: s.Due, OverdueDays: max(0, int(tx.Today-s.Due)), Reason: ReasonDue, LastNotes: text.Optional(s.LastNotes),
	}
	switch {
	case s.New:
		due.Reason = ReasonNew
	case s.Due > tx.Today:
		due.Reason = ReasonAhead
	}
	if s.Attempted() {
		due.LastScore = new(s.LastScore)
	}
	return due
}

// Due returns the queue: today's plan for each study with an interview to come,
// nearest first; then the other studies' reviews, so that a big import never
// buries one; then their new items.
func (s *Service) Due(ctx context.Context, in DueInput) (Queue, error) {
	return Read(ctx, s, func(tx *Tx) (out Queue, err error) {
		if in.StudyID != 0 {
			if _, err := tx.Live(KindStudy, in.StudyID); err != nil {
				return out, err
			}
		}
		page := Page{cmp.Or(in.Limit, new(QueueLimit)), in.Cursor}
		backlog, err := tx.Store.Backlog(in.StudyID, tx.Today)
		if err != nil {
			return out, err
		}
		if backlog.Dated {
			return tx.plannedQueue(in.StudyID, backlog, page)
		}

		total := backlog.Reviews + backlog.New
		r, err := page.Range(total)
		if err != nil {
			return out, err
		}
		rows, err := tx.scheduled(in.StudyID, backlog, r)
		return Queue{
			List:    NewList(tx.describe(backlog), convert(rows, tx.DueItem), r, total),
			Reviews: backlog.Reviews, New: backlog.New, Subtopics: backlog.Subtopics, NextDue: backlog.NextDue,
		}, err
	})
}

// scheduled returns a range of the queue that SM-2 alone gives.
func (tx *Tx) scheduled(studyID int64, backlog store.Backlog, r store.Range) (rows []store.Subtopic, err error) {
	var newItems []store.Subtopic
	if r.Offset < backlog.Reviews {
		rows, err = tx.Store.DueReviews(studyID, tx.Today, r)
	}
	if err == nil && len(rows) < r.Limit && backlog.New > 0 {
		newItems, err = tx.Store.DueNew(studyID, tx.Today, store.Range{Offset: max(0, r.Offset-backlog.Reviews), Limit: r.Limit - len(rows)})
	}
	return append(rows, newItems...), err
}

func (tx *Tx) describe(b store.Backlog) string {
	switch {
	case b.Subtopics == 0:
		return "There is nothing to study yet; add some subtopics to begin."
	case b.Reviews+b.New == 0:
		return fmt.Sprintf("Nothing is due; the next review is %s (%s).", text.InDays(int(*b.NextDue-tx.Today)), b.NextDue)
	}
	return fmt.Sprintf("%s due: %s and %s new.", text.Number(b.Reviews+b.New), text.Count(b.Reviews, "review"), text.Number(b.New))
}
