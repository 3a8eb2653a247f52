package snapshot

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"

	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// Entry is how the rows of both of an item's logs begin. Its time and day are
// pointers because 1970-01-01, which is zero, differs from a file that does not say.
type Entry struct {
	ID         int64    `json:"id"`
	SubtopicID int64    `json:"subtopic_id"`
	At         *Instant `json:"timestamp"`
	Day        *sm2.Day `json:"study_day"`

	location `json:"-"`
}

func entryOf(id, subtopicID int64, at store.Unix, day sm2.Day) Entry {
	return Entry{ID: id, SubtopicID: subtopicID, At: new(Instant(at)), Day: new(day)}
}

// Attempt is an attempt, undone or not.
type Attempt struct {
	Entry
	Score       int           `json:"score"`
	Notes       string        `json:"model_notes"`
	Question    text.Optional `json:"question_asked"`
	Practice    bool          `json:"practice"`
	Void        bool          `json:"undone"`
	UID         UID           `json:"uid,omitzero"`
	Answer      string        `json:"answer,omitzero"`
	Minutes     float64       `json:"minutes,omitzero"`
	InterviewID *int64        `json:"interview_id,omitzero"`
	Predicted   *float64      `json:"predicted_recall,omitzero"`
	Undo
}

func attemptOf(a store.WholeAttempt) *Attempt {
	return &Attempt{
		Entry:       entryOf(a.ID, a.SubtopicID, a.At, a.Day),
		Score:       a.Score,
		Notes:       a.Notes,
		Question:    text.Optional(a.Question),
		Practice:    a.Practice,
		Void:        a.Void,
		UID:         UID(a.UID),
		Answer:      a.Answer,
		Minutes:     a.Minutes,
		InterviewID: a.InterviewID,
		Predicted:   a.Predicted,
		packed:      a.Saved,
	}
}

// whole returns the attempt as the store has it, but with the file's ids, and with noDay if it has no day.
func (a *Attempt) whole() store.WholeAttempt {
	return store.WholeAttempt{
		UID:         int64(a.UID),
		ID:          a.ID,
		SubtopicID:  a.SubtopicID,
		At:          store.Unix(*a.At),
		Day:         *cmp.Or(a.Day, new(noDay)),
		Score:       a.Score,
		Practice:    a.Practice,
		Void:        a.Void,
		Predicted:   a.Predicted,
		Notes:       a.Notes,
		Question:    string(a.Question),
		Answer:      a.Answer,
		Minutes:     a.Minutes,
		InterviewID: a.InterviewID,
		Saved:       a.packed,
	}
}

// Adjustment is a change to a schedule that is not an attempt.
type Adjustment struct {
	Entry
	Action store.Action `json:"action"`
	Void   bool         `json:"undone"`
	UID    UID          `json:"uid,omitzero"`
	Undo
}

func adjustmentOf(a store.WholeAdjustment) *Adjustment {
	return &Adjustment{
		Entry:  entryOf(a.ID, a.SubtopicID, a.At, a.Day),
		Action: a.Action,
		Void:   a.Void,
		UID:    UID(a.UID),
		packed: a.Saved,
	}
}

func (a *Adjustment) whole() store.WholeAdjustment {
	return store.WholeAdjustment{
		UID:    int64(a.UID),
		Void:   a.Void,
		ID:     a.ID,
		At:     store.Unix(*a.At),
		Day:    *a.Day,
		Action: a.Action,
		Saved:  a.packed,
	}
}

// Undo is what it takes to undo an attempt or an adjustment. Another product's attempt has neither field.
type Undo struct {
	Before   *Before `json:"state_before,omitzero"`
	Undoable bool    `json:"undoable,omitzero"` // in place of Before, which a replay is to give

	// packed stands for both while the row is in memory, since it takes far less room.
	// It is as [history.History] has it: nil, the packed schedule, or "" for one that a replay is to give.
	packed *string
}

// unpacked returns the schedule that a row from the store has saved, if any.
func (u *Undo) unpacked() *store.Schedule {
	if u.packed == nil {
		return nil
	}
	before, err := store.Unpack(*u.packed)
	if err != nil {
		return nil
	}
	return &before
}

// unpack fills in the fields that are written.
func (u *Undo) unpack() {
	if before := u.unpacked(); before != nil {
		u.Before = &Before{scheduleOf(*before)}
	}
	u.Undoable = u.packed != nil && u.Before == nil
}

// pack checks the fields that were read, and replaces them.
func (u *Undo) pack() error {
	switch {
	case u.Before != nil:
		if err := u.Before.check(); err != nil {
			return fmt.Errorf("a state_before %w", err)
		}
		u.Before, u.packed = nil, new(u.Before.stored().Pack())
	case u.Undoable:
		u.packed = new("")
	}
	return nil
}

// Before is the schedule that an attempt or an adjustment replaced.
type Before struct{ Schedule }

// UnmarshalJSONFrom also reads format 1's array, which is how the store packs a schedule.
func (b *Before) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '[' {
		return json.UnmarshalDecode(decoder, &b.Schedule)
	}
	array, err := decoder.ReadValue()
	if err != nil {
		return err
	}
	before, err := store.Unpack(string(bytes.Join(bytes.Fields(array), nil)))
	if err != nil {
		return errors.New("it is not a schedule")
	}
	b.Schedule = scheduleOf(before)
	return nil
}

// State is a subtopic's schedule now.
type State struct {
	SubtopicID int64 `json:"subtopic_id"`
	Schedule
	Attempts UID `json:"attempts_fingerprint,omitzero"` // only in a sync file

	location `json:"-"`
}

// Schedule is where a subtopic stands.
type Schedule struct {
	Mastery    int      `json:"mastery_level"`
	Ease       float64  `json:"ease_factor"`
	Interval   int      `json:"interval_days"`
	Due        *sm2.Day `json:"next_review_date"`
	LastAt     *Instant `json:"last_reviewed_at"`
	Streak     int      `json:"consecutive_correct"`
	New        *bool    `json:"queued_as_new"` // nil in another product's file, which ends here
	LastScore  int      `json:"last_score,omitzero"`
	LastDay    sm2.Day  `json:"last_study_day,omitzero"`
	FailedOn   sm2.Day  `json:"last_failed_day,omitzero"`
	Stability  float64  `json:"stability,omitzero"`
	Difficulty float64  `json:"difficulty,omitzero"`
}

func scheduleOf(s store.Schedule) Schedule {
	row := Schedule{
		Mastery:    s.Mastery,
		Ease:       s.Ease,
		Interval:   s.Interval,
		Due:        new(s.Due),
		Streak:     s.Streak,
		New:        new(s.New),
		LastScore:  s.LastScore,
		LastDay:    s.LastDay,
		FailedOn:   s.FailedOn,
		Stability:  s.Stability,
		Difficulty: s.Difficulty,
	}
	if s.LastAt != 0 {
		row.LastAt = new(Instant(s.LastAt))
	}
	return row
}

func (s *Schedule) stored() store.Schedule {
	return store.Schedule{
		Ease:       s.Ease,
		Interval:   s.Interval,
		Streak:     s.Streak,
		Mastery:    s.Mastery,
		Due:        *s.Due,
		LastScore:  s.LastScore,
		LastDay:    s.LastDay,
		FailedOn:   s.FailedOn,
		New:        *cmp.Or(s.New, new(s.Interval == 0 && s.LastAt == nil)),
		LastAt:     store.Unix(*cmp.Or(s.LastAt, new(Instant))),
		Stability:  s.Stability,
		Difficulty: s.Difficulty,
	}
}
