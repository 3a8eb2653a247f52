package prep

import (
	"fmt"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// RaiseBudget ends the summary of a queue whose budget for the day is spent.
const RaiseBudget fault.Step = "To go on today, raise daily_reviews."

// plannedQueue is the queue when a study in it has an interview to come. whole
// is the backlog of everything asked for.
func (tx *Tx) plannedQueue(studyID int64, whole store.Backlog, page Page) (q Queue, err error) {
	dated, err := tx.Store.DatedStudies(studyID, tx.Today)
	if err != nil {
		return q, err
	}
	var undated store.Backlog
	if studyID == 0 {
		if undated, err = tx.Store.Backlog(store.Undated, tx.Today); err != nil {
			return q, err
		}
	}

	q = Queue{Reviews: undated.Reviews, New: undated.New, Subtopics: whole.Subtopics, NextDue: whole.NextDue}
	var planned []store.Candidate
	for _, study := range dated {
		plan, err := tx.plan(study)
		if err != nil {
			return q, err
		}
		planned = append(planned, plan...)
		if study.Subtopics > 0 && (*study.InterviewDay > tx.Today || study.New+study.Reviews > 0) {
			q.NextDue = new(tx.Today + 1)
		}
	}
	for _, c := range planned {
		switch {
		case c.New:
			q.New++
		case c.Due > tx.Today:
			q.Ahead++
		default:
			q.Reviews++
		}
	}
	q.StillDue, q.Total = whole.Reviews-q.Reviews, q.Reviews+q.New+q.Ahead

	r, err := page.Range(q.Total)
	if err != nil {
		return q, err
	}
	rows, err := tx.plannedRows(planned, undated, r)
	q.List = NewList(tx.describePlans(q, dated, whole.New-q.New), convert(rows, tx.DueItem), r, q.Total)
	return q, err
}

// plannedRows returns a range of the plans followed by the undated studies' queue.
func (tx *Tx) plannedRows(planned []store.Candidate, undated store.Backlog, r store.Range) (rows []store.Subtopic, err error) {
	for _, c := range Slice(planned, store.Range{Offset: min(r.Offset, len(planned)), Limit: r.Limit}) {
		row, err := tx.Store.Subtopic(c.ID)
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	if len(rows) == r.Limit {
		return rows, nil
	}
	rest, err := tx.scheduled(store.Undated, undated, store.Range{Offset: max(0, r.Offset-len(planned)), Limit: r.Limit - len(rows)})
	return append(rows, rest...), err
}

// describePlans says what is in the queue, then how the nearest plans stand.
// newLeft counts the new items that the plans leave for later days.
func (tx *Tx) describePlans(q Queue, dated []store.DatedStudy, newLeft int) string {
	const mostPlans = 3
	var sentences []string
	if q.Total > 0 {
		sentences = append(sentences, fmt.Sprintf("%s to study today: %s due, %s new and %s ahead of schedule.",
			text.Number(q.Total), text.Number(q.Reviews), text.Number(q.New), text.Number(q.Ahead)))
	}
	spent := false
	for _, study := range dated[:min(len(dated), mostPlans)] {
		goal := tx.goal(study)
		var standing string
		switch {
		case study.Subtopics == 0:
			standing = "it has no subtopics yet"
		case goal.DoneToday >= goal.DailyReviews:
			standing, spent = fmt.Sprintf("today's budget of %s is spent", text.Number(goal.DailyReviews)), true
		case goal.LeftToday == 0:
			standing = "every item has had its turn today"
		default:
			standing = fmt.Sprintf("%s of today's %s done", text.Number(goal.DoneToday), text.Number(goal.DoneToday+goal.LeftToday))
		}
		sentences = append(sentences, fmt.Sprintf("The interview for %s is %s; %s.", quote(study.Name), text.InDays(goal.DaysLeft), standing))
		if !goal.Fits && goal.DaysLeft > 0 {
			sentences = append(sentences, goal.Outlook)
		}
	}
	switch {
	case spent:
		sentences = append(sentences, fmt.Sprintf("%s still due and %s new.",
			text.Count(q.StillDue, "review"), text.Number(newLeft)), string(RaiseBudget))
	case q.StillDue > 0:
		sentences = append(sentences, fmt.Sprintf("The budget leaves %s for later.", text.Count(q.StillDue, "due review")))
	}
	return strings.Join(sentences, " ")
}
