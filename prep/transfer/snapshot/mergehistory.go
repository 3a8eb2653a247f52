package snapshot

import (
	"github.com/coach/coach/prep/transfer/history"
	"github.com/coach/coach/store"
)

// logs is a snapshot's rows about one subtopic's history, other than its attempts.
type logs struct {
	adjustments []*Adjustment
	state       *State
}

// logsBySubtopic groups the rows of the subtopics that are wanted.
func (s *Snapshot) logsBySubtopic(wanted map[int64]bool) map[int64]*logs {
	all := make(map[int64]*logs, len(wanted))
	for id := range wanted {
		all[id] = &logs{}
	}
	for _, a := range s.adjustments {
		if l := all[a.SubtopicID]; l != nil {
			l.adjustments = append(l.adjustments, a)
		}
	}
	for _, state := range s.states {
		if l := all[state.SubtopicID]; l != nil {
			l.state = state
		}
	}
	return all
}

func (m *merge) mergeHistories() error {
	merger := history.NewMerger(m.tx)
	defer merger.Close()
	merger.IDs = m.ids
	if err := m.moveHistories(merger); err != nil {
		return err
	}

	rows := m.result.Rows[store.Subtopics]
	wanted := map[int64]bool{}
	for i, sub := range m.theirs.subtopics {
		if rows[i].Added && m.theirs.settled[sub.ID] && m.theirs.isPartial {
			return store.ErrMoved // the database that had the item was replaced while the file was read
		}
		if rows[i].Added || !m.theirs.settled[sub.ID] {
			wanted[sub.ID] = true
		}
	}
	logs := m.theirs.logsBySubtopic(wanted)
	m.theirs.states = nil // each is then freed as the loop passes it
	hasState := map[int64]bool{}
	for i, sub := range m.theirs.subtopics {
		if !wanted[sub.ID] {
			continue
		}
		m.progress("Merging history", i, len(rows))
		row := &rows[i]
		theirs, err := m.historyOf(sub.ID, logs[sub.ID], merger)
		if err != nil {
			return err
		}
		theirs.Grades = m.grades[row.ID]
		delete(logs, sub.ID)
		delete(m.theirs.attempts, sub.ID)
		if row.Added && !hasState[row.ID] {
			hasState[row.ID] = true
			if err := merger.Add(row.ID, theirs); err != nil {
				return err
			}
			continue
		}
		changed, err := merger.Merge(row.ID, theirs)
		if err != nil {
			return err
		}
		row.Updated = row.Updated || changed && !row.Added
		if merger.Regraded[row.ID] {
			m.note(row.Line, row.Name, "both sides graded it in one interview, which counts once")
		}
	}

	m.progress("Adding attempts", 0, 0)
	m.theirs.Close() // gives the disk its room back before the database grows
	err := merger.Finish()
	m.result.AttemptsAdded += merger.Added
	return err
}

// moveHistories gives the history of each duplicate subtopic to the one that replaces it.
func (m *merge) moveHistories(merger *history.Merger) error {
	for _, duplicate := range m.duplicates {
		if duplicate.List != string(store.Subtopics) {
			continue
		}
		h, _, err := merger.Load(duplicate.ID)
		if err != nil {
			return err
		}
		h.Grades = m.grades[m.replacers[duplicate]]
		if _, err := merger.Merge(m.replacers[duplicate], h); err != nil {
			return err
		}
	}
	return nil
}

func (m *merge) historyOf(subtopicID int64, l *logs, merger *history.Merger) (history.History, error) {
	attempts, err := m.theirs.attemptsOn(subtopicID)
	if err != nil {
		return history.History{}, err
	}
	for i := range attempts {
		a := &attempts[i]
		if a.Day == noDay {
			a.Day = merger.Day(a.At)
		}
		a.InterviewID = mapping(m.here).optional(store.Interviews, a.InterviewID)
	}
	h := history.History{Foreign: m.theirs.Version == 0, Attempts: attempts}
	for _, row := range l.adjustments {
		h.Adjustments = append(h.Adjustments, row.whole())
	}
	if l.state != nil {
		h.Schedule = new(l.state.stored())
		h.Foreign = l.state.New == nil
	}
	return h, nil
}
