package anki

import (
	"cmp"
	"slices"
	"time"

	"github.com/coach/coach/prep/format"
)

// A card is one way of asking a note, with its own schedule.
type card struct {
	deck       int64
	studied    bool
	wasStudied bool // by the log, which outlasts a reset
	suspended  bool
	due        int64 // Unix time while learning, else days since the collection began
	interval   int   // days, or negative seconds
	factor     int   // ease in thousandths
	reviews    []format.Review
	counted    []format.Review // those behind the schedule: no previews, and none before a reset
}

// A logEntry is a row of Anki's revlog.
type logEntry struct {
	millis               int64
	button, kind, factor int
}

// The kinds of logEntry.
const (
	logLearning   = 0
	logRelearning = 2
	logFiltered   = 3
	logManual     = 4
)

// log adds an entry, oldest first. One with no button is a change of schedule, not a review.
func (c *card) log(e logEntry, firstScheduler bool) {
	if e.kind == logManual && e.factor == 0 { // Reset; Set Due Date has a factor
		c.counted = nil
	}
	if e.button < 1 || e.button > 4 {
		return
	}
	if firstScheduler && (e.kind == logLearning || e.kind == logRelearning) && (e.button == 2 || e.button == 3) {
		e.button++ // its learning steps had no Hard button
	}
	r := format.Review{At: time.UnixMilli(e.millis).UTC(), Score: scoreOfButton(e.button)}
	c.reviews = append(c.reviews, r)
	if e.kind == logFiltered && e.factor == 0 { // a preview
		return
	}
	c.counted = append(c.counted, r)
	c.wasStudied = true
}

// scoreOfButton maps Again, Hard, Good and Easy. Hard is a pass, and a score of
// 4 leaves the ease alone, as Good does.
func scoreOfButton(button int) int { return button + 1 }

func allSuspended(cards []*card) bool {
	return len(cards) > 0 && !slices.ContainsFunc(cards, func(c *card) bool { return !c.suspended })
}

// addProgress merges a note's cards: all their reviews, and the schedule of the
// one that is due first. began is when the collection's day 0 started.
func addProgress(it *format.Item, cards []*card, began time.Time) {
	paused := allSuspended(cards)
	for _, c := range cards {
		it.History = append(it.History, c.reviews...)
		if !c.studied && !c.wasStudied || c.suspended && !paused {
			continue
		}
		if s := c.schedule(began); it.Schedule == nil || s.Due.Before(it.Schedule.Due) {
			it.Schedule = s
		}
	}
	slices.SortStableFunc(it.History, func(a, b format.Review) int { return a.At.Compare(b.At) })
}

func (c *card) schedule(began time.Time) *format.Schedule {
	const (
		longest      = 36500
		earliestTime = 1_000_000_000 // a smaller due counts days
		latestTime   = 7_000_000_000
	)
	if !c.studied { // it was reset, so its old passes must not put it off
		return &format.Schedule{Due: c.reviews[len(c.reviews)-1].At, Interval: 1, Ease: 2.5}
	}
	s := &format.Schedule{
		Due:      time.Unix(min(c.due, latestTime), 0).UTC(),
		Interval: min(max(c.interval, 1), longest),
		Ease:     max(float64(cmp.Or(c.factor, 2500))/1000, 1.3),
	}
	if c.due < earliestTime {
		// The middle of Anki's day is in the same study day, whatever hour either starts at.
		s.Due = began.AddDate(0, 0, int(min(max(c.due, -longest), 2*longest))).Add(12 * time.Hour)
	}
	// Anki's learning steps repeat within a day; a streak counts days.
	var last time.Duration = -1
	for _, r := range c.counted {
		switch day := r.At.Sub(began).Truncate(24 * time.Hour); {
		case r.Score < 3:
			s.Streak, last = 0, -1
		case day != last:
			s.Streak, last = s.Streak+1, day
		}
	}
	// SM-2 would send a streak of 0 or 1 back to 1 or 6 days, however long Anki's interval.
	switch {
	case s.Interval >= 6:
		s.Streak = max(s.Streak, 2)
	case s.Interval > 1:
		s.Streak = max(s.Streak, 1)
	}
	return s
}
