package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"sync"
	"time"
)

// Folder migrations/N holds the scripts that take the format from version N-1 to N.
//
//go:embed migrations
var migrations embed.FS

// applicationID marks a file as ours. It spells "coch".
const applicationID = 0x636f6368

// migrate brings the file to the newest version in scripts, after backing it up.
// One that is there already is only read, so that start-up never waits for a writer.
func (db *DB) migrate(ctx context.Context, scripts fs.FS) error {
	newest := newestVersion(scripts)
	var version int
	var journal string
	err := whileBusy(ctx, func() error {
		return db.read(ctx, func(tx *Tx) (err error) {
			version, err = tx.version(db.path, newest)
			if err != nil {
				return err
			}
			return tx.get([]any{&journal}, "PRAGMA journal_mode")
		})
	})
	if err == nil && journal != "wal" {
		err = whileBusy(ctx, func() error { return db.useWAL(ctx) })
	}
	if err != nil || version == newest {
		return err
	}

	return db.write(ctx, func(tx *Tx) error {
		version, err := tx.version(db.path, newest) // another process may have got here first
		if err == nil && version > 0 && version < newest {
			err = db.backUpBefore(ctx, newest)
		}
		for ; err == nil && version < newest; version++ {
			err = tx.apply(scripts, version+1)
		}
		return err
	})
}

func (db *DB) useWAL(ctx context.Context) error {
	return classify(db.with(ctx, db.writer, func(c *conn) error {
		if _, err := c.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil {
			return err
		}
		_, err := c.ExecContext(ctx, "PRAGMA user_version") // the WAL is made by the first read
		return err
	}))
}

// checkFormat keeps a running coach from writing to a file that a newer release has migrated under it.
func (db *DB) checkFormat(tx *Tx) error {
	if db.watch == nil {
		return nil
	}
	version, err := tx.count("PRAGMA user_version")
	if err == nil && version > currentVersion() {
		return ErrNewer
	}
	return err
}

var currentVersion = sync.OnceValue(func() int { return newestVersion(migrations) })

func newestVersion(scripts fs.FS) int {
	folders, _ := fs.ReadDir(scripts, "migrations") // it is embedded
	return len(folders)
}

// version returns the format version of the file at path, 0 for an empty one. It
// fails for a file that is another program's, newer, or cut short.
func (tx *Tx) version(path string, newest int) (int, error) {
	var application, version, pageSize int
	for pragma, into := range map[string]*int{"application_id": &application, "user_version": &version, "page_size": &pageSize} {
		if err := tx.get([]any{into}, "PRAGMA "+pragma); err != nil {
			return 0, err
		}
	}
	switch {
	case application != applicationID:
		tables, err := tx.count("SELECT count(*) FROM sqlite_schema")
		if err == nil && (tables > 0 || application != 0) {
			err = ErrForeign
		}
		return 0, err
	case version > newest:
		return 0, ErrNewer
	case cutShort(path, pageSize):
		return 0, ErrDamaged
	}
	return version, nil
}

func (tx *Tx) apply(scripts fs.FS, version int) error {
	names, err := fs.Glob(scripts, fmt.Sprintf("migrations/%d/*.sql", version))
	if err != nil {
		return err
	}
	for _, name := range names {
		script, err := fs.ReadFile(scripts, name)
		if err == nil {
			_, err = tx.conn.ExecContext(tx.ctx, string(script))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	if err := tx.trackEdits(); err != nil {
		return err
	}
	if err := tx.recountUsage(); err != nil {
		return err
	}
	_, err = tx.conn.ExecContext(tx.ctx, fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, version))
	return err
}

// whileBusy repeats f. SQLite does not wait for the locks of a change of
// journal mode, which processes that create the database together run into.
func whileBusy(ctx context.Context, f func() error) error {
	for deadline := time.Now().Add(LockWait); ; {
		if err := f(); !errors.Is(err, ErrBusy) || ctx.Err() != nil || time.Now().After(deadline) {
			return err
		}
		time.Sleep(rand.N(10 * time.Millisecond))
	}
}
