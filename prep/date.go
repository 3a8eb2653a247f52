package prep

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
)

// maxDaysAway catches a mistyped year.
const maxDaysAway = 5 * 365

// readDay reads a date as a person types it. It never guesses: a date with two
// readings is refused, with both. what names the date in an error.
func readDay(what, typed string, today sm2.Day) (sm2.Day, error) {
	shown, words := dateWords(typed)
	return onlyReading(what, shown, readings(words, today), today, today+21)
}

// ReadPastDay is readDay for what has happened, so "Tuesday" is the last one and not the next.
func ReadPastDay(what, typed string, today sm2.Day) (sm2.Day, error) {
	shown, words := dateWords(typed)
	days := pastReadings(words, today)
	if len(days) > 0 && slices.Min(days) > today {
		return 0, fault.New(fault.Invalid, "The %s %q is still to come: today is %s.", what, shown, spell(today)).
			Then("Write it as YYYY-MM-DD, or leave it out for today.")
	}
	days = slices.DeleteFunc(days, func(day sm2.Day) bool { return day > today })
	return onlyReading(what, shown, days, today, today-1)
}

// dateWords returns a typed date as an error shows it, and as it is read.
func dateWords(typed string) (shown, words string) {
	const longest = 60
	shown = text.Cut(text.Tidy(typed), longest)
	return shown, strings.ToLower(text.Tidy(strings.ReplaceAll(shown, ",", " ")))
}

// onlyReading returns the one day that a date can mean, or says why there is none.
func onlyReading(what, shown string, days []sm2.Day, today, example sm2.Day) (sm2.Day, error) {
	switch {
	case len(days) == 0:
		return 0, fault.New(fault.Invalid, "The %s %q is not a date that can be read.", what, shown).
			Then("Write it as YYYY-MM-DD, such as %s.", example)
	case days[0] != days[len(days)-1]:
		return 0, fault.New(fault.Invalid, "The %s %q is ambiguous: it could be %s or %s.", what, shown, spell(days[0]), spell(days[1])).
			Then("Write it as YYYY-MM-DD: %s or %s.", days[0], days[1])
	case days[0] > today+maxDaysAway:
		return 0, fault.New(fault.Invalid, "The %s %s is more than five years away.", what, days[0]).Then("Check the year.")
	case days[0] < today-maxDaysAway:
		return 0, fault.New(fault.Invalid, "The %s %s is more than five years in the past.", what, days[0]).Then("Check the year.")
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
	if day, ok := readDistance(s, today); ok {
		return []sm2.Day{day}
	}
	if t, err := time.Parse(time.RFC3339, strings.ToUpper(s)); err == nil {
		return []sm2.Day{sm2.DayOf(t.Date())}
	}

	words := strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(" /.-", r) })
	words = slices.DeleteFunc(words, func(word string) bool { return word == "the" || word == "of" || word == "on" })
	for i, word := range words {
		if word == "sept" {
			words[i] = "sep"
		}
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

// pastReadings is [readings] with the words that look back.
func pastReadings(s string, today sm2.Day) []sm2.Day {
	if s == "yesterday" {
		return []sm2.Day{today - 1}
	}
	if distance, isAgo := strings.CutSuffix(s, " ago"); isAgo {
		ahead, ok := readDistance(distance, today)
		if !ok || strings.Contains(distance, "month") { // months ago names no one day
			return nil
		}
		return []sm2.Day{today - (ahead - today)}
	}
	weekday, rest, ok := cutWeekday(s)
	latest := today - sm2.Day(7+today.Time().Weekday()-weekday)%7
	switch {
	case !ok:
	case rest == "last" && latest == today:
		return []sm2.Day{today - 7}
	case rest == "last", rest == "", rest == "this", rest == "on":
		return []sm2.Day{latest}
	}
	return readings(s, today)
}

// smallNumbers has each number's word at its index.
var smallNumbers = []string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"}

// readDistance reads "in 10 days", "in a week" and "two months from now".
func readDistance(s string, today sm2.Day) (sm2.Day, bool) {
	words := strings.Fields(strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(s, "in "), " from now"), " from today"))
	if len(words) != 2 {
		return 0, false
	}
	n := slices.Index(smallNumbers, words[0])
	if digits, err := strconv.ParseUint(words[0], 10, 16); err == nil {
		n = int(digits)
	} else if words[0] == "a" {
		n = 1
	}
	if n < 0 {
		return 0, false
	}
	switch strings.TrimSuffix(words[1], "s") {
	case "day":
		return today + sm2.Day(n), true
	case "week":
		return today + sm2.Day(7*n), true
	case "fortnight":
		return today + sm2.Day(14*n), true
	case "month":
		year, month, day := today.Time().Date()
		month += time.Month(n)
		endOfMonth := sm2.DayOf(year, month+1, 0) // a month from 31 January is in February
		return min(sm2.DayOf(year, month, day), endOfMonth), true
	}
	return 0, false
}

// cutWeekday splits "fri 15 jan" and "next friday" into the weekday and the other words.
func cutWeekday(s string) (_ time.Weekday, rest string, ok bool) {
	words := strings.Fields(s)
	for i, word := range words {
		if weekday, ok := readWeekday(word); ok {
			return weekday, strings.Join(slices.Delete(words, i, i+1), " "), true
		}
	}
	return 0, "", false
}

// readWeekday reads a weekday's name in lower case, or three or more of its first letters.
func readWeekday(word string) (time.Weekday, bool) {
	for weekday := range time.Weekday(7) {
		if len(word) >= 3 && strings.HasPrefix(strings.ToLower(weekday.String()), word) {
			return weekday, true
		}
	}
	return 0, false
}

// weekdayReadings returns the days that a weekday with some other words could mean.
func weekdayReadings(weekday time.Weekday, rest string, today sm2.Day) []sm2.Day {
	coming := today + sm2.Day(7+weekday-today.Time().Weekday())%7
	switch {
	case rest == "next" && coming == today:
		return []sm2.Day{today + 7}
	case rest == "next", rest == "" && coming == today: // people differ on these
		return []sm2.Day{coming, coming + 7}
	case rest == "", rest == "this", rest == "on":
		return []sm2.Day{coming}
	}
	return slices.DeleteFunc(readings(rest, today), func(day sm2.Day) bool { return day.Time().Weekday() != weekday })
}

// spell writes a day so that nobody can misread it.
func spell(day sm2.Day) string { return day.Time().Format("Mon 2 Jan 2006") }
