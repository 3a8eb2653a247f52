package snapshot

import (
	"encoding/json/jsontext"
	"strconv"
	"time"

	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// Attempts are nine tenths of an export. With the library writing them, a million
// take twice as long, and miss their target of 3 s.

// appendAttempt writes what the tags of [Attempt] say. A test holds the two equal.
func appendAttempt(b []byte, a *Attempt, before *store.Schedule) []byte {
	b = appendInt(b, `{"id":`, a.ID)
	b = appendInt(b, `,"subtopic_id":`, a.SubtopicID)
	b = appendInstant(b, `,"timestamp":`, *a.At)
	b = appendDay(b, `,"study_day":`, *a.Day)
	b = appendInt(b, `,"score":`, a.Score)
	b = appendText(b, `,"model_notes":`, a.Notes)
	if a.Question == "" {
		b = append(b, `,"question_asked":null`...)
	} else {
		b = appendText(b, `,"question_asked":`, string(a.Question))
	}
	b = strconv.AppendBool(append(b, `,"practice":`...), a.Practice)
	b = strconv.AppendBool(append(b, `,"undone":`...), a.Void)
	if a.UID != 0 {
		b, _ = a.UID.AppendText(append(b, `,"uid":"`...)) // it cannot fail
		b = append(b, '"')
	}
	if a.Answer != "" {
		b = appendText(b, `,"answer":`, a.Answer)
	}
	if a.Minutes != 0 {
		b = appendFloat(b, `,"minutes":`, a.Minutes)
	}
	if a.InterviewID != nil {
		b = appendInt(b, `,"interview_id":`, *a.InterviewID)
	}
	if a.Predicted != nil {
		b = appendFloat(b, `,"predicted_recall":`, *a.Predicted)
	}
	if before != nil {
		b = appendSchedule(append(b, `,"state_before":`...), before)
	} else if a.packed != nil {
		b = append(b, `,"undoable":true`...)
	}
	return append(b, '}')
}

func appendSchedule(b []byte, s *store.Schedule) []byte {
	b = appendInt(b, `{"mastery_level":`, s.Mastery)
	b = appendFloat(b, `,"ease_factor":`, s.Ease)
	b = appendInt(b, `,"interval_days":`, s.Interval)
	b = appendDay(b, `,"next_review_date":`, s.Due)
	if s.LastAt == 0 {
		b = append(b, `,"last_reviewed_at":null`...)
	} else {
		b = appendInstant(b, `,"last_reviewed_at":`, Instant(s.LastAt))
	}
	b = appendInt(b, `,"consecutive_correct":`, s.Streak)
	b = strconv.AppendBool(append(b, `,"queued_as_new":`...), s.New)
	if s.LastScore != 0 {
		b = appendInt(b, `,"last_score":`, s.LastScore)
	}
	if s.LastDay != 0 {
		b = appendDay(b, `,"last_study_day":`, s.LastDay)
	}
	if s.FailedOn != 0 {
		b = appendDay(b, `,"last_failed_day":`, s.FailedOn)
	}
	if s.Stability != 0 {
		b = appendFloat(b, `,"stability":`, s.Stability)
	}
	if s.Difficulty != 0 {
		b = appendFloat(b, `,"difficulty":`, s.Difficulty)
	}
	return append(b, '}')
}

func appendInt[N int | int64](b []byte, key string, n N) []byte {
	return strconv.AppendInt(append(b, key...), int64(n), 10)
}

func appendFloat(b []byte, key string, f float64) []byte {
	return strconv.AppendFloat(append(b, key...), f, 'f', -1, 64)
}

func appendText(b []byte, key, text string) []byte {
	b, _ = jsontext.AppendQuote(append(b, key...), text) // its one error is a byte replaced by U+FFFD
	return b
}

func appendInstant(b []byte, key string, i Instant) []byte {
	b = append(append(b, key...), '"')
	return append(i.Time().AppendFormat(b, time.RFC3339), '"')
}

// appendDay cuts a whole time short, since that is the one layout for which package time has a fast path.
func appendDay(b []byte, key string, d sm2.Day) []byte {
	b = appendInstant(b, key, Instant(d.Time().Unix()))
	return append(b[:len(b)-len(`T00:00:00Z"`)], '"')
}
