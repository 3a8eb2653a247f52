package store

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
)

const scattered = 20

// addScattered adds that many studies, whose names sort among all others, so that rows of the index move from page to page.
func addScattered(random *rand.Rand, word string) func(*Tx) error {
	return func(tx *Tx) (err error) {
		for i := 0; i < scattered && err == nil; i++ {
			name := fmt.Sprint(random.Uint64(), strings.Repeat(word, 1+random.IntN(20)))
			var id int64
			id, err = tx.InsertStudy(name, name, 0)
			if err == nil { // a row that grows moves its neighbours too
				_, err = tx.exec(`UPDATE studies SET name = name || name WHERE id = ? AND owner_id = ?`, 1+random.Int64N(id), tx.Owner.ID)
			}
		}
		return err
	}
}

func TestASweepLeavesNoCopyAndHarmsNoRowWhileOthersWrite(t *testing.T) {
	path := filepath.Join(t.TempDir(), "coach.db")
	db, other := open(t, path), open(t, path)
	ctx, random := t.Context(), rand.New(rand.NewPCG(1, 2))
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	copies := func() (n int) {
		for _, file := range []string{path, path + "-wal"} {
			content, _ := os.ReadFile(file) // there may be no WAL
			n += bytes.Count(content, []byte("leaving"))
		}
		return n
	}
	const rounds = 60
	for range rounds {
		must(db.Write(ctx, "guest", addScattered(random, "leaving")))
		must(db.Write(ctx, "host", addScattered(random, "staying")))
	}
	must(db.Write(ctx, "guest", (*Tx).Wipe))
	must(db.EmptyWAL(ctx))
	if copies() == 0 {
		t.Fatal("deleting left no copy, so this tests nothing")
	}

	var writing errgroup.Group
	writing.Go(func() (err error) {
		for i := 0; i < rounds && err == nil; i++ {
			err = other.Write(ctx, "host", addScattered(random, "staying"))
		}
		return err
	})
	must(db.Scrub(ctx))
	must(writing.Wait())
	if n := copies(); n > 0 {
		t.Errorf("%d copies are left", n)
	}
	must(other.Read(ctx, "host", func(tx *Tx) error {
		var integrity string
		var kept int
		err := tx.get([]any{&integrity, &kept}, `SELECT integrity_check, (SELECT count(*) FROM studies WHERE name LIKE '%staying') FROM pragma_integrity_check`)
		if integrity != "ok" || kept != 2*rounds*scattered {
			t.Errorf("integrity %q, with %d studies", integrity, kept)
		}
		return err
	}))
}

func TestTheWALNamesEveryPageThatChangedSinceASnapshot(t *testing.T) {
	path := filepath.Join(t.TempDir(), "coach.db")
	db, random := open(t, path), rand.New(rand.NewPCG(1, 2))
	pagesOf := func(tx *Tx) (map[int64]string, error) {
		var number int64
		var data string
		pages := map[int64]string{}
		return pages, tx.each([]any{&number, &data}, func() error { pages[number] = data; return nil }, `SELECT pgno, data FROM sqlite_dbpage`)
	}
	err := db.Read(t.Context(), "a", func(snapshot *Tx) error {
		before, err := pagesOf(snapshot)
		for i := 0; i < 10 && err == nil; i++ {
			err = db.Write(t.Context(), "a", addScattered(random, "word"))
			_ = db.with(t.Context(), db.writer, func(c *conn) error { return c.emptyWAL(0) }) // the snapshot must prevent it
		}
		if err != nil {
			return err
		}
		named, err := pagesInWAL(path + "-wal")
		if err != nil {
			return err
		}
		return db.Read(t.Context(), "a", func(tx *Tx) error {
			after, err := pagesOf(tx)
			for number, data := range after {
				if data != before[number] && !slices.Contains(named, number) {
					t.Errorf("page %d changed, and is not named", number)
				}
			}
			if len(after) <= len(before) {
				t.Error("the file did not grow")
			}
			return err
		})
	})
	if err != nil {
		t.Fatal(err)
	}
}
