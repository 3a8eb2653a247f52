package snapshot

import (
	"cmp"
	"math"
	"slices"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/transfer/spool"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// A snapshot's attempts wait in a spool, and come back one subtopic at a time.
// As rows, a million would take far more than the 256 MiB that is the target for their import.

// spooledAttempt is what is needed of an attempt to check it against the other rows.
type spooledAttempt struct {
	id, subtopicID int64
	place          spool.Place
	line           int
}

// noDay stands in the spool for the day of an attempt whose file does not give one.
const noDay sm2.Day = math.MinInt32

// addAttempt checks all that an attempt says of itself, and spools it.
func (s *Snapshot) addAttempt(row *Attempt) error {
	if err := row.check(); err != nil {
		return damaged(row.line, "attempt %d %v", row.ID, err)
	}
	a := row.whole()
	a.Notes = s.fit("note", a.Notes, prep.MaxNotes, row.line)
	a.Question = s.fit("question", a.Question, prep.MaxNotes, row.line)
	a.Answer = s.fit("answer", a.Answer, prep.MaxAnswer, row.line)
	place, err := s.spool.Add(&a)
	if err != nil {
		return err
	}
	s.unchecked = append(s.unchecked, spooledAttempt{id: a.ID, subtopicID: a.SubtopicID, place: place, line: row.line})
	s.fingerprints.addAttempt(&a)
	return nil
}

// checkAttempts checks the attempts' ids, and groups them by subtopic.
func (s *Snapshot) checkAttempts(uids uidsByRef) error {
	slices.SortFunc(s.unchecked, func(a, b spooledAttempt) int {
		return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.place, b.place))
	})
	for i, a := range s.unchecked {
		if i > 0 && a.id == s.unchecked[i-1].id {
			return damaged(a.line, "the attempt id %d is used twice", a.id)
		}
		if !uids.has(store.Subtopics, a.subtopicID) {
			return errNoSubtopic(a.line, a.subtopicID)
		}
		s.attempts[a.subtopicID] = append(s.attempts[a.subtopicID], a.place)
	}
	s.unchecked = nil
	return nil
}

// attemptsOn returns a subtopic's attempts in the order of their ids.
func (s *Snapshot) attemptsOn(subtopicID int64) ([]store.WholeAttempt, error) {
	places := s.attempts[subtopicID]
	attempts := make([]store.WholeAttempt, 0, len(places))
	for _, place := range places {
		a, err := s.spool.Get(place)
		if err != nil {
			return nil, err
		}
		s.linkAttempt(&a)
		attempts = append(attempts, a)
	}
	return attempts, nil
}
