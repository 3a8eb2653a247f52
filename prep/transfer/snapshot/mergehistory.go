package snapshot

import (
	"hash/maphash"

	"github.com/coach/coach/prep/transfer/history"
	"github.com/coach/coach/store"
)

// logs is a snapshot's rows about one subtopic's history.
type logs struct {
	attempts    []*Attempt
	adjustments []*Adjustment
	state       *State
}

// logsBySubtopic groups the rows of the subtopics that are wanted.
func (s *Snapshot) logsBySubtopic(wanted map[int64]bool) map[int64]*logs {
	all := make(map[int64]*logs, len(wanted))
	for id := range wanted {
		all[id] = &logs{}
	}
	for _, a := range s.attempts {
		if l := all[a.SubtopicID]; l != nil {
			l.attempts = append(l.attempts, a)
		}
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
	merger.IDs = m.ids
	if err := m.moveHistories(merger); err != nil {
		return err
	}

	rows := m.result.Rows[store.Subtopics]
	wanted := map[int64]bool{}
	for i, sub := range m.theirs.subtopics {
		if rows[i].Added || !m.theirs.settled[sub.ID] {
			wanted[sub.ID] = true
		}
	}
	logs := m.theirs.logsBySubtopic(wanted)
	m.theirs.attempts = nil // so that each row's memory is freed once the merger has it
	hasState := map[int64]bool{}
	for i, sub := range m.theirs.subtopics {
		if !wanted[sub.ID] {
			continue
		}
		m.progress("Merging history", i, len(rows))
		row, theirs := &rows[i], m.historyOf(logs[sub.ID], merger)
		delete(logs, sub.ID)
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
	}

	m.progress("Adding attempts", 0, 0)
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
		if _, err := merger.Merge(m.replacers[duplicate], h); err != nil {
			return err
		}
	}
	return nil
}

func (m *merge) historyOf(l *logs, merger *history.Merger) history.History {
	h := history.History{Foreign: m.theirs.Version == 0, Attempts: make([]store.WholeAttempt, 0, len(l.attempts))}
	for _, row := range l.attempts {
		a := row.whole()
		a.Day = merger.Day(a.At)
		if row.Day != nil {
			a.Day = *row.Day
		}
		a.InterviewID = mapping(m.here).optional(store.Interviews, row.InterviewID)
		h.Attempts = append(h.Attempts, a)
	}
	for _, row := range l.adjustments {
		h.Adjustments = append(h.Adjustments, row.whole())
	}
	if l.state != nil {
		h.Schedule = new(l.state.stored())
		h.Foreign = l.state.New == nil
	}
	return h
}

// A fingerprint is equal for two copies of a subtopic's history that agree.
type fingerprint struct {
	events   uint64 // the sum of their hashes, so that their order does not matter
	schedule store.Schedule
}

type fingerprints struct {
	seed maphash.Seed
	of   map[int64]fingerprint // by subtopic
}

func (f fingerprints) addEvent(subtopicID int64, key history.Key, void bool) {
	type event struct {
		history.Key
		void bool
	}
	sum := f.of[subtopicID]
	sum.events += maphash.Comparable(f.seed, event{key, void})
	f.of[subtopicID] = sum
}

func (f fingerprints) addAttempt(subtopicID int64, a *store.WholeAttempt) {
	f.addEvent(subtopicID, history.AttemptKey(a), a.Void)
}

// addRest adds a snapshot's adjustments and schedules.
func (f fingerprints) addRest(s *Snapshot) {
	for _, a := range s.adjustments {
		f.addEvent(a.SubtopicID, history.AdjustmentKey(new(a.whole())), a.Void)
	}
	for _, state := range s.states {
		f.of[state.SubtopicID] = fingerprint{events: f.of[state.SubtopicID].events, schedule: state.stored()}
	}
}

// SkipKnown finds the subtopics whose history is the same in the database, so
// that [Snapshot.Merge] need not hold the write lock to compare them. Histories
// only grow, so what it finds stays true. A sync needs it to meet its target.
func (s *Snapshot) SkipKnown(tx *store.Tx) error {
	seed := maphash.MakeSeed()
	ours, theirs := fingerprints{seed, map[int64]fingerprint{}}, fingerprints{seed, map[int64]fingerprint{}}
	here := &Snapshot{}
	if err := here.load(tx, adjustmentList, stateList); err != nil {
		return err
	}
	if err := tx.EachAttemptKey(func(a *store.WholeAttempt) { ours.addAttempt(a.SubtopicID, a) }); err != nil {
		return err
	}
	ours.addRest(here)
	for _, a := range s.attempts {
		whole := a.whole()
		theirs.addAttempt(a.SubtopicID, &whole)
	}
	theirs.addRest(s)

	ids, err := tx.SubtopicsByUID()
	if err != nil {
		return err
	}
	s.settled = make(map[int64]bool, len(s.subtopics))
	for _, sub := range s.subtopics {
		id, known := ids[int64(sub.UID)]
		s.settled[sub.ID] = known && ours.of[id] == theirs.of[sub.ID]
	}
	return nil
}
