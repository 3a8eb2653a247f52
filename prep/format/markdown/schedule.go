package markdown

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coach/coach/prep/format"
)

var (
	scheduleComment = format.Pattern(`\s*<!--SR:(.*?)-->`)
	scheduleEntry   = format.Pattern(`(\d{4}-\d\d-\d\d),(\d{1,5})(?:\.\d+)?,(\d{3})`)
)

// scheduleOf reads <!--SR:!2027-03-01,40,290-->: due day, interval and ease. A card
// with two directions or several clozes has one for each, and the first due counts.
func scheduleOf(lines []line) *format.Schedule {
	at := slices.IndexFunc(lines, func(l line) bool { return strings.Contains(l.text, "<!--SR:") })
	if at < 0 {
		return nil
	}
	var first *format.Schedule
	for _, m := range scheduleEntry().FindAllStringSubmatch(scheduleComment().FindString(lines[at].text), -1) {
		const neverStudied = "2000-01-01"
		due, err := time.ParseInLocation("2006-01-02 15", m[1]+" 12", time.Local)
		if err != nil || m[1] <= neverStudied || first != nil && first.Due.Before(due) {
			continue
		}
		interval, _ := strconv.Atoi(m[2])
		ease, _ := strconv.Atoi(m[3])
		// From six days on the streak is 2, so that the next pass does not shorten the interval.
		first = &format.Schedule{Due: due, Interval: interval, Ease: max(float64(ease)/100, 1.3), Streak: min(1+interval/6, 2)}
	}
	return first
}
