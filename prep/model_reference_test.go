package prep_test

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
)

// This file is the reference for model_test.go: the documented rules, written
// as plainly as can be. It shares no logic with the product, not even sm2's.

type refSchedule struct {
	ease                           float64
	interval, streak, mastery, due int
}

type refAttempt struct {
	id         int64
	day, score int
	practice   bool
	notes      string
	before     refSchedule
}

type refNode struct {
	prep.NodeID
	parent   *refNode
	name     string
	deleted  bool
	schedule refSchedule
	attempts []refAttempt // an undone one is simply removed
}

func (n *refNode) live() bool { return n == nil || !n.deleted && n.parent.live() }

// refOwner is all that one owner has.
type refOwner struct {
	zone     *time.Location
	dayStart int
	nodes    []*refNode // in creation order
}

func (o *refOwner) day(now time.Time) int {
	local := now.In(o.zone)
	day := int(time.Date(local.Year(), local.Month(), local.Day(), 0, 0, 0, 0, time.UTC).Unix() / 86400)
	if local.Hour() < o.dayStart {
		day--
	}
	return day
}

// find returns a live node, or nil.
func (o *refOwner) find(kind prep.Kind, id int64) *refNode {
	if n := o.findAny(kind, id); n.live() {
		return n
	}
	return nil
}

func (o *refOwner) findAny(kind prep.Kind, id int64) *refNode {
	for _, n := range o.nodes {
		if n.Kind == kind && n.ID == id {
			return n
		}
	}
	return nil
}

func (o *refOwner) children(parent *refNode) (live []*refNode) {
	for _, n := range o.nodes {
		if n.parent == parent && !n.deleted {
			live = append(live, n)
		}
	}
	return live
}

// named compares names as far as the test's own few need it.
func (o *refOwner) named(parent *refNode, name string) *refNode {
	fold := func(s string) string {
		return strings.ReplaceAll(strings.ToLower(strings.Join(strings.Fields(s), " ")), "e\u0301", "é")
	}
	for _, n := range o.children(parent) {
		if fold(n.name) == fold(name) {
			return n
		}
	}
	return nil
}

// place renames, moves or restores a node, unless a sibling has the name.
func (o *refOwner) place(n, parent *refNode, name string) fault.Code {
	if other := o.named(parent, name); other != nil && other != n {
		return fault.Conflict
	}
	n.parent, n.name, n.deleted = parent, name, false
	return ""
}

// review changes the schedule as an attempt does, and reports whether it was practice.
func (n *refNode) review(score, today int) (practice bool) {
	s := n.schedule
	miss := float64(5 - score)
	s.ease = max(1.3, math.Round((s.ease+0.1-miss*(0.08+0.02*miss))*1e4)/1e4)
	early := len(n.attempts) > 0 && today < s.due && today >= n.latest().day
	switch {
	case score <= 2:
		if early && slices.ContainsFunc(n.attempts, func(a refAttempt) bool { return a.day == today && a.score <= 2 }) {
			return true
		}
		s.interval = 1
	case early:
		earned := int(math.RoundToEven(float64(today-n.latest().day) * s.ease))
		if earned <= s.interval {
			return true
		}
		s.interval = earned
	case s.streak == 0:
		s.interval = 1
	case s.streak == 1:
		s.interval = 6
	default:
		s.interval = int(math.RoundToEven(float64(s.interval) * s.ease))
	}
	if score <= 2 {
		s.streak, s.mastery = 0, 8*score
	} else {
		s.streak++
		s.mastery = min(70, 18*s.streak) + 10*(score-2)
	}
	s.interval = min(s.interval, 36500)
	s.due = today + s.interval
	n.schedule = s
	return false
}

// latest returns the last attempt, or a zero one.
func (n *refNode) latest() refAttempt {
	if len(n.attempts) == 0 {
		return refAttempt{}
	}
	return n.attempts[len(n.attempts)-1]
}

// lastLogged returns the subtopic with the owner's latest attempt, or nil.
func (o *refOwner) lastLogged() (last *refNode) {
	for _, n := range o.nodes {
		if len(n.attempts) > 0 && (last == nil || n.latest().id > last.latest().id) {
			last = n
		}
	}
	return last
}

// queue returns what is due in a study, or with nil in all.
func (o *refOwner) queue(study *refNode, today int) []*refNode {
	var misdated, reviews, newItems []*refNode
	for _, n := range o.nodes {
		switch {
		case n.Kind != prep.KindSubtopic || !n.live() || study != nil && n.parent.parent != study:
		case len(n.attempts) == 0:
			newItems = append(newItems, n)
		case n.latest().day > today+1:
			misdated = append(misdated, n)
		case n.schedule.due <= today:
			reviews = append(reviews, n)
		}
	}
	slices.SortStableFunc(reviews, func(a, b *refNode) int {
		return cmp.Or(a.schedule.due-b.schedule.due, a.schedule.mastery-b.schedule.mastery)
	})
	return slices.Concat(misdated, reviews, newItems)
}
