package prep

import (
	"cmp"
	"math"
	"slices"

	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// Workload is the work expected on one day. What a day has no room for is carried
// to the next. Of the reviews that coming answers will schedule, it has only the
// first two of a goal's new items.
type Workload struct {
	Date      sm2.Day `json:"date"`
	Due       int     `json:"due"`               // reviews outside any goal
	Planned   int     `json:"planned,omitempty"` // items for goals, and new items within a limit
	Minutes   float64 `json:"minutes"`
	Interview bool    `json:"interview,omitempty"` // one falls on this day
}

// Total is the day's work of both kinds.
func (w Workload) Total() int { return w.Due + w.Planned }

func minutesOn(loads []store.Load, day sm2.Day) (minutes float64) {
	for _, load := range loads {
		if load.Day == day {
			minutes += load.Minutes * float64(load.Items)
		}
	}
	return tenths(minutes)
}

// loads sums up what the filter selects that is waiting, or due by the last day,
// in the order in which it would get time.
func (s *situation) loads(tx *Tx, today plan, last sm2.Day) (loads []store.Load, err error) {
	if today.hasOthers {
		loads, err = tx.Store.Loads(s.others(), s.Today, last)
	}
	for i := range loads {
		loads[i].Minutes = s.estimates.Minutes(0, loads[i].Type, loads[i].Minutes)
	}
	at := map[store.Load]int{}
	for _, it := range s.Items {
		load := loadOf(it, s.Today)
		if it.Unwanted || load.Day > last {
			continue
		}
		if _, found := at[load]; !found {
			at[load] = len(loads)
			loads = append(loads, load)
		}
		loads[at[load]].Items++
	}
	rank := func(l store.Load) sm2.Day {
		if l.New {
			return last + 1
		}
		return l.Day
	}
	slices.SortStableFunc(loads, func(a, b store.Load) int { return cmp.Compare(rank(a), rank(b)) })
	return loads, err
}

// loadOf returns the load that an item belongs to, without a count.
func loadOf(it planner.Item, today sm2.Day) store.Load {
	return store.Load{StudyID: it.StudyID, TopicID: it.TopicID, Type: it.Type, Minutes: it.Minutes, New: it.New, Day: max(it.Due, today)}
}

// forecast spreads loads over the days, which uses them up.
func (s *situation) forecast(today plan, loads []store.Load, days int) []Workload {
	forecast := make([]Workload, days)
	for d := range forecast {
		w := &forecast[d]
		w.Date = s.Today + sm2.Day(d)
		before := slices.Clone(loads)
		if d == 0 {
			for _, it := range today.items {
				s.addWork(w, loadOf(it, s.Today), 1)
				takeFrom(loads, loadOf(it, s.Today))
			}
		} else {
			s.fillDay(w, loads)
		}
		loads = append(loads, s.firstReviews(before, loads, w.Date)...)
		for i := range loads {
			if load := &loads[i]; !load.New && load.Day <= w.Date && s.isUnlimited(load.StudyID, w.Date) {
				s.addWork(w, *load, load.Items)
				load.Items = 0
			}
		}
		s.addInterviews(w)
		w.Minutes = tenths(w.Minutes)
	}
	return forecast
}

// firstReviews returns the two reviews that SM-2 will give the goals' new items
// that a day has taken out of the loads, if they are passed.
func (s *situation) firstReviews(before, after []store.Load, day sm2.Day) (reviews []store.Load) {
	for i, load := range before {
		load.Items -= after[i].Items
		if !load.New || load.Items == 0 || !s.isForGoal(load, day) {
			continue
		}
		load.New = false
		for _, wait := range []sm2.Day{1, 7} {
			load.Day = day + wait
			reviews = append(reviews, load)
		}
	}
	return reviews
}

// takeFrom takes one item out of the load that is most like its own.
func takeFrom(loads []store.Load, own store.Load) {
	for i := range loads {
		l := &loads[i]
		sameTopic := l.TopicID == 0 || l.TopicID == own.TopicID && l.Minutes == own.Minutes
		if l.Items > 0 && sameTopic && l.StudyID == own.StudyID && l.Type == own.Type && l.New == own.New && l.Day == own.Day {
			l.Items--
			return
		}
	}
}

// fillDay gives a later day what it has room for, in the order that a plan would.
func (s *situation) fillDay(w *Workload, loads []store.Load) {
	room := s.Time.Room(w.Date, planner.Done{})
	fill := func(minutes float64, wanted func(store.Load) bool) {
		for i := range loads {
			load := &loads[i]
			if load.Items > 0 && load.Day <= w.Date && wanted(*load) {
				n := room.Take(load.StudyID, load.Type, load.Minutes, int(min(float64(load.Items), minutes/load.Minutes)))
				s.addWork(w, *load, n)
				load.Items -= n
				minutes -= load.Minutes * float64(n)
			}
		}
	}
	noCap := math.Inf(1)
	isInterviewDay := slices.ContainsFunc(s.Goals, func(g planner.Goal) bool { return g.Day == w.Date })
	if isInterviewDay {
		fill(planner.WarmUpMinutes, func(l store.Load) bool { return s.isForGoal(l, w.Date) })
	}
	fill(noCap, func(l store.Load) bool { return s.isForGoal(l, w.Date+1) })
	if !isInterviewDay {
		fill(noCap, func(l store.Load) bool { return !s.isUnlimited(l.StudyID, w.Date) })
	}
}

func (s *situation) addWork(w *Workload, load store.Load, items int) {
	w.Minutes += load.Minutes * float64(items)
	if load.New || s.isForGoal(load, w.Date) {
		w.Planned += items
	} else {
		w.Due += items
	}
}

// addInterviews marks a goal's day, and gives it a warm-up if it has no other work.
func (s *situation) addInterviews(w *Workload) {
	for g, goal := range s.Goals {
		if goal.Day != w.Date || !s.concerns(s.coming[g]) {
			continue
		}
		w.Interview = true
		if w.Planned > 0 || w.Date == s.Today {
			continue
		}
		room := s.Time.Room(w.Date, planner.Done{}).Lasting(min(planner.WarmUpMinutes, s.Time.Minutes(w.Date)))
		for i := range s.Items {
			if it := &s.Items[i]; !it.Known && goal.Covers(it.StudyID, it.TopicID) {
				s.addWork(w, loadOf(*it, s.Today), room.Take(it.StudyID, it.Type, it.Minutes, 1))
			}
		}
	}
}

// isForGoal reports whether a goal on or after a day covers a load.
func (s *situation) isForGoal(load store.Load, day sm2.Day) bool {
	return slices.ContainsFunc(s.Goals, func(g planner.Goal) bool { return g.Day >= day && g.Covers(load.StudyID, load.TopicID) })
}

// isUnlimited reports whether a study will have no goal and no limit on a day.
func (s *situation) isUnlimited(studyID int64, day sm2.Day) bool {
	hasGoal := slices.ContainsFunc(s.coming, func(g store.Goal) bool { return *g.Day >= day && g.HasRoundIn(studyID) })
	return !hasGoal && !s.Time.HasMinutes() && s.Time.Counts[studyID] == 0 && s.Time.Minutes(day) > 0
}
