package history

import (
	"cmp"
	"slices"

	"github.com/coach/coach/sm2"
)

// settleGrades leaves each interview one attempt on the item, where two machines have
// each logged or corrected it. wanted is [History.Grades]. It reports whether it changed anything.
func settleGrades(events []event, wanted map[int64]int) (_ []event, changed bool) {
	byInterview := map[int64][]*event{}
	for i := range events {
		if a := events[i].Attempt; a != nil && a.InterviewID != nil {
			byInterview[*a.InterviewID] = append(byInterview[*a.InterviewID], &events[i])
		}
	}
	var added []event
	for id, grades := range byInterview {
		best := bestGrade(grades, wanted[id])
		if best == nil {
			continue
		}
		score, known := wanted[id]
		if !known {
			score = best.Score
		}
		stands := best.counts() && best.Score == score
		if !stands && score >= sm2.MinScore {
			added, changed = append(added, regraded(best, score, grades)), true
		}
		for _, e := range grades {
			if e.counts() && (e != best || !stands) {
				e.void, changed = true, true
			}
		}
	}
	if len(added) > 0 {
		events = append(events, added...)
		slices.SortStableFunc(events, compareEvents)
	}
	return events, changed
}

// bestGrade picks among one interview's attempts, alike on every machine. It is nil if the person has undone the grade.
func bestGrade(grades []*event, wanted int) *event {
	candidates := slices.DeleteFunc(slices.Clone(grades), func(e *event) bool { return e.void })
	if len(candidates) == 0 {
		ours := slices.IndexFunc(grades, func(e *event) bool { return e.ours })
		theirs := slices.IndexFunc(grades, func(e *event) bool { return e.theirs })
		if ours < 0 || theirs < 0 {
			return nil
		}
		candidates = []*event{grades[ours], grades[theirs]} // earlier merges have each voided one in favour of the other
	}
	if right := slices.DeleteFunc(slices.Clone(candidates), func(e *event) bool { return e.Score != wanted }); len(right) > 0 {
		candidates = right
	}
	return slices.MaxFunc(candidates, func(a, b *event) int {
		return cmp.Or(cmp.Compare(a.UID, b.UID), cmp.Compare(a.At, b.At), cmp.Compare(a.Score, b.Score), cmp.Compare(a.Notes, b.Notes))
	})
}

// regraded returns an attempt to take the place of another. Its uid is the next that
// is free, so machines that meet the same conflict make the same attempt.
func regraded(old *event, score int, others []*event) event {
	attempt := *old.Attempt
	attempt.ID, attempt.Score, attempt.Saved = 0, score, new("")
	key := Key{At: old.At, UID: old.UID + 1, Score: score}
	taken := map[int64]bool{0: true}
	for _, e := range others {
		taken[e.UID] = true
	}
	for taken[key.UID] {
		key.UID++
	}
	return event{Key: key, Attempt: &attempt}
}
