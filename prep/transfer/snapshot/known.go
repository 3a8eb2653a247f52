package snapshot

import (
	"crypto/sha256"
	"encoding/binary"
	"hash/maphash"
	"maps"
	"strconv"

	"github.com/coach/coach/prep/transfer/history"
	"github.com/coach/coach/store"
)

// fingerprints has a number for each subtopic, which is equal for two copies of its history
// that agree. It is the sum of the hashes of the events and the schedule, so their order does not matter.
type fingerprints map[int64]uint64

// addEvent uses a hash that is the same on every machine, since sync files hold the sums for attempts.
func (f fingerprints) addEvent(subtopicID int64, key history.Key, void bool) {
	b := make([]byte, 0, 128)
	for _, n := range []int64{int64(key.At), key.UID, int64(key.Score), int64(len(key.Notes))} {
		b = binary.AppendVarint(b, n)
	}
	b = strconv.AppendBool(append(b, key.Action...), void)
	sum := sha256.Sum256(append(append(b, key.Notes...), key.Question...))
	f[subtopicID] += binary.BigEndian.Uint64(sum[:])
}

func (f fingerprints) addAttempt(a *store.WholeAttempt) {
	f.addEvent(a.SubtopicID, history.AttemptKey(a), a.Void)
}

var scheduleSeed = maphash.MakeSeed()

// addRest adds a snapshot's adjustments and schedules.
func (f fingerprints) addRest(s *Snapshot) {
	for _, a := range s.adjustments {
		f.addEvent(a.SubtopicID, history.AdjustmentKey(new(a.whole())), a.Void)
	}
	for _, state := range s.states {
		f[state.SubtopicID] += maphash.Comparable(scheduleSeed, state.stored())
	}
}

// Known is the fingerprints of a database's histories, by the subtopic's uid.
// Histories only grow, so the database goes on having all that they stand for.
type Known map[UID]uint64

// LoadKnown reads them.
func LoadKnown(tx *store.Tx) (Known, error) {
	here, ours := &Snapshot{}, fingerprints{}
	if err := here.load(tx, adjustmentList, stateList); err != nil {
		return nil, err
	}
	if err := tx.EachAttemptKey(ours.addAttempt); err != nil {
		return nil, err
	}
	ours.addRest(here)
	ids, err := tx.SubtopicsByUID()
	known := make(Known, len(ids))
	for uid, id := range ids {
		known[UID(uid)] = ours[id]
	}
	return known, err
}

// SkipKnown notes the subtopics whose history is the same in the database, so that
// [Snapshot.Merge] need not hold the write lock to compare them. A day's sync needs it to take under 0.5 s.
func (s *Snapshot) SkipKnown(known Known) {
	theirs := maps.Clone(s.fingerprints)
	theirs.addRest(s)
	s.settled = map[int64]bool{}
	for _, sub := range s.subtopics {
		if ours, found := known[sub.UID]; found && ours == theirs[sub.ID] {
			s.settled[sub.ID] = true
		}
	}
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
