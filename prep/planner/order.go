package planner

import (
	"cmp"
	"slices"

	"github.com/coach/coach/prep/item"
)

// interleave orders a plan: fails from earlier days, then the rest with its
// types spread evenly over the day and its topics over each type. What was done
// today keeps its turns, so asking again after every item gives the same mix.
func (s *JobSearch) interleave(plan []int) {
	var day []int
	for i := range s.Items {
		if s.Items[i].doneOn(s.Today) {
			day = append(day, i)
		}
	}
	done := len(day)
	day = append(day, plan...)

	type group struct {
		itemType item.Type
		topicID  int64
	}
	spread(day, done, func(i int) group { return group{s.Items[i].Type, s.Items[i].TopicID} })
	spread(day, done, func(i int) item.Type { return s.Items[i].Type })

	var failed, rest []int
	for _, i := range day[done:] {
		if it := &s.Items[i]; !it.New && it.Streak == 0 {
			failed = append(failed, i)
		} else {
			rest = append(rest, i)
		}
	}
	copy(plan, slices.Concat(failed, rest))
}

// spread sorts day[done:] so that the members of each group lie evenly over the whole day.
func spread[Group comparable](day []int, done int, groupOf func(int) Group) {
	size, placed := map[Group]float64{}, map[Group]float64{}
	for _, i := range day {
		size[groupOf(i)]++
	}
	position := map[int]float64{}
	for _, i := range day {
		group := groupOf(i)
		position[i] = (placed[group] + 0.5) / size[group]
		placed[group]++
	}
	slices.SortStableFunc(day[done:], func(a, b int) int { return cmp.Compare(position[a], position[b]) })
}
