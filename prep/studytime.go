package prep

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
)

const maxDaysOff = 400

// studyTime returns every limit that the person has put on their days.
func (tx *Tx) studyTime() (t planner.Time, err error) {
	t = tx.ownTime()
	t.Counts, err = tx.Store.DailyReviews()
	return t, err
}

// ownTime returns the person's minutes and days off. Where only one of the minutes is set, it stands for both.
func (tx *Tx) ownTime() planner.Time {
	owner := tx.Store.Owner
	either := func(own, other *int) float64 {
		switch {
		case own != nil:
			return float64(*own)
		case other == nil:
			return 0
		case *other == 0:
			return planner.DefaultMinutes
		}
		return float64(*other)
	}
	t := planner.Time{Weekday: either(owner.WeekdayMinutes, owner.WeekendMinutes), Weekend: either(owner.WeekendMinutes, owner.WeekdayMinutes)}
	for word := range strings.FieldsSeq(owner.DaysOff) {
		if weekday, ok := readWeekday(word); ok {
			t.DaysOff.Weekly = append(t.DaysOff.Weekly, weekday)
		} else if day, err := sm2.ParseDay(word); err == nil {
			t.DaysOff.Dates = append(t.DaysOff.Dates, day)
		}
	}
	return t
}

// applyTime checks the minutes and days off that are given, and puts them in the owner's settings.
func (tx *Tx) applyTime(in SettingsInput) error {
	owner := &tx.Store.Owner
	for _, minutes := range []*int{in.WeekdayMinutes, in.WeekendMinutes} {
		if minutes != nil && (*minutes < 0 || *minutes > planner.MostMinutes) {
			return fault.New(fault.Invalid, "The minutes of a day must be from 0 to 1,440, not %d.", *minutes).Then("Give the time that there is on a usual day.")
		}
	}
	if in.WeekdayMinutes != nil {
		owner.WeekdayMinutes = in.WeekdayMinutes
	}
	if in.WeekendMinutes != nil {
		owner.WeekendMinutes = in.WeekendMinutes
	}
	if !tx.ownTime().HasMinutes() { // no time on any day is how the limit is lifted
		owner.WeekdayMinutes, owner.WeekendMinutes = nil, nil
	}
	if in.DaysOff == nil {
		return nil
	}
	daysOff, err := readDaysOff(*in.DaysOff, tx.Today)
	owner.DaysOff = strings.Join(daysOff, " ")
	return err
}

// readDaysOff returns days off as they are stored: weekdays, then dates in order.
func readDaysOff(typed []string, today sm2.Day) ([]string, error) {
	if len(typed) > maxDaysOff {
		return nil, fault.New(fault.Invalid, "There are %s days off; the limit is %d.", text.Number(len(typed)), maxDaysOff).Then("Leave out those that are past.")
	}
	var weekly [7]bool
	var weekdays, dates []string
	for _, one := range typed {
		word := strings.ToLower(text.Tidy(one))
		if weekday, ok := readWeekday(strings.TrimSuffix(word, "s")); ok {
			weekly[weekday] = true
		} else if word != "" {
			day, err := readDay("day off", one, today)
			if err != nil {
				return nil, err
			}
			dates = append(dates, day.String())
		}
	}
	for weekday, off := range weekly {
		if off {
			weekdays = append(weekdays, strings.ToLower(time.Weekday(weekday).String()))
		}
	}
	if len(weekdays) == len(weekly) {
		return nil, fault.New(fault.Invalid, "Every day of the week would be off.").Then("Leave at least one.")
	}
	slices.Sort(dates)
	return append(weekdays, slices.Compact(dates)...), nil
}

// describeTime words the person's minutes, and the days off that are still to come.
func describeTime(t planner.Time, today sm2.Day) string {
	minutes := fmt.Sprintf("No minutes are set: a day planned for a goal has %d, and other studies have no limit.", planner.DefaultMinutes)
	if t.HasMinutes() {
		minutes = fmt.Sprintf("You have %.0f minutes on weekdays and %.0f at weekends.", t.Weekday, t.Weekend)
	}
	off := convert(t.DaysOff.Weekly, func(weekday time.Weekday) string { return "every " + weekday.String() })
	for _, day := range t.DaysOff.Dates {
		if day >= today {
			off = append(off, spell(day))
		}
	}
	const shown = 10
	if len(off) > shown {
		off = append(off[:shown], text.Number(len(off)-shown)+" more")
	}
	if len(off) == 0 {
		return minutes
	}
	return minutes + " Days off: " + listWords(off) + "."
}
