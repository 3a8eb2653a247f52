package prep

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
)

// maxDaysAhead catches a mistyped year.
const maxDaysAhead = 5 * 365

// interviewDay reads a date as a person types it. It never guesses: a date with
// two readings is refused, with both.
func interviewDay(typed string, today sm2.Day) (sm2.Day, error) {
	shown := text.Cut(text.Tidy(typed), 40)
	days := readings(strings.ToLower(text.Tidy(strings.ReplaceAll(typed, ",", " "))), today)
	switch {
	case len(days) == 0:
		return 0, fault.New(fault.Invalid, "The interview date %q is not a date that can be read.", shown).
			Then("Write it as YYYY-MM-DD, such as %s.", today+21)
	case days[0] != days[len(days)-1]:
		return 0, fault.New(fault.Invalid, "The interview date %q is ambiguous: it could be %s or %s.", shown, spell(days[0]), spell(days[1])).
			Then("Write it as YYYY-MM-DD: %s or %s.", days[0], days[1])
	case days[0] < today:
		return 0, fault.New(fault.Invalid, "The interview date %s is in the past; today is %s.", days[0], today).
			Then("Give today or a later day, as YYYY-MM-DD.")
	case days[0] > today+maxDaysAhead:
		return 0, fault.New(fault.Invalid, "The interview date %s is more than five years away.", days[0]).Then("Check the year.")
	}
	return days[0], nil
}

// readings returns the days that lower-case text could mean.
func readings(s string, today sm2.Day) (days []sm2.Day) {
	switch s {
	case "today":
		return []sm2.Day{today}
	case "tomorrow":
		return []sm2.Day{today + 1}
	}
	if weekday, rest, ok := cutWeekday(s); ok {
		return weekdayReadings(weekday, rest, today)
	}
	for unit, length := range map[string]sm2.Day{"day": 1, "week": 7} {
		var n uint16
		if _, err := fmt.Sscanf(s, "in %d", &n); err == nil && strings.TrimSuffix(s, "s") == fmt.Sprintf("in %d %s", n, unit) {
			return []sm2.Day{today + sm2.Day(n)*length}
		}
	}
	if t, err := time.Parse(time.RFC3339, strings.ToUpper(s)); err == nil {
		return []sm2.Day{sm2.DayOf(t.Date())}
	}

	words := strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(" /.-", r) })
	for i, word := range words {
		if number := strings.TrimRight(word, "stndrh"); number != "" && number[len(number)-1] <= '9' {
			words[i] = number // "22nd"
		}
	}
	s = strings.Join(words, " ")
	read := func(layout, s string) (sm2.Day, bool) {
		t, err := time.Parse(layout, s)
		return sm2.DayOf(t.Date()), err == nil
	}
	if day, ok := read("2006 1 2", s); ok {
		return []sm2.Day{day}
	}
	for _, layout := range []string{"1 2 2006", "2 1 2006", "Jan 2 2006", "2 Jan 2006", "January 2 2006", "2 January 2006"} {
		if day, ok := read(layout, s); ok {
			days = append(days, day)
		}
		// Without a year, a date just gone is a mistake and not next year's.
		for year := today.Time().Year() - 1; year <= today.Time().Year()+1; year++ {
			if day, ok := read(layout, fmt.Sprint(s, " ", year)); ok && day > today-60 {
				days = append(days, day)
				break
			}
		}
	}
	return days
}

// cutWeekday splits "fri 15 jan" and "next friday" into the weekday and the other words.
func cutWeekday(s string) (_ time.Weekday, rest string, ok bool) {
	words := strings.Fields(s)
	for i, word := range words {
		for weekday := range time.Weekday(7) {
			if len(word) >= 3 && strings.HasPrefix(strings.ToLower(weekday.String()), word) {
				return weekday, strings.Join(slices.Delete(words, i, i+1), " "), true
			}
		}
	}
	return 0, "", false
}

// weekdayReadings returns the days that a weekday with some other words could mean.
func weekdayReadings(weekday time.Weekday, rest string, today sm2.Day) []sm2.Day {
	coming := today + sm2.Day(7+weekday-today.Time().Weekday())%7
	switch {
	case rest == "next" && coming == today:
		return []sm2.Day{today + 7}
	case rest == "next", rest == "" && coming == today: // people differ on these
		return []sm2.Day{coming, coming + 7}
	case rest == "", rest == "this":
		return []sm2.Day{coming}
	}
	return slices.DeleteFunc(readings(rest, today), func(day sm2.Day) bool { return day.Time().Weekday() != weekday })
}

// spell writes a day so that nobody can misread it.
func spell(day sm2.Day) string { return day.Time().Format("Mon 2 Jan 2006") }
