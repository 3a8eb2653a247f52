package interview

import (
	"slices"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/store"
)

// Gaps and habits add up over the calls that record an interview. The one way
// to take one back is to follow a suggestion: a wording that existed already
// replaces a similar one that this interview brought in and the call leaves out.

// addGaps files the gaps that the interview has not filed yet.
func (r *recording) addGaps() error {
	if len(r.in.Gaps) == 0 {
		return nil
	}
	marked, err := r.tx.Store.NamedGaps()
	if err != nil {
		return err
	}
	var existing []wording
	for _, gap := range marked {
		if !r.hasFiled(gap.SubtopicID) {
			existing = append(existing, newWording(gap.Name, gap.SubtopicID))
		}
	}
	studyID, err := r.studyFor(item.Concept)
	if err != nil {
		return err
	}

	earlier := slices.Clone(r.iv.Filed)
	for _, gap := range r.in.Gaps {
		filed, err := fileGap(r.tx, &r.iv, studyID, gap)
		if err != nil {
			return err
		}
		r.out.Gaps = append(r.out.Gaps, filed)
		r.iv.Scorecard.Gaps = union(r.iv.Scorecard.Gaps, []string{gap.Name})
		if filed.Outcome != Unchanged {
			if _, err := r.remarkIfPaused(filed.SubtopicID); err != nil {
				return err
			}
		}
		switch filed.Outcome {
		case Added:
			r.suggest(gap.Name, existing)
		case Recurring:
			if err := r.replaceGap(earlier, marked, gap.Name); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *recording) hasFiled(id int64) bool {
	return slices.ContainsFunc(r.iv.Filed, func(f store.FiledGap) bool { return f.SubtopicID == id })
}

// replaceGap takes back the gap, if any, that an earlier call filed in other words than these.
func (r *recording) replaceGap(earlier []store.FiledGap, marked []store.NamedGap, name string) error {
	i := slices.IndexFunc(earlier, func(old store.FiledGap) bool {
		raisedOnce := slices.ContainsFunc(marked, func(g store.NamedGap) bool { return g.SubtopicID == old.SubtopicID && g.Times == 1 })
		givenAgain := slices.ContainsFunc(r.in.Gaps, func(g Gap) bool { return sameRemark(g.Name, old.Gap) })
		return raisedOnce && !givenAgain && r.hasFiled(old.SubtopicID) && areAlike(old.Gap, name)
	})
	if i < 0 {
		return nil
	}
	old := earlier[i]
	r.iv.Filed = slices.DeleteFunc(r.iv.Filed, func(f store.FiledGap) bool { return f == old })
	r.iv.Scorecard.Gaps = without(r.iv.Scorecard.Gaps, old.Gap)
	r.remark("The gap %s took the place of %s.", Quote(name), Quote(old.Gap))
	if err := r.tx.UndoReopen(old.SubtopicID); err != nil {
		return err
	}
	return r.dropUnused(old.SubtopicID)
}

func without(remarks []string, remark string) []string {
	return slices.DeleteFunc(remarks, func(other string) bool { return sameRemark(other, remark) })
}

func holds(remarks []string, remark string) bool {
	return slices.ContainsFunc(remarks, func(other string) bool { return sameRemark(other, remark) })
}

// addHabits puts on the scorecard the habits that it lacks.
func (r *recording) addHabits() error {
	if len(r.in.Habits) == 0 {
		return nil
	}
	before, err := r.tx.Habits(prep.Everything)
	if err != nil {
		return err
	}
	card := r.iv.Scorecard
	var existing []wording
	var names, replaceable []string
	for _, habit := range before {
		switch {
		case !holds(card.Habits, habit.Name):
			names = append(names, habit.Name)
			existing = append(existing, newWording(habit.Name, 0))
		case habit.Count == 1 && !holds(r.in.Habits, habit.Name):
			replaceable = append(replaceable, habit.Name)
		}
	}

	for _, name := range r.in.Habits {
		r.out.Habits = append(r.out.Habits, r.counted(before, name))
		if holds(card.Habits, name) {
			continue
		}
		i := slices.IndexFunc(replaceable, func(old string) bool { return holds(card.Habits, old) && areAlike(old, name) })
		switch {
		case !holds(names, name):
			r.suggest(name, existing)
		case i >= 0:
			card.Habits = without(card.Habits, replaceable[i])
			r.remark("The habit %s took the place of %s.", Quote(name), Quote(replaceable[i]))
		}
		card.Habits = append(card.Habits, name)
	}
	return nil
}

// counted returns a habit as it stands once this interview has it.
func (r *recording) counted(before []Habit, name string) Habit {
	habit := Habit{Name: name}
	if i := slices.IndexFunc(before, func(h Habit) bool { return sameRemark(h.Name, name) }); i >= 0 {
		habit = before[i]
	}
	if !holds(r.iv.Scorecard.Habits, name) {
		habit.Count++
		habit.LastDate = max(habit.LastDate, r.tx.Calendar.Day(r.iv.CreatedAt))
	}
	return habit
}
