package planner

import (
	"maps"
	"math"
	"slices"
	"time"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/sm2"
)

// DefaultMinutes is a planned day for someone who has set no limit.
const DefaultMinutes = 60

// designMinutes is the most of a day that goes to designs, unless half of it is more.
// That is two of the usual length: nobody does good work on four in a row.
const designMinutes = 90

// Time is the limits that a person has put on their days.
type Time struct {
	// Weekday and Weekend are minutes a day, and both 0 if the person has set none.
	Weekday, Weekend float64
	DaysOff          DaysOff
	Counts           map[int64]int // items a day, for the studies that have such a limit
}

// DaysOff are the days with no study.
type DaysOff struct {
	Weekly []time.Weekday
	Dates  []sm2.Day
}

// HasMinutes reports whether the person has set their minutes.
func (t Time) HasMinutes() bool { return t.Weekday > 0 || t.Weekend > 0 }

// Minutes returns the time that the person has on a day.
func (t Time) Minutes(day sm2.Day) float64 {
	weekday := day.Time().Weekday()
	switch {
	case slices.Contains(t.DaysOff.Dates, day), slices.Contains(t.DaysOff.Weekly, weekday):
		return 0
	case !t.HasMinutes():
		return DefaultMinutes
	case weekday == time.Saturday, weekday == time.Sunday:
		return t.Weekend
	}
	return t.Weekday
}

// StudyDays counts the days from first to before end on which the person has any time.
func (t Time) StudyDays(first, end sm2.Day) (days int) {
	for day := first; day < end; day++ {
		if t.Minutes(day) > 0 {
			days++
		}
	}
	return days
}

// MinutesBetween sums the person's time from first to before end.
func (t Time) MinutesBetween(first, end sm2.Day) (minutes float64) {
	for day := first; day < end; day++ {
		minutes += t.Minutes(day)
	}
	return minutes
}

// LongestDay returns the most minutes that any day has.
func (t Time) LongestDay() float64 {
	if !t.HasMinutes() {
		return DefaultMinutes
	}
	return max(t.Weekday, t.Weekend)
}

// DesignMinutes returns the most that designs get of a day of so many minutes.
func DesignMinutes(day float64) float64 { return max(designMinutes, day/2) }

// timed reports whether a study's items use up a day's minutes. They do not if a
// count is the only limit that the person has set on them.
func (t Time) timed(studyID int64) bool { return t.HasMinutes() || t.Counts[studyID] == 0 }

// Done is the work of one day so far.
type Done struct {
	Minutes float64       // of those that the day has
	Designs float64       // of those minutes
	Counts  map[int64]int // distinct items, by study
}

// A Room is what is left of a day, or of a sitting.
type Room struct {
	minutes float64
	whole   float64       // the minutes before any were used
	designs float64       // the minutes that designs may still have
	counts  map[int64]int // items left, for the studies that have such a limit
	// countsOnly frees the studies in counts from the minutes, which the person has not set.
	countsOnly bool
	// An item of more than tooLong minutes fits in no day. It may overrun this
	// one while overrunFrom minutes are left.
	tooLong, overrunFrom float64
}

// Room returns what is left of a day after some work.
func (t Time) Room(day sm2.Day, done Done) Room {
	minutes := t.Minutes(day)
	if minutes == 0 {
		return RoomOf(0)
	}
	room := Room{
		whole: minutes, minutes: max(0, minutes-done.Minutes), counts: maps.Clone(t.Counts), countsOnly: !t.HasMinutes(),
		designs: DesignMinutes(minutes) - done.Designs, tooLong: t.LongestDay(), overrunFrom: minutes / 2,
	}
	for study := range room.counts {
		room.counts[study] -= done.Counts[study]
	}
	return room
}

// RoomOf returns a room of so many minutes, which nothing overruns.
func RoomOf(minutes float64) Room {
	return Room{minutes: minutes, whole: minutes, designs: math.Inf(1), tooLong: math.Inf(1)}
}

// Lasting returns a sitting of so many minutes within the room's counts.
func (r Room) Lasting(minutes float64) Room {
	sitting := RoomOf(minutes)
	sitting.counts = maps.Clone(r.counts)
	return sitting
}

func (r Room) isDay() bool { return !math.IsInf(r.tooLong, 1) }

// isFree reports whether a study's items take none of the room's minutes.
func (r Room) isFree(studyID int64) bool {
	_, counted := r.counts[studyID]
	return counted && r.countsOnly
}

// overruns reports whether an item is too long for any day.
func (r Room) overruns(studyID int64, minutes float64) bool {
	return minutes > r.tooLong && !r.isFree(studyID)
}

// closeUnlessFresh lets nothing more overrun a day of which over a tenth is gone.
func (r *Room) closeUnlessFresh() {
	if r.minutes < 0.9*r.whole {
		r.overrunFrom = math.Inf(1)
	}
}

func (r Room) clone() Room {
	r.counts = maps.Clone(r.counts)
	return r
}

// rounding forgives the error in a sum of fractional minutes.
const rounding = 1e-6

// Take makes room for as many as it can of n items of one study, type and length,
// and returns how many.
func (r *Room) Take(studyID int64, itemType item.Type, minutes float64, n int) int {
	count, counted := r.counts[studyID]
	if counted {
		n = min(n, max(0, count))
	}
	isFree := r.isFree(studyID)
	isDesign := itemType == item.Design && !isFree
	if isDesign { // to the nearest whole design, and however long it is a day can have one
		n = int(min(float64(n), math.Round(max(0, r.designs)/min(minutes, designMinutes))))
	}
	switch {
	case isFree:
	case minutes > r.tooLong && r.minutes >= r.overrunFrom && n > 0:
		n = 1
		r.minutes = 0
	default:
		n = int(min(float64(n), (r.minutes+rounding)/minutes))
		r.minutes -= float64(n) * minutes
	}
	if isDesign {
		r.designs -= float64(n) * minutes
	}
	if counted {
		r.counts[studyID] -= n
	}
	return n
}
