package store

import (
	"errors"
	"strings"

	"github.com/coach/coach/sm2"
)

// Owner is the person that a transaction acts for, with their settings.
type Owner struct {
	ID       int64 // 0, which no row has, until their first write
	Name     string
	Timezone string // empty for the process's own
	DayStart int

	WeekdayMinutes, WeekendMinutes *int   // nil until they are set
	DaysOff                        string // weekdays and dates, such as "sunday 2027-01-09"

	// The recall model's calibration, and the number of attempts with a prediction.
	Shift, Tilt float64
	Reviews     int

	storedDaysOff string
	countedDay    *sm2.Day // see [Tx.CountDue]; nil before the first count
}

const defaultDayStart = 4

func (tx *Tx) loadOwner(name string) error {
	tx.Owner = Owner{Name: name, DayStart: defaultDayStart}
	o := &tx.Owner
	err := tx.get([]any{&o.ID, &o.Timezone, &o.DayStart, &o.WeekdayMinutes, &o.WeekendMinutes, &o.DaysOff, &o.Shift, &o.Tilt, &o.Reviews, &o.countedDay},
		`SELECT id, timezone, day_start, weekday_minutes, weekend_minutes, days_off, shift, tilt, predictions, counted_day FROM owners WHERE name = ?`, name)
	o.storedDaysOff = o.DaysOff
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

func (tx *Tx) ensureOwner(name string) error {
	err := tx.loadOwner(name)
	if err == nil && tx.Owner.ID == 0 {
		tx.Owner.ID, err = tx.insert(`INSERT INTO owners (name, day_start) VALUES (?, ?)`, name, defaultDayStart)
	}
	return err
}

// SaveOwner stores changes made to tx.Owner.
func (tx *Tx) SaveOwner() error {
	o := &tx.Owner
	if o.DaysOff != o.storedDaysOff {
		before, after := strings.Fields(o.storedDaysOff), strings.Fields(o.DaysOff)
		if err := tx.stampMembers(Owners, o.ID, members(DaysOffField, before), members(DaysOffField, after)); err != nil {
			return err
		}
		o.storedDaysOff = o.DaysOff
	}
	return tx.update(`UPDATE owners SET timezone = ?, day_start = ?, weekday_minutes = ?, weekend_minutes = ?, days_off = ?,
		shift = ?, tilt = ?, predictions = ? WHERE id = ?`,
		o.Timezone, o.DayStart, o.WeekdayMinutes, o.WeekendMinutes, o.DaysOff, o.Shift, o.Tilt, o.Reviews, o.ID)
}
