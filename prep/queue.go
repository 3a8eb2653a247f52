package prep

import (
	"cmp"
	"context"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// QueueLimit is how many items the queue gives unless asked for another number.
const QueueLimit = 20

// DueInput asks what to study now.
type DueInput struct {
	Filter
	Page
}

// Queue is what to study now, in order. Total is Reviews plus New plus Ahead.
type Queue struct {
	List[DueItem]
	// Minutes is what the whole plan takes, and this page's items from studies that have no goal or limit.
	Minutes   float64  `json:"minutes"`
	Reviews   int      `json:"review_count"`
	New       int      `json:"new_count"`
	Ahead     int      `json:"ahead_count"`       // planned before they are due
	StillDue  int      `json:"due_beyond_budget"` // due reviews that the plan has no room for today
	Subtopics int      `json:"subtopic_count"`
	NextDue   *sm2.Day `json:"next_due_date"`   // the first day after today with something to study
	Extra     bool     `json:"extra,omitempty"` // the items are beyond the day's plan
	Day       *DayPlan `json:"today,omitempty"` // left out if there is no goal and no limit
}

// Reason says why an item is in the queue.
type Reason string

// The reasons.
const (
	ReasonDue   Reason = "due"
	ReasonNew   Reason = "new"
	ReasonAhead Reason = "ahead"
)

// DueItem is a subtopic with what a quiz on it needs. Its Minutes are the estimate for this person.
type DueItem struct {
	SubtopicID int64  `json:"subtopic_id"`
	Name       string `json:"subtopic_name"`
	item.Details
	Stories     []store.LinkedStory `json:"stories,omitempty"`
	TopicID     int64               `json:"topic_id"`
	TopicName   string              `json:"topic_name"`
	StudyID     int64               `json:"study_id"`
	StudyName   string              `json:"study_name"`
	Mastery     int                 `json:"mastery_level"`
	Recall      *float64            `json:"recall"`
	Interval    int                 `json:"interval_days"`
	Due         sm2.Day             `json:"next_review_date"`
	OverdueDays int                 `json:"overdue_days"`
	Reason      Reason              `json:"reason"`
	Gap         bool                `json:"gap,omitempty"` // an interview exposed it
	LastScore   *int                `json:"last_score"`
	LastNotes   text.Optional       `json:"last_notes"`
}

// Due returns the queue: today's plan, and then what is waiting in the studies that
// have no goal or limit. There, reviews come first, so that a big import never buries one.
func (s *Service) Due(ctx context.Context, in DueInput) (Queue, error) {
	return Read(ctx, s, func(tx *Tx) (Queue, error) {
		now, err := tx.situation(in.Filter)
		if err != nil {
			return Queue{}, err
		}
		today, err := now.plan(tx)
		if err != nil {
			return Queue{}, err
		}
		day := now.dayPlan(today)
		today, err = now.withExtra(tx, today)
		if err != nil {
			return Queue{}, err
		}

		q, err := now.queue(tx, today, Page{cmp.Or(in.Limit, new(QueueLimit)), in.Cursor})
		if err != nil {
			return Queue{}, err
		}
		if now.hasLimits() {
			q.Day = &day
		}
		outlook, err := now.describeNextGoal(tx, today)
		q.Summary = now.describeQueue(q, today, outlook)
		return q, err
	})
}

// queue returns a page of a plan, without its summary.
func (s *situation) queue(tx *Tx, p plan, page Page) (q Queue, err error) {
	planned := backlogOf(p.items, s.Today)
	q = Queue{
		Reviews:   planned.Reviews + p.unlimitedBacklog.Reviews,
		New:       planned.New + p.unlimitedBacklog.New,
		Ahead:     len(p.items) - planned.Reviews - planned.New,
		Subtopics: p.backlog.Subtopics,
		Extra:     p.extra,
	}
	q.StillDue = p.backlog.Reviews - q.Reviews
	q.NextDue = s.nextDay(p, q.StillDue+p.backlog.New-q.New)
	if q.Subtopics == 0 { // a store whose items are paused or filtered out is not an empty one
		q.Subtopics, err = tx.Store.CountAllSubtopics(s.filter.StudyID)
		if err != nil {
			return q, err
		}
	}

	r, err := page.Range(p.total())
	if err != nil {
		return q, err
	}
	listed := Slice(p.items, store.Range{Offset: min(r.Offset, len(p.items)), Limit: r.Limit})
	rows, err := tx.subtopicRows(convert(listed, func(it planner.Item) int64 { return it.ID }))
	if err != nil {
		return q, err
	}
	rest, err := tx.scheduled(p.unlimited, p.unlimitedBacklog, store.Range{Offset: max(0, r.Offset-len(p.items)), Limit: r.Limit - len(rows)})
	if err != nil {
		return q, err
	}
	items, err := tx.dueItems(append(rows, rest...), s.estimates)
	minutes := p.minutes()
	for i := range items {
		if i < len(listed) {
			items[i].Gap = listed[i].Gap
		} else {
			minutes += items[i].Minutes
		}
	}
	q.List, q.Minutes = NewList("", items, r, p.total()), tenths(minutes)
	return q, err
}

// nextDay returns the first day after today with something to study. left counts
// the waiting items that today has no room for.
func (s *situation) nextDay(p plan, left int) *sm2.Day {
	next := p.backlog.NextDue
	if left > 0 || p.backlog.Subtopics > p.unlimitedBacklog.Subtopics && len(s.Goals) > 0 && s.Goals[len(s.Goals)-1].Day > s.Today {
		next = new(s.Today + 1)
	}
	if next == nil {
		return nil
	}
	for day := *next; day <= *next+maxDaysOff+7; day++ {
		if s.Time.Minutes(day) > 0 {
			return &day
		}
	}
	return next
}

// scheduled returns a range of the queue that SM-2 alone gives.
func (tx *Tx) scheduled(from store.Selection, backlog store.Backlog, r store.Range) (rows []store.Subtopic, err error) {
	if r.Limit > 0 && r.Offset < backlog.Reviews {
		rows, err = tx.Store.DueReviews(from, tx.Today, r)
	}
	if err != nil || len(rows) == r.Limit || backlog.New == 0 {
		return rows, err
	}
	newRows, err := tx.Store.DueNew(from, store.Range{Offset: max(0, r.Offset-backlog.Reviews), Limit: r.Limit - len(rows)})
	return append(rows, newRows...), err
}

func (tx *Tx) subtopicRows(ids []int64) (rows []store.Subtopic, err error) {
	for _, id := range ids {
		row, err := tx.LiveSubtopic(id)
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// DueItems returns subtopics as the queue shows them.
func (tx *Tx) DueItems(ids []int64) ([]DueItem, error) {
	rows, err := tx.subtopicRows(ids)
	if err != nil {
		return nil, err
	}
	estimates, err := tx.Estimates()
	if err != nil {
		return nil, err
	}
	return tx.dueItems(rows, estimates)
}

func (tx *Tx) dueItems(rows []store.Subtopic, estimates Estimates) ([]DueItem, error) {
	links, err := tx.Store.LinkedStories(convert(rows, func(s store.Subtopic) int64 { return s.ID }))
	stories := map[int64][]store.LinkedStory{}
	for _, story := range links {
		stories[story.QuestionID] = append(stories[story.QuestionID], story)
	}
	return convert(rows, func(s store.Subtopic) DueItem {
		due := DueItem{
			SubtopicID: s.ID, Name: s.Name, Details: s.Details, Stories: stories[s.ID],
			TopicID: s.TopicID, TopicName: s.TopicName, StudyID: s.StudyID, StudyName: s.StudyName,
			Mastery: s.Mastery, Recall: tx.Recall(s.Schedule), Interval: s.Interval,
			Due: s.Due, Reason: ReasonDue, LastNotes: text.Optional(s.LastNotes),
		}
		due.Minutes = estimates.Minutes(s.ID, s.Type, s.Minutes)
		if s.New || s.LastDay > lastPlausibleDay(tx.Today) {
			due.Due = min(s.Due, tx.Today) // it may be dated by a clock that was ahead
		}
		due.OverdueDays = max(0, int(tx.Today-due.Due))
		switch {
		case s.New:
			due.Reason = ReasonNew
		case due.Due > tx.Today:
			due.Reason = ReasonAhead
		}
		if s.Attempted() {
			due.LastScore = new(s.LastScore)
		}
		return due
	}), err
}
