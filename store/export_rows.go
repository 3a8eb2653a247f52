package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/coach/coach/sm2"
)

// The rows of an export. Their JSON is the export format, which extends
// Interview Prep MCP's: a field that its files lack must make sense as zero.

// Identity is what study, topic and subtopic rows have in common.
type Identity struct {
	ID        int64    `json:"id"`
	UID       Hex      `json:"uid"`
	Name      string   `json:"name"`
	CreatedAt Instant  `json:"created_at"`
	DeletedAt *Instant `json:"deleted_at"`
}

const identityColumns = `n.id, n.uid, n.name, n.created_at, n.deleted_at`

func (i *Identity) fields() []any {
	return []any{&i.ID, (*int64)(&i.UID), &i.Name, (*int64)(&i.CreatedAt), &i.DeletedAt}
}

// Target is a study's goal.
type Target struct {
	InterviewDay *sm2.Day `json:"interview_date"`
	DailyReviews int      `json:"daily_reviews"`
}

// StudyRow is a study in an export.
type StudyRow struct {
	Identity
	Target
}

func (r *StudyRow) fields() []any {
	return append(r.Identity.fields(), &r.InterviewDay, &r.DailyReviews)
}

// TopicRow is a topic in an export.
type TopicRow struct {
	Identity
	StudyID    int64 `json:"study_id"`
	OrderIndex int   `json:"order_index"`
}

func (r *TopicRow) fields() []any { return append(r.Identity.fields(), &r.StudyID, &r.OrderIndex) }

// SubtopicRow is a subtopic in an export.
type SubtopicRow struct {
	Identity
	TopicID     int64   `json:"topic_id"`
	URL         *string `json:"url"`
	Description *string `json:"description"`
}

func (r *SubtopicRow) fields() []any {
	return append(r.Identity.fields(), &r.TopicID, &r.URL, &r.Description)
}

// AttemptRow is an attempt in an export, undone or not.
type AttemptRow struct {
	ID         int64           `json:"id"`
	SubtopicID int64           `json:"subtopic_id"`
	At         Instant         `json:"timestamp"`
	Day        sm2.Day         `json:"study_day"`
	Score      int             `json:"score"`
	Notes      string          `json:"model_notes"`
	Question   string          `json:"question_asked"`
	Practice   bool            `json:"practice"`
	Void       bool            `json:"undone"`
	Predicted  *float64        `json:"predicted_recall"`
	Saved      json.RawMessage `json:"state_before"` // see [Schedule.Pack]
}

const attemptRowColumns = `id, subtopic_id, at, day, score, notes, question, practice, void, predicted, saved`

func (r *AttemptRow) fields() []any {
	return []any{(*integer)(&r.ID), (*integer)(&r.SubtopicID), (*integer)(&r.At), (*small)(&r.Day), (*small)(&r.Score),
		&r.Notes, &r.Question, (*flag)(&r.Practice), (*flag)(&r.Void), optionalReal{&r.Predicted}, (*[]byte)(&r.Saved)}
}

// values lists the columns in the types that the driver takes without reflection.
func (r *AttemptRow) values(into []any) []any {
	var predicted, saved any
	if r.Predicted != nil {
		predicted = *r.Predicted
	}
	if r.Saved != nil {
		saved = string(r.Saved)
	}
	return append(into, r.ID, r.SubtopicID, int64(r.At), int64(r.Day), int64(r.Score), r.Notes, r.Question, r.Practice, r.Void, predicted, saved)
}

// StateRow is a subtopic's schedule in an export.
type StateRow struct {
	SubtopicID int64    `json:"subtopic_id"`
	Mastery    int      `json:"mastery_level"`
	Ease       float64  `json:"ease_factor"`
	Interval   int      `json:"interval_days"`
	Due        sm2.Day  `json:"next_review_date"`
	LastAt     *Instant `json:"last_reviewed_at"`
	Streak     int      `json:"consecutive_correct"`
	New        *bool    `json:"queued_as_new"` // nil in another product's file, which ends here
	LastScore  int      `json:"last_score,omitzero"`
	LastDay    sm2.Day  `json:"last_study_day,omitzero"`
	FailedOn   sm2.Day  `json:"last_failed_day,omitzero"`
	Stability  float64  `json:"stability,omitzero"`
	Difficulty float64  `json:"difficulty,omitzero"`
}

