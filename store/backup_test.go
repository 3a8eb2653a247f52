package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/fstest"
)

// withMigration returns today's scripts and one more version.
func withMigration(script string) fs.FS {
	newest := currentVersion()
	all := fstest.MapFS{fmt.Sprintf("migrations/%d/next.sql", newest+1): {Data: []byte(script)}}
	names, _ := fs.Glob(migrations, "migrations/*/*.sql")
	for _, name := range names {
		data, _ := fs.ReadFile(migrations, name)
		all[name] = &fstest.MapFile{Data: data}
	}
	return all
}

func TestAMigrationBacksUpFirstAndAWipeReachesTheBackup(t *testing.T) {
	ctx, dir := t.Context(), filepath.Join(t.TempDir(), "a [b]%")
	sure := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	db, err := Open(ctx, filepath.Join(dir, "coach.db"))
	sure(err)
	defer db.Close()
	for _, owner := range []string{"leaver", "stayer"} {
		sure(db.Write(ctx, owner, func(tx *Tx) error {
			_, err := tx.InsertStudy("secret of the "+owner, owner, 1)
			return err
		}))
	}
	backups := func() (paths []string) {
		names, _ := fs.Glob(os.DirFS(dir), "coach.db.*")
		for _, name := range names {
			paths = append(paths, filepath.Join(dir, name))
		}
		return paths
	}
	if len(backups()) > 0 {
		t.Fatalf("a new database has the backups %v", backups())
	}

	scripts := withMigration(`UPDATE studies SET name = upper(name)`)
	newer, err := openAsIs(db.path, nil)
	sure(err)
	defer newer.Close()
	sure(db.Read(ctx, "stayer", func(*Tx) error { // so that it holds the file meanwhile
		sure(newer.migrate(ctx, scripts))
		sure(newer.migrate(ctx, scripts))
		if err := db.Write(ctx, "stayer", addStudy("late")); !errors.Is(err, ErrNewer) {
			t.Errorf("writing after a newer release has migrated the file: %v", err)
		}
		return nil
	}))
	if len(backups()) != 1 {
		t.Fatalf("backups: %v", backups())
	}
	backup := backups()[0]
	holds := func(text string) bool {
		data, err := os.ReadFile(backup)
		sure(err)
		return bytes.Contains(data, []byte(text))
	}
	if info, _ := os.Stat(backup); !holds("secret of the leaver") || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Fatalf("the backup, of mode %v, is not a private copy from before the migration", info.Mode())
	}

	// A backup from before a migration is read through it, and left as it was.
	sure(readBackup(ctx, backup, "stayer", scripts, func(tx *Tx) error {
		study, err := tx.Study(2)
		if study.Name != "SECRET OF THE STAYER" || holds(study.Name) {
			t.Errorf("read %q", study.Name)
		}
		return err
	}))

	sure(os.WriteFile(backup+".123"+partial, []byte("secret of the leaver"), 0o600))
	sure(db.WipeBackups(ctx, "leaver"))
	sure(db.WipeBackups(ctx, "stranger"))
	if holds("leaver") || !holds("secret of the stayer") || len(backups()) != 1 {
		t.Errorf("after the wipe: leaver %v, stayer %v, files %v", holds("leaver"), holds("stayer"), backups())
	}
}

func TestAFailedReplacementLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	_, err := ReplaceFile(filepath.Join(dir, "copy"), func(string) error { return ErrFull })
	if left, _ := os.ReadDir(dir); !errors.Is(err, ErrFull) || len(left) > 0 {
		t.Errorf("%v; the folder holds %v", err, left)
	}
}
