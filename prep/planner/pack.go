package planner

import (
	"cmp"
	"slices"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/sm2"
)

// A lot is waiting items that are alike. Packing lots, not items, keeps the
// many trial packings of [Survey.Fits] cheap.
type lot struct {
	likeItems
	indexes []int
}

type likeItems struct {
	studyID, topicID int64
	itemType         item.Type
	minutes          float64
	isNew            bool
}

// lots groups items: the new ones first, and the longest first, which packs tightest.
func (s *JobSearch) lots(indexes []int) []lot {
	var lots []lot
	ofTopic := map[int64][]int{} // places in lots; a map by likeItems took a tenth of a plan's time
	for _, i := range indexes {
		it := &s.Items[i]
		key := likeItems{studyID: it.StudyID, topicID: it.TopicID, itemType: it.Type, minutes: it.Minutes, isNew: it.New}
		places := ofTopic[it.TopicID]
		if n := slices.IndexFunc(places, func(at int) bool { return lots[at].likeItems == key }); n >= 0 {
			lots[places[n]].indexes = append(lots[places[n]].indexes, i)
			continue
		}
		ofTopic[it.TopicID] = append(places, len(lots))
		lots = append(lots, lot{key, []int{i}})
	}
	slices.SortStableFunc(lots, func(a, b lot) int {
		switch {
		case a.isNew == b.isNew:
			return cmp.Compare(b.minutes, a.minutes)
		case a.isNew:
			return -1
		}
		return 1
	})
	return lots
}

// A packing is the days from today on, partly filled, and the lots' items that have no day yet.
type packing struct {
	days []Room
	lots []lot
}

// newPacking returns a packing with the days up to the last goal still empty.
func (s *JobSearch) newPacking(lots []lot, t Time, goals []Goal) packing {
	p := packing{lots: slices.Clone(lots), days: []Room{t.Room(s.Today, s.Done)}}
	for _, goal := range goals {
		for day := s.Today + sm2.Day(len(p.days)); day < goal.Day; day++ {
			p.days = append(p.days, t.Room(day, Done{}))
		}
	}
	return p
}

// withAndWithoutToday returns two empty packings, of which the second has no time
// today. What only the first can place is what today must have.
func (s *JobSearch) withAndWithoutToday(lots []lot) (fromToday, fromTomorrow packing) {
	fromToday = s.newPacking(lots, s.Time, s.Goals)
	fromTomorrow = fromToday.clone()
	fromTomorrow.days[0] = RoomOf(0)
	return fromToday, fromTomorrow
}

func (p packing) clone() packing {
	c := packing{lots: slices.Clone(p.lots), days: make([]Room, len(p.days))}
	for i, room := range p.days {
		c.days[i] = room.clone()
	}
	return c
}

// place gives up to most items of a lot the earliest places in some days.
func (l *lot) place(days []Room, most int) {
	most = min(most, len(l.indexes))
	for i := 0; i < len(days) && most > 0; i++ {
		n := days[i].Take(l.studyID, l.itemType, l.minutes, most)
		l.indexes = l.indexes[:len(l.indexes)-n] // so the earliest items are those left for today
		most -= n
	}
}

// fill places a goal's lots in the first so many days.
func (p packing) fill(goal Goal, days int) {
	for i := range p.lots {
		if l := &p.lots[i]; goal.Covers(l.studyID, l.topicID) {
			l.place(p.days[:days], len(l.indexes))
		}
	}
}

// newLeft returns a goal's new items that have no place.
func (p packing) newLeft(goal Goal) (indexes []int) {
	for _, l := range p.lots {
		if l.isNew && goal.Covers(l.studyID, l.topicID) {
			indexes = append(indexes, l.indexes...)
		}
	}
	return indexes
}

func (s *JobSearch) daysUntil(day sm2.Day) int { return int(day - s.Today) }

// deadline is the day by which a goal's work should be done. A tenth of the days is kept in hand, in case some are missed.
func (s *JobSearch) deadline(goal Goal) sm2.Day { return goal.Day - (goal.Day-s.Today)/10 }

// cannotWait returns the new items that today must have if all are to be seen in time.
// It stops at the first goal that cannot have all of its new items anyway,
// since value should choose among those.
func (s *JobSearch) cannotWait() []int {
	waiting := s.lots(s.where(func(it *Item) bool { return it.New }))
	fromToday, fromTomorrow := s.withAndWithoutToday(waiting)

	var late []int
	for _, goal := range s.Goals {
		days := s.daysUntil(goal.Day)
		if days == 0 {
			continue
		}
		fromToday.fill(goal, days)
		if len(fromToday.newLeft(goal)) > 0 {
			break
		}
		fromTomorrow.fill(goal, s.daysUntil(s.deadline(goal)))
		late = append(late, fromTomorrow.newLeft(goal)...)
	}

	// Long items are packed first, so the late ones are short. Using up many of those
	// today would leave later days with long items only, and unfilled ends. So once
	// they come to half of the day, today takes the longest first, as fromToday did.
	lateMinutes := 0.0
	for _, i := range late {
		lateMinutes += s.Items[i].Minutes
	}
	if len(late) > 0 && lateMinutes >= fromToday.days[0].whole/2-s.Done.Minutes {
		return append(s.packedToday(waiting), late...)
	}
	return late
}

// packedToday returns items in the order in which a packing offers them to its first day.
func (s *JobSearch) packedToday(lots []lot) (indexes []int) {
	for _, goal := range s.Goals {
		if goal.Day > s.Today {
			indexes = append(indexes, packing{lots: lots}.newLeft(goal)...)
		}
	}
	return indexes
}
