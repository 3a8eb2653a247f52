package store

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/coach/coach/sm2"
)

// Schedule is all that an attempt replaces, and so all that undo puts back.
type Schedule struct {
	sm2.State
	New                   bool // queued as new: never attempted, and no interview's gap
	LastAt                Unix
	Stability, Difficulty float64 // the recall model's; 0 until the first attempt
}

// NewSchedule returns the schedule of a subtopic made today.
func NewSchedule(today sm2.Day) Schedule { return Schedule{State: sm2.New(today), New: true} }

func (s *Schedule) fields() []any {
	return []any{&s.Ease, &s.Interval, &s.Streak, &s.Mastery, (*int)(&s.Due), &s.LastScore, (*int)(&s.LastDay),
		(*int)(&s.FailedOn), &s.New, (*int64)(&s.LastAt), &s.Stability, &s.Difficulty}
}

// Pack returns the schedule as a JSON array, since every attempt stores one.
// The order of its fields is part of the format.
func (s Schedule) Pack() string {
	packed, _ := json.Marshal(s.fields()) // finite numbers cannot fail
	return string(packed)
}

// Unpack reads what [Schedule.Pack] wrote. An import checks a million of them,
// which took encoding/json a tenth of its time.
func Unpack(packed string) (s Schedule, err error) {
	rest, more := strings.TrimSuffix(strings.TrimPrefix(packed, "["), "]"), false
	for _, field := range s.fields() {
		var value string
		value, rest, more = strings.Cut(rest, ",")
		switch p := field.(type) {
		case *float64:
			*p, err = strconv.ParseFloat(value, 64)
		case *int:
			*p, err = strconv.Atoi(value)
		case *int64:
			*p, err = strconv.ParseInt(value, 10, 64)
		case *bool:
			*p, err = strconv.ParseBool(value)
		}
		if err != nil {
			break
		}
	}
	if err != nil || more {
		return s, errors.New("a saved schedule cannot be read")
	}
	return s, nil
}

// State is a subtopic's schedule, and totals over its attempts.
type State struct {
	Schedule
	Attempts, ScoreSum int
	Fails              int  // practice left out
	AdjustedAt         Unix // of the latest adjustment
}

const stateColumns = `ease, interval, streak, mastery, due_day, last_score, last_day, failed_on, is_new, last_at,
	stability, difficulty, attempts, score_sum, fails, adjusted_at`

const stateSlots = `?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?`

func (s *State) fields() []any {
	return append(s.Schedule.fields(), &s.Attempts, &s.ScoreSum, &s.Fails, (*int64)(&s.AdjustedAt))
}

// Tally adds an attempt to the totals, or with by = -1 takes it out.
func (s *State) Tally(a Attempt, by int) {
	s.Attempts += by
	s.ScoreSum += by * a.Score
	if a.Score < sm2.PassScore && !a.Practice {
		s.Fails += by
	}
}

// SaveState replaces a subtopic's state.
func (tx *Tx) SaveState(id int64, s State) error {
	return tx.update(`UPDATE subtopic_state SET (`+stateColumns+`) = (`+stateSlots+`) WHERE subtopic_id = ? AND owner_id = ?`,
		append(s.fields(), id, tx.Owner.ID)...)
}
