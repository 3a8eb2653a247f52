package main

import (
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/sm2"
)

// start is the first simulated day, a Monday.
var start = sm2.DayOf(2027, 1, 4)

// A setting is one job search: what there is to learn, by when, and in what time.
type setting struct {
	material material
	dates    dates
	time     weekTime
}

// A material is four studies: coding, design, backend and stories.
type material struct {
	name    string
	studies [4][]batch
	// studied is the share of the items that followed SM-2 for some months, until two weeks ago.
	studied float64
}

// The studies of a material, by index.
const (
	coding = iota
	design
	backend
	stories
)

// A batch is items of one type and length, dealt out over some topics.
type batch struct {
	items, topics int
	itemType      item.Type
	minutes       float64
}

func problems(items, topics int, minutes float64) batch {
	return batch{items: items, topics: topics, itemType: item.Problem, minutes: minutes}
}

func usual(items, topics int, itemType item.Type) batch {
	return batch{items: items, topics: topics, itemType: itemType, minutes: itemType.DefaultMinutes()}
}

var standardStudies = [4][]batch{
	coding:  {usual(60, 5, item.Problem)},
	design:  {usual(10, 1, item.Design)},
	backend: {usual(40, 4, item.Concept), usual(100, 4, item.Fact)},
	stories: {usual(8, 1, item.Story)},
}

var materials = []material{
	{name: "standard", studies: standardStudies},
	{name: "small", studies: [4][]batch{
		coding:  {usual(20, 4, item.Problem)},
		design:  {usual(4, 1, item.Design)},
		backend: {usual(30, 3, item.Concept)},
		stories: {usual(6, 1, item.Story)},
	}},
	{name: "large", studies: [4][]batch{
		coding:  {problems(40, 10, 18), problems(80, 10, 28), problems(30, 10, 37)},
		design:  {usual(20, 2, item.Design)},
		backend: {usual(100, 8, item.Concept), usual(300, 8, item.Fact)},
		stories: {usual(20, 2, item.Story)},
	}},
	{name: "short items", studies: [4][]batch{
		coding:  {usual(80, 5, item.Concept)},
		design:  {usual(30, 3, item.Concept)},
		backend: {usual(300, 6, item.Fact)},
		stories: {usual(15, 2, item.Story)},
	}},
	{name: "half studied", studies: standardStudies, studied: 0.5},
}

// dates are the goals, and the days that are missed without notice.
type dates struct {
	name   string
	goals  []planner.Goal
	missed []sm2.Day
}

func goalOn(day sm2.Day, studies ...int64) planner.Goal {
	goal := planner.Goal{Day: start + day}
	for _, study := range studies {
		goal.Rounds = append(goal.Rounds, planner.Round{StudyID: study})
	}
	return goal
}

var allDates = []dates{
	{"days 5, 16, 30", []planner.Goal{
		goalOn(5, coding, stories), goalOn(16, coding, design, backend, stories), goalOn(30, design, backend, stories),
	}, []sm2.Day{start + 9, start + 10}},
	{"day 7", []planner.Goal{goalOn(7, coding, design, backend, stories)}, nil},
	{"day 21", []planner.Goal{goalOn(21, coding, design, backend, stories)}, []sm2.Day{start + 19}},
	{"days 14, 17", []planner.Goal{goalOn(14, coding, backend), goalOn(17, design, stories)}, nil},
	{"days 30, 60", []planner.Goal{
		goalOn(30, coding, stories), goalOn(60, coding, design, backend, stories),
	}, []sm2.Day{start + 20, start + 21, start + 22}},
}

// weekTime is minutes a day.
type weekTime struct{ weekday, weekend float64 }

var times = []weekTime{{75, 180}, {45, 45}, {180, 240}}

// A second set of variations, with the starter plans' sizes or a clinician's material.
var (
	moreMaterials = []material{
		{name: "starters", studies: [4][]batch{
			coding:  {problems(35, 16, 15), problems(80, 16, 25), problems(18, 16, 40)},
			design:  {usual(15, 1, item.Design)},
			backend: {usual(84, 11, item.Concept)},
			stories: {usual(37, 6, item.Story)},
		}},
		{name: "clinical", studied: 0.25, studies: [4][]batch{
			coding:  {problems(30, 3, 6)},
			design:  {problems(12, 2, 20)},
			backend: {usual(200, 10, item.Fact), usual(25, 10, item.Concept)},
			stories: {usual(12, 2, item.Story)},
		}},
	}
	moreDates = []dates{
		{"days 3, 12", []planner.Goal{goalOn(3, backend, stories), goalOn(12, coding, design, stories)}, nil},
		{"days 10, 24, 38", []planner.Goal{
			goalOn(10, coding, design), goalOn(24, coding, backend, stories), goalOn(38, coding, design, backend, stories),
		}, []sm2.Day{start + 4, start + 23}},
	}
	moreTimes = []weekTime{{30, 120}, {60, 60}, {120, 90}}
)

// The planner has not been tuned on these. Keep it so.
var (
	untunedMaterials = []material{
		{name: "analyst", studies: [4][]batch{
			coding:  {problems(45, 6, 12)},
			design:  {{items: 8, topics: 2, itemType: item.Design, minutes: 30}},
			backend: {usual(120, 6, item.Concept), usual(60, 6, item.Fact)},
			stories: {usual(10, 2, item.Story)},
		}},
		{name: "second search", studied: 0.3, studies: [4][]batch{
			coding:  {problems(75, 12, 20), problems(24, 12, 40)},
			design:  {usual(12, 2, item.Design)},
			backend: {usual(60, 6, item.Concept)},
			stories: {usual(25, 5, item.Story)},
		}},
	}
	untunedDates = []dates{
		{"days 8, 20", []planner.Goal{goalOn(8, coding, backend), goalOn(20, coding, design, stories)}, []sm2.Day{start + 12}},
		{"days 4, 11, 25", []planner.Goal{
			goalOn(4, backend, stories), goalOn(11, coding, design), goalOn(25, coding, design, backend, stories),
		}, []sm2.Day{start + 6, start + 18}},
	}
	untunedTimes = []weekTime{{40, 150}, {90, 90}, {150, 60}}
)

// standard is the search that the target is set on.
var standard = setting{materials[0], allDates[0], times[0]}

func (s setting) plannerTime() planner.Time {
	return planner.Time{Weekday: s.time.weekday, Weekend: s.time.weekend}
}
