package prep_test

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/store"
)

func inTx(t *testing.T, s *preptest.Store, f func(*prep.Tx) error) error {
	return failure(prep.Write(t.Context(), s.Service, func(tx *prep.Tx) (bool, error) { return true, f(tx) }))
}

func stateOf(t *testing.T, s *preptest.Store, id int64) store.State {
	return ok(prep.Read(t.Context(), s.Service, func(tx *prep.Tx) (store.Subtopic, error) { return tx.LiveSubtopic(id) })).State
}

// Two items live through one history, but for one attempt. When that is voided
// or corrected on the first item, the two must be in the same state.
func TestChangingAnEarlierAttemptGivesTheStateOfTheCorrectedHistory(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 1))
		_, _, ids := s.Add("Go", numbered("topic", int(seed)+1)[seed], "changed", "right")
		changeAt, rightScore := random.IntN(8), random.IntN(6) // 0 voids it
		var wrong int64
		for step := range 8 {
			s.Wait(1 + random.IntN(5))
			score, action := 1+random.IntN(5), []store.Action{store.Reopen, store.Known, store.Reset}[random.IntN(3)]
			switch {
			case step == changeAt:
				wrong = s.Log(ids[0], score).AttemptID
				if rightScore > 0 {
					s.Log(ids[1], rightScore)
				}
			case random.IntN(4) == 0:
				for _, id := range ids {
					ok(true, inTx(t, s, func(tx *prep.Tx) error { return tx.Adjust(id, action) }))
				}
			default:
				s.Log(ids[0], score)
				s.Log(ids[1], score)
			}
		}
		ok(true, inTx(t, s, func(tx *prep.Tx) error {
			if rightScore == 0 {
				return tx.Void(wrong)
			}
			return failure(tx.Rescore(wrong, prep.AttemptInput{Score: rightScore}))
		}))
		if got, want := stateOf(t, s, ids[0]), stateOf(t, s, ids[1]); !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d:\n got %+v\nwant %+v", seed, got, want)
		}
	}
}

func TestUndoByAttemptIDUndoesThatAttemptOnceAndNoOther(t *testing.T) {
	s := preptest.New(t)
	_, _, ids := s.Add("Go", "Runtime", "Channels", "Maps")
	first, second := s.Log(ids[0], 4), s.Log(ids[0], 2)

	wantFault(t, failure(s.UndoAttempt(t.Context(), prep.UndoInput{AttemptID: first.AttemptID})), fault.Conflict, "was followed by")
	wantFault(t, failure(s.UndoAttempt(t.Context(), prep.UndoInput{AttemptID: second.AttemptID, SubtopicID: ids[1]})), fault.Invalid, "is on subtopic")
	wantFault(t, failure(s.For("guest").UndoAttempt(t.Context(), prep.UndoInput{AttemptID: second.AttemptID})), fault.NotFound, "no attempt")
	for range 2 {
		ok(s.UndoAttempt(t.Context(), prep.UndoInput{AttemptID: second.AttemptID}))
		if h := historyOf(t, s, ids[0]); len(h.Attempts) != 1 || h.Attempts[0].ID != first.AttemptID {
			t.Fatalf("history: %+v", h.Attempts)
		}
	}
}

func TestKnownCanBeTakenBackUntilAnAttemptFollows(t *testing.T) {
	s := preptest.New(t)
	_, _, ids := s.Add("Go", "Runtime", "Channels")
	s.Log(ids[0], 2)
	before := stateOf(t, s, ids[0])
	known := func(tx *prep.Tx) error { return tx.Adjust(ids[0], store.Known) }
	undo := func(tx *prep.Tx) error { return tx.UndoAdjustment(ids[0], store.Known) }

	ok(true, inTx(t, s, known))
	ok(true, inTx(t, s, undo))
	if after := stateOf(t, s, ids[0]); after != before {
		t.Errorf("got %+v, want %+v", after, before)
	}
	ok(true, inTx(t, s, known))
	s.Log(ids[0], 5)
	wantFault(t, inTx(t, s, undo), fault.Conflict, "has changed since")
}

func TestKnownIsTakenBackToACorrectedScore(t *testing.T) {
	s := preptest.New(t)
	_, _, ids := s.Add("Go", "Runtime", "Corrected", "Right")
	wrong := s.Log(ids[0], 1).AttemptID
	s.Log(ids[1], 5)
	ok(true, inTx(t, s, func(tx *prep.Tx) error { return tx.Adjust(ids[0], store.Known) }))
	ok(true, inTx(t, s, func(tx *prep.Tx) error { return failure(tx.Rescore(wrong, prep.AttemptInput{Score: 5})) }))
	ok(true, inTx(t, s, func(tx *prep.Tx) error { return tx.UndoAdjustment(ids[0], store.Known) }))
	if got, want := stateOf(t, s, ids[0]), stateOf(t, s, ids[1]); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
