package store

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func open(t *testing.T, path string) *DB {
	t.Helper()
	db, err := Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func addStudy(name string) func(*Tx) error {
	return func(tx *Tx) error {
		_, err := tx.InsertStudy(name, name, 0)
		return err
	}
}

func wantStudies(t *testing.T, db *DB, want int) {
	t.Helper()
	var got int
	if err := db.Read(t.Context(), "a", func(tx *Tx) (err error) { got, err = tx.CountStudies(); return err }); err != nil || got != want {
		t.Errorf("%d studies (%v), want %d", got, err, want)
	}
}

func TestANewDatabaseIsPrivateAndDurable(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "a#b%20c.db")
	db := open(t, path)
	err := db.Write(t.Context(), "a", func(tx *Tx) error {
		for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1", "secure_delete": "1"} {
			var got string
			if err := tx.get([]any{&got}, "PRAGMA "+pragma); err != nil || got != want {
				t.Errorf("%s is %q (%v), want %q", pragma, got, err, want)
			}
		}
		for file, want := range map[string]os.FileMode{path: 0o600, path + "-wal": 0o600, path + "-shm": 0o600, filepath.Dir(path): 0o700} {
			if info, err := os.Stat(file); err != nil || info.Mode().Perm() != want && runtime.GOOS != "windows" {
				t.Errorf("%s: %v, %v; want mode %o", file, info, err, want)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestUnusableFilesAreRefusedUntouched(t *testing.T) {
	run := func(statement string) func(string) error {
		return func(path string) error {
			raw, err := sql.Open("sqlite", path)
			if err != nil {
				return err
			}
			_, err = raw.Exec(statement)
			return errors.Join(err, raw.Close())
		}
	}
	for name, c := range map[string]struct {
		spoil func(path string) error
		want  error
	}{
		"newer":   {run("PRAGMA user_version = 99"), ErrNewer},
		"foreign": {run("PRAGMA application_id = 0; PRAGMA journal_mode = DELETE"), ErrForeign},
		"small pages": {func(path string) error {
			return errors.Join(os.Remove(path), run("PRAGMA page_size = 1024; CREATE TABLE notes (text)")(path))
		}, ErrForeign},
		"truncated": {func(path string) error { return os.Truncate(path, 3*4096) }, ErrDamaged},
		"part page": {func(path string) error { info, _ := os.Stat(path); return os.Truncate(path, info.Size()-512) }, ErrDamaged},
		"one byte":  {func(path string) error { return os.Truncate(path, 1) }, ErrDamaged},
		"read-only": {func(path string) error { return os.Chmod(path, 0o400) }, ErrNoAccess},
		"text":      {func(path string) error { return os.WriteFile(path, []byte("my notes\n"), 0o600) }, ErrDamaged},
	} {
		path := filepath.Join(t.TempDir(), "coach.db")
		if err := errors.Join(open(t, path).Close(), c.spoil(path)); err != nil {
			t.Fatal(err)
		}
		before, _ := os.ReadFile(path)
		_, err := Open(t.Context(), path)
		if after, _ := os.ReadFile(path); !errors.Is(err, c.want) || !bytes.Equal(before, after) {
			t.Errorf("%s: %v, file unchanged: %v", name, err, bytes.Equal(before, after))
		}
	}
}

func TestAFailedWriteLeavesNothing(t *testing.T) {
	db := open(t, filepath.Join(t.TempDir(), "coach.db"))
	ctx, cancel := context.WithCancel(t.Context())
	if err := db.Write(ctx, "a", func(tx *Tx) error { defer cancel(); return addStudy("cancelled")(tx) }); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled write: %v", err)
	}
	func() {
		defer func() { _ = recover() }()
		_ = db.Write(t.Context(), "a", func(tx *Tx) error { panic(addStudy("panicked")(tx)) })
	}()
	if err := db.Write(t.Context(), "a", addStudy("kept")); err != nil {
		t.Fatal(err)
	}
	wantStudies(t, db, 1)
}

func TestOnlyWritersWaitForAWriter(t *testing.T) {
	path := filepath.Join(t.TempDir(), "coach.db")
	holder := open(t, path)
	err := holder.Write(t.Context(), "a", func(tx *Tx) error {
		other := open(t, path)
		wantStudies(t, other, 0)

		ctx, cancel := context.WithCancel(t.Context())
		go cancel()
		if err := other.Write(ctx, "a", addStudy("x")); !errors.Is(err, context.Canceled) {
			t.Errorf("a waiting writer that is cancelled: %v", err)
		}
		return addStudy("y")(tx)
	})
	if err != nil {
		t.Fatal(err)
	}
	wantStudies(t, holder, 1)
}
