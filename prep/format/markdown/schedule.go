package markdown

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/coach/coach/prep/format"
)

var (
	scheduleComment = format.Pattern(`\s*<!--SR:(.*?)-->`)
	scheduleEntry   = format.Pattern(`(\d{4}-\d\d-\d\d),(\d{1,5})(?:\.\d+)?,(\d{3})`)
)

// scheduleOf returns the schedule that Obsidian or Logseq has written into a card's lines, or nil.
func scheduleOf(lines []line) *format.Schedule {
	for _, l := range lines {
		if strings.Contains(l.text, "<!--SR:") {
			return obsidianSchedule(l.text)
		}
	}
	return logseqSchedule(lines[1:])
}

// obsidianSchedule reads <!--SR:!2027-03-01,40,290-->: due day, interval and ease. A card
// with two directions or several clozes has one for each, and the first due counts.
func obsidianSchedule(written string) (first *format.Schedule) {
	for _, m := range scheduleEntry().FindAllStringSubmatch(scheduleComment().FindString(written), -1) {
		const neverStudied = "2000-01-01"
		due, err := time.ParseInLocation("2006-01-02 15", m[1]+" 12", time.Local)
		if err != nil || m[1] <= neverStudied || first != nil && first.Due.Before(due) {
			continue
		}
		first = newSchedule(due, parseNumber(m[2]), parseNumber(m[3])/100)
	}
	return first
}

// logseqSchedule reads the properties right below a card's front.
func logseqSchedule(below []line) *format.Schedule {
	properties := map[string]string{}
	for _, l := range below {
		if l.kind != furnitureLine {
			break
		}
		name, value, _ := strings.Cut(l.text, ":: ")
		properties[name] = value
	}
	due, err := time.Parse(time.RFC3339, properties["card-next-schedule"])
	if err != nil {
		return nil
	}
	return newSchedule(due, parseNumber(properties["card-last-interval"]), parseNumber(properties["card-ease-factor"]))
}

func newSchedule(due time.Time, interval, ease float64) *format.Schedule {
	const longest, easiest = 36500, 10
	days := int(min(max(interval, 1), longest))
	// From six days on the streak is 2, so that the next pass does not shorten the interval.
	return &format.Schedule{Due: due, Interval: days, Ease: min(max(ease, 1.3), easiest), Streak: min(1+days/6, 2)}
}

// parseNumber returns 0 for what is none.
func parseNumber(s string) float64 {
	n, err := strconv.ParseFloat(s, 64)
	if err != nil || math.IsNaN(n) {
		return 0
	}
	return n
}
