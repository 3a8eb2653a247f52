package snapshot

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// joinDetails gives each detail of a mock or real interview its later value, and
// keeps one that loses as a revision. merged has the questions and dimensions of both sides.
func (m *merge) joinDetails(merged, ours, theirs *store.Interview, line int) {
	ourValues, theirValues := interview.Details(ours), interview.Details(theirs)
	ourTimes, theirTimes := store.RevisedAt(ours.Revisions), store.RevisedAt(theirs.Revisions)
	revisions := store.JoinRevisions(ours.Revisions, theirs.Revisions)
	replaced, revisedAt := valuesOf(revisions), store.RevisedAt(revisions)

	for detail, value := range interview.Details(merged) {
		won, lost := ourValues[detail].Text, theirValues[detail].Text
		theirsIsLater := cmp.Or(theirTimes[detail].Compare(ourTimes[detail]), m.breakTie(detail, lost, won)) > 0
		if won == "" || lost != "" && theirsIsLater {
			won, lost = lost, won
		}
		value.Set(won)
		_, known := replaced[formerValue{detail, lost}]
		if lost != "" && lost != won && !known && detail.Field != interview.ItemField {
			revisions = append(revisions, store.Revision{Detail: detail, Was: lost, ReplacedAt: revisedAt[detail], Conflict: true})
		}
	}
	merged.Revisions = store.JoinRevisions(revisions)
	if merged.Scorecard != nil {
		merged.Scorecard.Overall = interview.Overall(merged.Turns)
	}

	m.noteConflicts(merged, ours, line)
}

// noteConflicts tells of those that are new here, though the other side may have met them first.
// It quotes nothing, since a sync stores its notes and the interview may yet be erased.
func (m *merge) noteConflicts(merged, ours *store.Interview, line int) {
	told := valuesOf(ours.Revisions)
	var fields []string
	for _, r := range merged.Revisions {
		if r.Conflict && !told[formerValue{r.Detail, r.Was}] && !slices.Contains(fields, r.Field) {
			fields = append(fields, r.Field)
		}
	}
	if len(fields) > 0 {
		shortID, _, _ := strings.Cut(merged.SessionID, "-")
		m.note(line, "interview "+shortID, fmt.Sprintf("both sides corrected the same %s; the later was kept, and the interview shows the other",
			text.Cut(strings.Join(fields, " and "), excerpt)))
	}
}

type formerValue struct {
	store.Detail
	text string
}

// valuesOf says of each value in the revisions whether it lost in a conflict.
func valuesOf(revisions []store.Revision) map[formerValue]bool {
	values := map[formerValue]bool{}
	for _, r := range revisions {
		values[formerValue{r.Detail, r.Was}] = r.Conflict
	}
	return values
}

// breakTie orders two values that were given at the same time, alike on every machine.
func (m *merge) breakTie(detail store.Detail, theirs, ours string) int {
	if detail.Field != interview.ItemField {
		return compareLengths(theirs, ours)
	}
	if m.theirs.isCopy { // its items are beside the originals, which the interview was about
		return 0
	}
	uid := func(value string) int64 {
		id, _ := strconv.ParseInt(value, 10, 64) // an empty one is no item
		return m.uidOf(store.Subtopics, id)
	}
	return cmp.Compare(uid(theirs), uid(ours))
}

// noteGrades records the score that a merged interview gives each item that either side has a question on.
func (m *merge) noteGrades(interviewID int64, merged, ours, theirs *store.Interview) {
	grades := interview.Grades(merged.Turns)
	for _, iv := range []*store.Interview{ours, theirs} {
		for _, turn := range iv.Turns {
			if turn.SubtopicID == 0 {
				continue
			}
			if m.grades[turn.SubtopicID] == nil {
				m.grades[turn.SubtopicID] = map[int64]int{}
			}
			m.grades[turn.SubtopicID][interviewID] = grades[turn.SubtopicID]
		}
	}
}
