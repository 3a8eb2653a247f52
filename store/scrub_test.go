package store

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestADeletedInterviewLeavesNoCopyAmongTheOthers(t *testing.T) {
	path := filepath.Join(t.TempDir(), "coach.db")
	db, other := open(t, path), open(t, path)
	const interviews = 100
	id := func(i int) string { return fmt.Sprint("id", i) }
	word := func(i int) string { return fmt.Sprintf("word%03d", i) }
	stored := func(want int) {
		t.Helper()
		got := 0
		err := other.Read(t.Context(), "a", func(tx *Tx) (err error) {
			got, err = tx.CountInterviews(InterviewFilter{})
			return err
		})
		if err != nil || got != want {
			t.Fatalf("another connection sees %d interviews (%v), want %d", got, err, want)
		}
	}

	// Transcripts that grow in turn push each other from page to page.
	rng := rand.New(rand.NewPCG(1, 2))
	err := db.Write(t.Context(), "a", func(tx *Tx) (err error) {
		for n := 0; n < 8*interviews && err == nil; n++ {
			i := n % interviews
			err = tx.SaveInterview(Interview{Source: SourceMock, SessionID: id(i), Turns: []Turn{{Content: strings.Repeat(word(i), 1+rng.IntN(100)*rng.IntN(20))}}})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for deleted, i := range rng.Perm(interviews) {
		stored(interviews - deleted)
		if err := db.Write(t.Context(), "a", func(tx *Tx) error { return tx.EraseInterview(id(i), SourceMock) }); err != nil {
			t.Fatal(err)
		}
		if err := db.EmptyWAL(t.Context()); err != nil {
			t.Fatal(err)
		}
		for _, file := range []string{path, path + "-wal"} {
			if content, err := os.ReadFile(file); err != nil && file == path || bytes.Contains(content, []byte(word(i))) {
				t.Fatalf("%s is still in %s (%v)", word(i), file, err)
			}
		}
	}
}

func TestEmptyingTheWALLetsWritersInWhileItWaitsForAReader(t *testing.T) {
	path := filepath.Join(t.TempDir(), "coach.db")
	db, other := open(t, path), open(t, path)
	emptied := make(chan error, 1)
	err := other.Read(t.Context(), "a", func(*Tx) error {
		if err := db.Write(t.Context(), "a", addStudy("first")); err != nil {
			return err
		}
		go func() { emptied <- db.EmptyWAL(t.Context()) }()
		for i, writer := range []*DB{db, other, db, other} {
			time.Sleep(30 * time.Millisecond)
			if err := writer.Write(t.Context(), "a", addStudy(fmt.Sprint(i))); err != nil {
				return err
			}
		}
		if len(emptied) > 0 {
			t.Error("the writes got in only after it had ended")
		}
		return nil
	})
	if err := errors.Join(err, <-emptied); err != nil || hasContent(path+"-wal") {
		t.Errorf("once the reader has left: %v, and the WAL has content: %v", err, hasContent(path+"-wal"))
	}
}
