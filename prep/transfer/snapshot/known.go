package snapshot

import (
	"hash/maphash"
	"maps"

	"github.com/coach/coach/prep/transfer/history"
	"github.com/coach/coach/store"
)

// fingerprints has a number for each subtopic, which is equal for two copies of its history
// that agree. It is the sum of the hashes of the events and the schedule, so their order does not matter.
type fingerprints map[int64]uint64

var fingerprintSeed = maphash.MakeSeed()

func (f fingerprints) addEvent(subtopicID int64, key history.Key, void bool) {
	type event struct {
		history.Key
		void bool
	}
	f[subtopicID] += maphash.Comparable(fingerprintSeed, event{key, void})
}

func (f fingerprints) addAttempt(a *store.WholeAttempt) {
	f.addEvent(a.SubtopicID, history.AttemptKey(a), a.Void)
}

// addRest adds a snapshot's adjustments and schedules.
func (f fingerprints) addRest(s *Snapshot) {
	for _, a := range s.adjustments {
		f.addEvent(a.SubtopicID, history.AdjustmentKey(new(a.whole())), a.Void)
	}
	for _, state := range s.states {
		f[state.SubtopicID] += maphash.Comparable(fingerprintSeed, state.stored())
	}
}

// SkipKnown finds the subtopics whose history is the same in the database, so
// that [Snapshot.Merge] need not hold the write lock to compare them. Histories
// only grow, so what it finds stays true. A day's sync needs it to take under 0.5 s.
func (s *Snapshot) SkipKnown(tx *store.Tx) error {
	here := &Snapshot{}
	if err := here.load(tx, adjustmentList, stateList); err != nil {
		return err
	}
	ours, theirs := fingerprints{}, maps.Clone(s.fingerprints)
	if err := tx.EachAttemptKey(ours.addAttempt); err != nil {
		return err
	}
	ours.addRest(here)
	theirs.addRest(s)

	ids, err := tx.SubtopicsByUID()
	if err != nil {
		return err
	}
	s.settled = map[int64]bool{}
	for _, sub := range s.subtopics {
		id, known := ids[int64(sub.UID)]
		if known && ours[id] == theirs[sub.ID] {
			s.settled[sub.ID] = true
		}
	}
	return nil
}

// AttemptsToMerge counts the attempts that [Snapshot.SkipKnown] has left for the merge to look at.
func (s *Snapshot) AttemptsToMerge() (n int) {
	for _, sub := range s.subtopics {
		if !s.settled[sub.ID] {
			n += len(s.attempts[sub.ID])
		}
	}
	return n
}
