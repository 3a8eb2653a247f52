package transfer

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/store"
)

// calendar lists the review days of a study, or with 0 of all studies, and then
// each goal to come that has a round in it.
func calendar(tx *prep.Tx, studyID int64) iter.Seq2[format.Event, error] {
	return func(yield func(format.Event, error) bool) {
		for event, err := range events(tx, studyID) {
			if !yield(event, err) || err != nil {
				return
			}
		}
		goals, err := tx.Store.Goals()
		if err != nil {
			yield(format.Event{}, err)
		}
		for _, goal := range goals {
			inStudy := studyID == 0 || slices.ContainsFunc(goal.Rounds, func(r store.Round) bool { return r.StudyID == studyID })
			if inStudy && tx.IsComing(goal) && !yield(goalEvent(goal), nil) {
				return
			}
		}
	}
}

// goalEvent has a UID that outlasts a rename, a new date and a move to another machine.
func goalEvent(goal store.Goal) format.Event {
	var lines []string
	if goal.Role != "" {
		lines = append(lines, "Role: "+goal.Role)
	}
	for _, round := range goal.Rounds {
		lines = append(lines, "Round: "+round.Name())
	}
	return format.Event{
		UID:         fmt.Sprintf("interview-%016x@coach", uint64(goal.UID)),
		Day:         goal.Day.Time(),
		Summary:     "Interview: " + goal.Name,
		Description: strings.Join(lines, "\n"),
	}
}
