package store

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"
)

func TestWritesThatShareACommitFailAlone(t *testing.T) {
	db, err := Open(t.Context(), filepath.Join(t.TempDir(), "coach.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()

	failure, panicked := errors.New("failure"), errors.New("panicked")
	cancelled, cancel := context.WithCancel(t.Context())
	defer cancel()
	writes := []struct {
		owner string
		ctx   context.Context
		then  func() error
		want  error
	}{
		{"first", t.Context(), func() error { return nil }, nil},
		{"fails", t.Context(), func() error { return failure }, failure},
		{"panics", t.Context(), func() error { panic("bug") }, panicked},
		{"is cancelled", cancelled, func() error { cancel(); return nil }, context.Canceled},
		{"last", t.Context(), func() error { return nil }, nil},
	}

	db.writer.turns <- struct{}{} // so that they all queue up
	var group sync.WaitGroup
	got := make([]error, len(writes))
	for i, w := range writes {
		group.Go(func() {
			defer func() {
				if recover() != nil {
					got[i] = panicked
				}
			}()
			got[i] = db.Write(w.ctx, w.owner, func(*Tx) error { return w.then() })
		})
		for queued := 0; queued <= i; time.Sleep(time.Millisecond) {
			db.pending.mu.Lock()
			queued = len(db.pending.writes)
			db.pending.mu.Unlock()
		}
	}
	<-db.writer.turns
	group.Wait()

	var stored []string
	for i, w := range writes {
		if !errors.Is(got[i], w.want) {
			t.Errorf("the write that %s returned %v, want %v", w.owner, got[i], w.want)
		}
		if err := db.Read(t.Context(), w.owner, func(tx *Tx) error {
			if tx.Owner.ID != 0 {
				stored = append(stored, w.owner)
			}
			return nil
		}); err != nil {
			t.Fatal(err)
		}
	}
	if !slices.Equal(stored, []string{"first", "last"}) {
		t.Errorf("stored the writes of %q", stored)
	}
}
