//go:build unix

package store

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// copyOver writes into the file that is at to, as cp does.
func copyOver(from, to string) error {
	content, err := os.ReadFile(from)
	return errors.Join(err, os.WriteFile(to, content, 0o600))
}

func addStudies(t *testing.T, db *DB, prefix string, n int) {
	t.Helper()
	for i := range n {
		must(t, db.Write(t.Context(), "a", addStudy(fmt.Sprint(prefix, i, strings.Repeat(".", 2000)))))
	}
}

// wantSound closes a database, and checks the file at path by itself.
func wantSound(t *testing.T, db *DB, path string, studies int) {
	t.Helper()
	must(t, db.Close())
	db = open(t, path)
	if flaw, err := db.Flaw(t.Context()); flaw != "" || err != nil {
		t.Errorf("%s: %s (%v)", filepath.Base(path), flaw, err)
	}
	wantStudies(t, db, studies)
}

// keepHeld stops the idle looks until the next transaction, however slow the machine is.
func keepHeld(t *testing.T, db *DB) {
	for held := false; !held; {
		must(t, db.Read(t.Context(), "a", func(*Tx) error { return nil }))
		held = db.watch.idle.Stop()
	}
}

func waitForRest(t *testing.T, db *DB) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		db.watch.mu.Lock()
		resting := !db.watch.wrote
		db.watch.mu.Unlock()
		if resting {
			return
		}
	}
	t.Fatal("the WAL is still not emptied")
}

// eachMoment runs a test on a database with three studies, just after a call and at rest.
func eachMoment(t *testing.T, test func(t *testing.T, db *DB, settle func())) {
	for name, settle := range map[string]func(*testing.T, *DB){"held": keepHeld, "at rest": waitForRest} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			db := open(t, filepath.Join(t.TempDir(), "coach.db"))
			test(t, db, func() {
				addStudies(t, db, "old", 3)
				settle(t, db)
			})
		})
	}
}

func TestAMovedDatabaseIsWholeAndTakesNoMoreWrites(t *testing.T) {
	eachMoment(t, func(t *testing.T, db *DB, use func()) {
		use()
		elsewhere := db.path + ".moved"
		must(t, os.Rename(db.path, elsewhere))
		if err := db.Write(t.Context(), "a", addStudy("lost")); !errors.Is(err, ErrMoved) || hasContent(db.path) {
			t.Errorf("a write: %v", err)
		}
		wantSound(t, open(t, elsewhere), elsewhere, 3)

		must(t, copyOver(elsewhere, db.path))
		addStudies(t, db, "new", 1)
		wantSound(t, db, db.path, 4)
	})
}

func TestABackupPutInPlaceIsUsedAndNotDamaged(t *testing.T) {
	for name, put := range map[string]func(from, to string) error{
		"mv": os.Rename,
		"cp": copyOver,
		"rm and cp": func(from, to string) error {
			return errors.Join(os.Remove(to+"-wal"), os.Remove(to+"-shm"), copyOver(from, to))
		},
	} {
		for _, studies := range []int{1, 30} {
			t.Run(fmt.Sprint(name, " of ", studies), func(t *testing.T) {
				eachMoment(t, func(t *testing.T, db *DB, use func()) {
					source, backup := open(t, db.path+".source"), db.path+".backup"
					addStudies(t, source, "restored", studies)
					must(t, source.CopyTo(t.Context(), backup))
					use()
					must(t, put(backup, db.path))
					addStudies(t, db, "new", 1)
					wantSound(t, db, db.path, studies+1)
				})
			})
		}
	}
}

func TestAnIdleDatabaseIsOneWholeFile(t *testing.T) {
	db := open(t, filepath.Join(t.TempDir(), "coach.db"))
	addStudies(t, db, "old", 3)
	waitForRest(t, db)
	must(t, copyOver(db.path, db.path+".copy"))
	addStudies(t, db, "later", 20)
	waitForRest(t, db)
	must(t, copyOver(db.path+".copy", db.path))
	addStudies(t, db, "new", 1)
	wantSound(t, db, db.path, 4)
}

