// Package planner decides what to study each day of a job search.
//
// Start at [JobSearch.Plan], which fills one day for all goals together.
// [Survey.Fits] says whether the work fits the time before each goal. The
// package is pure and keeps nothing between calls: a plan follows from the
// items' present state, so a missed day or a changed date needs no repair.
package planner

import (
	"slices"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/recall"
	"github.com/coach/coach/sm2"
)

// A JobSearch is a person's job search as it stands today.
type JobSearch struct {
	Today sm2.Day
	Goals []Goal // those to come, nearest first
	// Items has every item that a goal covers, the new ones in creation order.
	// Any others get the time that the goals leave, if they are new or due.
	Items []Item
	Time  Time
	Done  Done // today
	// GapOrder has the ids of the gaps, the most pressing first.
	GapOrder []int64
	// SameStory has, by id, the questions that a story answers and the stories that answer a question.
	SameStory map[int64][]int64
	// IsSample means that the person wants one topic or type for now, which the later days will not be given to.
	IsSample bool
}

// A Goal is the day of a real interview, and what it will ask about.
type Goal struct {
	Day    sm2.Day
	Rounds []Round
}

// A Round is a study, or some of its topics.
type Round struct {
	StudyID  int64   `json:"study_id"`
	TopicIDs []int64 `json:"topic_ids,omitempty"` // empty for the whole study
}

// Equal reports whether two rounds are the same.
func (r Round) Equal(other Round) bool {
	return r.StudyID == other.StudyID && slices.Equal(r.TopicIDs, other.TopicIDs)
}

// Covers reports whether a topic of a study is in the round.
func (r Round) Covers(studyID, topicID int64) bool {
	return r.StudyID == studyID && (len(r.TopicIDs) == 0 || slices.Contains(r.TopicIDs, topicID))
}

// Covers reports whether a topic of a study is in any of the goal's rounds.
func (g Goal) Covers(studyID, topicID int64) bool {
	return slices.ContainsFunc(g.Rounds, func(r Round) bool { return r.Covers(studyID, topicID) })
}

// An Item is what the planner knows of one subtopic.
type Item struct {
	ID, StudyID, TopicID int64
	Type                 item.Type
	Minutes              float64
	sm2.State
	Memory recall.Memory

	New       bool
	HasFailed bool // at any time
	Gap       bool // an interview exposed it, and it is due
	Asked     bool // a recent interview added it
	Known     bool // the person said so, which keeps it out until it is due
	// Unwanted is left out of the plan by a filter, but still counts in the size of its rounds.
	Unwanted bool
}

// waiting reports whether the item is new, or a review that is due.
func (it *Item) waiting(today sm2.Day) bool { return it.New || it.Due <= today }

// doneOn reports whether the item has had its turn on the day.
func (it *Item) doneOn(day sm2.Day) bool {
	return !it.Known && it.LastDay >= day && !it.waiting(day)
}

// open reports whether the item may be in today's plan at all.
func (it *Item) open(today sm2.Day) bool {
	return !it.Unwanted && !it.doneOn(today) && (it.waiting(today) || !it.Known)
}
