package snapshot

import (
	"fmt"

	"github.com/coach/coach/store"
)

// mergeGoals also tells of two changes that would else go unseen, since goals are not counted in a report.
func (m *merge) mergeGoals() error {
	changedSinceRemoval := m.goalsChangedSinceRemoval()
	if err := mergeNamed(m, store.Goals, goalFields(), m.ours.goals, m.theirs.goals); err != nil {
		return err
	}
	studiesHere := map[UID]bool{}
	for i, study := range m.theirs.studies {
		studiesHere[study.UID] = !m.result.Rows[store.Studies][i].Added
	}
	for i, goal := range m.theirs.goals {
		row := m.result.Rows[store.Goals][i]
		// The goal that stands for a date of format 1 has its study's uid.
		fromFormat1 := studiesHere[goal.UID] && goal.Date != nil && isUntimed("day", past{}, m.theirPasts[refTo(store.Goals, goal.ID)])
		switch {
		case row.Added && !row.Deleted && fromFormat1:
			m.note(row.Line, row.Name, fmt.Sprintf("its interview date was set to %s from the file; %s", goal.Date, maybeCleared))
		case row.Deleted && changedSinceRemoval[goal.UID]:
			m.note(row.Line, row.Name, "the goal was removed on one side and changed on the other; it stays removed, and an export has what it held")
		}
	}
	return nil
}

// goalsChangedSinceRemoval finds those that one side has removed without having seen the other's edits.
func (m *merge) goalsChangedSinceRemoval() map[UID]bool {
	ours, found := map[UID]*Goal{}, map[UID]bool{}
	for _, goal := range m.ours.goals {
		ours[goal.UID] = goal
	}
	for _, theirs := range m.theirs.goals {
		here := ours[theirs.UID]
		if here == nil || (here.DeletedAt == nil) == (theirs.DeletedAt == nil) {
			continue
		}
		live, removed := m.ourPasts[refTo(store.Goals, here.ID)], m.theirPasts[refTo(store.Goals, theirs.ID)]
		if here.DeletedAt != nil {
			live, removed = removed, live
		}
		for _, f := range goalFields() {
			found[here.UID] = found[here.UID] || live.stamps[f.name] > max(removed.stamps[f.name], Stamp(store.EditedSinceImport))
		}
	}
	return found
}