func (r *StateRow) fields() []any {
	return []any{(*integer)(&r.SubtopicID), (*small)(&r.Mastery), &r.Ease, (*small)(&r.Interval), (*small)(&r.Due), &r.LastAt, (*small)(&r.Streak),
		&r.New, (*small)(&r.LastScore), (*small)(&r.LastDay), (*small)(&r.FailedOn), &r.Stability, &r.Difficulty}
}

// Schedule returns the schedule that the row holds.
func (r *StateRow) Schedule() Schedule {
	return Schedule{
		State: sm2.State{Ease: r.Ease, Interval: r.Interval, Streak: r.Streak, Mastery: r.Mastery, Due: r.Due,
			LastScore: r.LastScore, LastDay: r.LastDay, FailedOn: r.FailedOn},
		New:    *cmp.Or(r.New, new(r.Interval == 0 && r.LastAt == nil)),
		LastAt: Unix(*cmp.Or(r.LastAt, new(Instant))), Stability: r.Stability, Difficulty: r.Difficulty,
	}
}

// Source says where an imported item came from, and what it came with.
type Source struct {
	Kind     Kind   `json:"kind"`
	ItemID   int64  `json:"id"`
	Key      string `json:"key"`      // empty if the item's own uid is the key
	StudyID  int64  `json:"study_id"` // the study within which the key holds; 0 for all
	ParentID int64  `json:"parent_id"`
	Name     Hex    `json:"name_digest"`
	Body     Hex    `json:"body_digest"`
	URL      Hex    `json:"url_digest"`
	Deleted  bool   `json:"deleted"`
}

const sourceColumns = `kind, item_id, key, study_id, parent_id, name, body, url, deleted`

func (s *Source) fields() []any {
	return []any{(*string)(&s.Kind), (*integer)(&s.ItemID), &s.Key, (*integer)(&s.StudyID), (*integer)(&s.ParentID),
		(*integer)(&s.Name), (*integer)(&s.Body), (*integer)(&s.URL), (*flag)(&s.Deleted)}
}

// Hex is 64 bits, written as text because JSON readers round large numbers.
type Hex int64

func (h Hex) String() string { return fmt.Sprintf("%016x", uint64(h)) }

// MarshalText writes 16 hexadecimal digits.
func (h Hex) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// UnmarshalText reads up to 16 hexadecimal digits.
func (h *Hex) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 16, 64)
	if err != nil {
		return errors.New("it is not 16 hexadecimal digits")
	}
	*h = Hex(n)
	return nil
}

// Instant is [Unix], written as an RFC 3339 time.
type Instant Unix

// Time returns the instant in UTC.
func (i Instant) Time() time.Time { return Unix(i).Time() }

// MarshalText writes the time in UTC.
func (i Instant) MarshalText() ([]byte, error) { return i.Time().AppendFormat(nil, time.RFC3339), nil }

// UnmarshalText also reads the times of Interview Prep MCP, which may have a
// space for the T and no zone, meaning UTC.
func (i *Instant) UnmarshalText(text []byte) error {
	s := strings.Replace(string(text), " ", "T", 1)
	if !strings.ContainsAny(s[min(len(s), len(time.DateOnly)):], "Z+-") {
		s += "Z"
	}
	t, err := time.Parse(time.RFC3339, s)
	if year := t.UTC().Year(); err != nil || year < 1000 || year > 9998 {
		return errors.New("it is not a time such as 2027-01-31T09:30:00Z")
	}
	*i = Instant(t.Unix())
	return nil
}
