package report

import (
	"slices"

	"github.com/coach/coach/prep"
)

// Shades is the number of levels on the calendar, besides none.
const Shades = 4

// fewestWeeks keeps the calendar of a short history recognisable as one.
const fewestWeeks = 4

// A Square is one day on the calendar.
type Square struct {
	Day             prep.Day
	Attempts, Level int
}

// A Week is a column of the calendar, from Monday to Sunday or to today.
type Week struct {
	Month string // set on the first week of a month
	Days  []Square
}

// Calendar lays out the weeks since the first activity, at most so many. Shades
// go by quartile, so that one long day does not wash out every other.
func Calendar(p prep.Progress, most int) []Week {
	n := fewestWeeks
	if len(p.Activity) > 0 {
		n = max(n, 1+int(monday(p.Today)-monday(p.Activity[0].Date))/7)
	}
	n = min(n, most)
	first := monday(p.Today) - prep.Day(7*(n-1))

	attempts := map[prep.Day]int{}
	var counts []int
	for _, a := range p.Activity {
		if a.Date >= first {
			attempts[a.Date] = a.Attempts
			counts = append(counts, a.Attempts)
		}
	}
	slices.Sort(counts)

	weeks := make([]Week, n)
	for day := first; day <= p.Today; day++ {
		week := &weeks[(day-first)/7]
		// The first column is named too, unless the next name would run into it.
		if date := day.Time().Day(); len(week.Days) == 0 && (date <= 7 || day == first && date <= 14) {
			week.Month = day.Time().Format("Jan")
		}
		square := Square{Day: day, Attempts: attempts[day]}
		if square.Attempts > 0 {
			atMost, _ := slices.BinarySearch(counts, square.Attempts+1)
			square.Level = (Shades*atMost + len(counts) - 1) / len(counts)
		}
		week.Days = append(week.Days, square)
	}
	return weeks
}

func monday(day prep.Day) prep.Day { return day - prep.Day((int(day.Time().Weekday())+6)%7) }