func TestAWriteUnderWayIsNotAcknowledgedInAMovedFile(t *testing.T) {
	db := open(t, filepath.Join(t.TempDir(), "coach.db"))
	elsewhere := db.path + ".moved"
	err := db.Write(t.Context(), "a", func(tx *Tx) error {
		return errors.Join(addStudy("lost")(tx), os.Rename(db.path, elsewhere))
	})
	if !errors.Is(err, ErrMoved) {
		t.Errorf("the write: %v", err)
	}
	wantSound(t, db, elsewhere, 0)
}

// plainCopies are databases as cp copies them. Unlike backups, they do not say that they have no WAL.
var plainCopies = map[string]func(t *testing.T, db *DB, to string) (studies int){
	"an earlier copy": func(t *testing.T, db *DB, to string) int {
		addStudies(t, db, "restored", 2)
		waitForRest(t, db)
		must(t, copyOver(db.path, to))
		addStudies(t, db, "between", 20)
		waitForRest(t, db)
		return 2
	},
	"another database": func(t *testing.T, _ *DB, to string) int {
		other := open(t, to)
		addStudies(t, other, "restored", 30)
		must(t, other.Close())
		return 30
	},
}

func TestAPlainCopyPutInPlaceJustAfterAWriteIsNotDamaged(t *testing.T) {
	for what, makeCopy := range plainCopies {
		for how, put := range map[string]func(from, to string) error{"mv": os.Rename, "cp": copyOver} {
			t.Run(how+" "+what, func(t *testing.T) {
				t.Parallel()
				db := open(t, filepath.Join(t.TempDir(), "coach.db"))
				studies := makeCopy(t, db, db.path+".copy")
				addStudies(t, db, "old", 3)
				keepHeld(t, db)
				must(t, put(db.path+".copy", db.path))
				addStudies(t, db, "new", 1)
				wantSound(t, db, db.path, studies+1)
			})
		}
	}
}

func TestAKilledProcessesWALStaysOutOfAnotherFile(t *testing.T) {
	files := maps.Clone(plainCopies)
	files["a backup"] = func(t *testing.T, db *DB, to string) int {
		addStudies(t, db, "restored", 2)
		must(t, db.CopyTo(t.Context(), to))
		return 2
	}
	for what, makeCopy := range files {
		t.Run(what, func(t *testing.T) {
			t.Parallel()
			db, restored := open(t, filepath.Join(t.TempDir(), "coach.db")), filepath.Join(t.TempDir(), "coach.db")
			studies := makeCopy(t, db, restored)
			must(t, db.Read(t.Context(), "a", func(*Tx) error {
				addStudies(t, db, "later", 20)
				return copyOver(db.path+"-wal", restored+"-wal")
			}))
			wantSound(t, db, restored, studies)
		})
	}
}

// The WAL fills, is checkpointed and begins anew several times, and another connection's writes are among ours.
func TestAWALIsNeverTakenFromItsOwnFile(t *testing.T) {
	t.Parallel()
	db := open(t, filepath.Join(t.TempDir(), "coach.db"))
	writers := []*DB{db, db, open(t, db.path)}
	for i := range 40 {
		writer := writers[i%len(writers)]
		must(t, writer.Write(t.Context(), "a", addStudy(fmt.Sprint(i, strings.Repeat(".", 100_000)))))
		if i == 25 {
			must(t, writer.Scrub(t.Context()))
		}
		if kinship := db.kinshipAtPath(); kinship != ownWAL {
			t.Fatalf("after write %d its kinship is %d", i, kinship)
		}
	}
	copied := filepath.Join(t.TempDir(), "coach.db")
	must(t, db.Read(t.Context(), "a", func(*Tx) error {
		addStudies(t, db, "last", 2)
		return errors.Join(copyOver(db.path, copied), copyOver(db.path+"-wal", copied+"-wal"))
	}))
	wantSound(t, open(t, copied), copied, 42)
}

func TestATouchLosesNothing(t *testing.T) {
	eachMoment(t, func(t *testing.T, db *DB, use func()) {
		use()
		must(t, os.Chtimes(db.path, time.Time{}, time.Now().Add(time.Hour)))
		addStudies(t, db, "new", 1)
		wantSound(t, db, db.path, 4)
	})
}
