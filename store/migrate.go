package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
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
	newest, err := newestVersion(scripts)
	if err != nil {
		return err
	}

	var version int
	var journal string
	err = whileBusy(ctx, func() error {
		return db.read(ctx, func(tx *Tx) (err error) {
			if version, err = tx.version(newest); err != nil {
				return err
			}
			return tx.get([]any{&journal}, "PRAGMA journal_mode")
		})
	})
	if err == nil && journal != "wal" {
		err = whileBusy(ctx, func() error {
			return db.writer.with(ctx, func(c *conn) error {
				_, err := c.ExecContext(ctx, "PRAGMA journal_mode = WAL")
				return classify(err)
			})
		})
	}
	if err != nil || version == newest {
		return err
	}

	return db.write(ctx, func(tx *Tx) error {
		version, err := tx.version(newest) // another process may have got here first
		if err == nil && version > 0 && version < newest {
			err = db.backUpBefore(ctx, newest)
		}
		for ; err == nil && version < newest; version++ {
			err = tx.apply(scripts, version+1)
		}
		return err
	})
}

func newestVersion(scripts fs.FS) (int, error) {
	folders, err := fs.ReadDir(scripts, "migrations")
	return len(folders), err
}

// version returns the file's format version, 0 for an empty file.
func (tx *Tx) version(newest int) (int, error) {
	var application, version int
	if err := tx.get([]any{&application}, "PRAGMA application_id"); err != nil {
		return 0, err
	}
	if application != applicationID {
		if tables, err := tx.count("SELECT count(*) FROM sqlite_schema"); err != nil || tables == 0 {
			return 0, err
		}
		return 0, ErrForeign
	}
	if err := tx.get([]any{&version}, "PRAGMA user_version"); err != nil || version <= newest {
		return version, err
	}
	return 0, ErrNewer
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
