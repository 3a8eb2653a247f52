package store

import (
	"errors"
	"path/filepath"
	"testing"
)

func TestForeignKeysAreCheckedAgainAfterAnUncheckedWrite(t *testing.T) {
	t.Parallel()
	db := open(t, filepath.Join(t.TempDir(), "coach.db"))
	orphan := func(tx *Tx) error {
		return tx.AddAdjustment(&WholeAdjustment{ID: 1, SubtopicID: 7, Action: Known})
	}
	giveUp := errors.New("given up")
	for _, outcome := range []error{nil, giveUp} {
		if err := db.WriteUnchecked(t.Context(), "a", func(*Tx) error { return outcome }); !errors.Is(err, outcome) {
			t.Fatal(err)
		}
		if err := db.Write(t.Context(), "a", orphan); err == nil {
			t.Errorf("after a write that ended in %v, a row of no subtopic was stored", outcome)
		}
	}
	if err := db.WriteUnchecked(t.Context(), "a", orphan); err != nil {
		t.Errorf("the row is refused for more than its foreign key: %v", err)
	}
}
