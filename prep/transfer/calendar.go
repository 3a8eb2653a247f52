package transfer

import (
	"fmt"
	"iter"
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// calendar lists the review days of a study, or with 0 of all studies, and then
// each goal to come that has a round in it.
func calendar(tx *prep.Tx, studyID int64) iter.Seq2[format.Event, error] {
	return sequence(func(emit func(format.Event) error) error {
		err := tx.Store.EachWholeStudy(store.Part{StudyID: studyID}, func(_ int64, study store.WholeStudy) error {
			return reviewEvents(tx, study, emit)
		})
		if err != nil {
			return err
		}
		goals, err := tx.Store.Goals()
		for _, goal := range goals {
			if err == nil && tx.IsComing(goal) && (studyID == 0 || goal.HasRoundIn(studyID)) {
				err = emit(goalEvent(goal))
			}
		}
		return err
	})
}

// reviewEvents emits a study's coming review days. Their UIDs come from the study's
// uid, so they outlast a rename and a move to another machine.
func reviewEvents(tx *prep.Tx, study store.WholeStudy, emit func(format.Event) error) error {
	if study.DeletedAt != nil {
		return nil
	}
	days, err := tx.Store.ReviewDays(study.ID, tx.Today)
	for _, d := range days {
		if err == nil {
			err = emit(format.Event{
				UID:         fmt.Sprintf("review-%016x-%s@coach", uint64(study.UID), d.Day),
				Day:         d.Day.Time(),
				Summary:     fmt.Sprintf("Review %s (%s)", study.Name, text.Count(d.Reviews, "item")),
				Description: "Review in coach, or ask your assistant to quiz you.",
			})
		}
	}
	return err
}

// goalEvent has a UID that also outlasts a new date.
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
