package sm2

import (
	"fmt"
	"time"
)

// Day is a study day, counted from 1970-01-01. As text it is YYYY-MM-DD.
type Day int

// LastDay is 9999-12-31, the last day that can be written as a date.
const LastDay Day = 2932896

const secondsPerDay = 24 * 60 * 60

// DayOf returns the day with the given calendar date.
func DayOf(year int, month time.Month, day int) Day {
	return Day(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// ParseDay reads a YYYY-MM-DD date.
func ParseDay(s string) (Day, error) {
	t, err := time.Parse(time.DateOnly, s)
	if err != nil {
		return 0, fmt.Errorf("%q is not a date of the form YYYY-MM-DD", s)
	}
	return DayOf(t.Date()), nil
}

// Time returns midnight UTC on the day's date, for formatting.
func (d Day) Time() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

func (d Day) String() string { return d.Time().Format(time.DateOnly) }

// MarshalText writes the day as YYYY-MM-DD.
func (d Day) MarshalText() ([]byte, error) { return d.Time().AppendFormat(nil, time.DateOnly), nil }

// UnmarshalText reads a YYYY-MM-DD date.
func (d *Day) UnmarshalText(text []byte) (err error) {
	*d, err = ParseDay(string(text))
	return err
}

// Calendar turns instants into study days.
type Calendar struct {
	Zone     *time.Location
	DayStart int // the local hour at which a new study day begins
}

// Day returns the study day that t falls on. It reads the wall clock and
// subtracts no duration, so daylight saving cannot skip or repeat a day.
func (c Calendar) Day(t time.Time) Day {
	local := t.In(c.Zone)
	day := DayOf(local.Date())
	if local.Hour() < c.DayStart {
		day--
	}
	return day
}

// Midday returns an instant that stands for a study day: noon, or its start if that is later.
func (c Calendar) Midday(d Day) time.Time {
	year, month, day := d.Time().Date()
	return time.Date(year, month, day, max(12, c.DayStart), 0, 0, 0, c.Zone).UTC()
}
