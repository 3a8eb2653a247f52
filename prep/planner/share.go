package planner

import (
	"cmp"
	"maps"
	"slices"
)

// By value per minute alone, long items would get nothing while any quick one is left.
// This file has what topics and rounds are owed regardless. Each claim is spread over
// the days, since what it takes beyond its share makes the other rounds worse.

// tourShare is the most of a goal's later days that is left for one item of each topic, unless that needs more.
const tourShare = 1.0 / 3

// unmetTopics returns one item each from topics that the person has not met,
// as many as keep all of them on course to be met in time.
func (s *JobSearch) unmetTopics(topics map[int64]*topic) (today []int) {
	shortest := map[int64]int{} // by topic
	for _, i := range s.where(func(it *Item) bool { return topics[it.TopicID].met == 0 }) {
		best, found := shortest[s.Items[i].TopicID]
		if !found || s.Items[i].Minutes < s.Items[best].Minutes {
			shortest[s.Items[i].TopicID] = i
		}
	}
	for _, goal := range s.Goals {
		if goal.Day > s.Today {
			today = append(today, s.tourToday(goal, slices.Sorted(maps.Values(shortest)))...)
		}
	}
	return today
}

// tourToday returns those of the topics' first items that a goal needs today.
func (s *JobSearch) tourToday(goal Goal, firsts []int) (today []int) {
	firsts = slices.DeleteFunc(firsts, func(i int) bool { return !goal.Covers(s.Items[i].StudyID, s.Items[i].TopicID) })
	all := s.newPacking(s.lots(firsts), s.Time, []Goal{goal})
	all.fill(goal, s.daysUntil(goal.Day))
	if len(all.newLeft(goal)) > 0 { // there is no time for one of each, so the long ones must earn theirs
		firsts = slices.DeleteFunc(firsts, func(i int) bool { return s.Items[i].Minutes >= longMinutes && s.Time.timed(s.Items[i].StudyID) })
	}

	// Some have no later place at all: a day may be too short for them, or hold only so many items.
	later := s.newPacking(s.lots(firsts), s.Time, []Goal{goal})
	later.days[0] = RoomOf(0)
	later.fill(goal, s.daysUntil(s.deadline(goal)))
	today = later.newLeft(goal)

	share := max(tourShare, s.minutesOf(firsts)/max(1, s.Time.MinutesBetween(s.Today, s.deadline(goal))))
	spare := share*s.Time.MinutesBetween(s.Today+1, s.deadline(goal)) - s.minutesOf(firsts)
	for _, i := range firsts {
		if spare < -s.Items[i].Minutes/2 {
			today = append(today, i)
			spare += s.Items[i].Minutes
		}
	}
	return today
}

// minutesOf sums what items take of the person's minutes.
func (s *JobSearch) minutesOf(indexes []int) (minutes float64) {
	for _, i := range indexes {
		if it := &s.Items[i]; s.Time.timed(it.StudyID) {
			minutes += it.Minutes
		}
	}
	return minutes
}

// addNeglectedRounds gives the next goal's weakest round an equal share of today,
// and each of its rounds of long items one item whenever such a share has added up to it.
func (s *JobSearch) addNeglectedRounds(d *draft, ranked []int, topics map[int64]*topic) {
	next := slices.IndexFunc(s.Goals, func(g Goal) bool { return g.Day > s.Today })
	if next < 0 {
		return
	}
	rounds := designsApart(s.Goals[next].Rounds, topics)
	share := 1 / float64(len(rounds))
	// The longest first, since a shorter item would leave it no room.
	slices.SortStableFunc(rounds, func(a, b Round) int {
		return cmp.Compare(sumUp(b, topics).meanMinutes(), sumUp(a, topics).meanMinutes())
	})
	var weakest Round
	most := 0.0
	for _, round := range rounds {
		sum := sumUp(round, topics)
		if sum.meanMinutes() >= longMinutes {
			s.addOneLong(d, ranked, s.Goals[next], share, func(it *Item) bool { return it.Minutes >= longMinutes && round.Covers(it.StudyID, it.TopicID) })
		}
		if sum.weakness > most {
			weakest, most = round, sum.weakness
		}
	}
	if most > 0 {
		d.addShare(ranked, share, func(it *Item) bool { return weakest.Covers(it.StudyID, it.TopicID) })
	}
}

// addOneLong gives the day one item of a kind, if the kind's share of the days since
// its last one has room for it. Only the two weeks before the goal count towards that.
func (s *JobSearch) addOneLong(d *draft, ranked []int, goal Goal, share float64, isOfKind func(*Item) bool) {
	latest := goal.Day - 2*week
	for i := range s.Items {
		if it := &s.Items[i]; isOfKind(it) {
			if d.has[i] || it.doneOn(s.Today) {
				return
			}
			if !it.New {
				latest = max(latest, it.LastDay)
			}
		}
	}
	owed := share * s.Time.MinutesBetween(latest+1, s.Today+1)
	for _, i := range ranked {
		if it := &s.Items[i]; it.Minutes <= owed+rounding && isOfKind(it) {
			d.add(i)
			if d.has[i] {
				return
			}
		}
	}
}
