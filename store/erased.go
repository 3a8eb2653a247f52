package store

import (
	"context"
	"errors"
	"strings"
)

// ClearErased follows [Tx.EraseInterview]. It takes the text of an owner's erased
// interviews out of the files that coach keeps unasked: the WAL, and the automatic backups.
func (db *DB) ClearErased(ctx context.Context, owner string) error {
	paths, err := db.automaticFiles()
	for _, path := range paths {
		// Only a backup in format 1 exists so far. A later format's will need its own statement.
		if strings.HasPrefix(path, db.file()+automatic+"2-") && strings.HasSuffix(path, ".backup") {
			err = errors.Join(err, db.clearErasedFrom(ctx, path, owner))
		}
	}
	return errors.Join(err, db.EmptyWAL(ctx))
}

func (db *DB) clearErasedFrom(ctx context.Context, path, owner string) error {
	var erased string // a JSON list of session ids
	err := db.Read(ctx, owner, func(tx *Tx) error {
		return tx.get([]any{&erased}, `SELECT json_group_array(uid) FROM interviews WHERE owner_id = ? AND erased`, tx.Owner.ID)
	})
	if err != nil {
		return err
	}
	backup, err := openAsIs(path, nil)
	if err != nil {
		return err
	}
	defer backup.Close()
	err = backup.write(ctx, func(tx *Tx) error {
		return tx.update(`DELETE FROM interviews WHERE owner_id = (SELECT id FROM owners WHERE name = ?)
			AND session_id IN (SELECT value FROM json_each(?))`, owner, erased)
	})
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	return backup.Scrub(ctx)
}
