package store

import "time"

// Stamp orders the edits of one field. It is about the time in Unix
// milliseconds, and 0 for a value that its row was made with.
type Stamp int64

// Format 1 kept no times of edits, only digests of what the last export that it imported said. The
// migration turns those into two stamps, on either side of the 0 of the machine that made the row.
const (
	AsImported        Stamp = -1
	EditedSinceImport Stamp = 1
)

// Edit says when a field of a row was last edited.
type Edit struct {
	Table Table
	RowID int64
	Field string
	Stamp Stamp
}

func (e *Edit) fields() []any {
	return []any{(*string)(&e.Table), &e.RowID, &e.Field, (*int64)(&e.Stamp)}
}

// EarlierText is a text that a field once held.
type EarlierText struct {
	Edit       // that wrote it
	Text       string
	ReplacedAt Unix
	Conflict   bool // it lost to an edit that another machine made without knowing of it
}

const earlierTextColumns = `list, row_id, field, stamp, text, coalesce(replaced_at, 0), conflict`

func (e *EarlierText) fields() []any {
	return append(e.Edit.fields(), &e.Text, (*int64)(&e.ReplacedAt), &e.Conflict)
}

// Alias is a uid that a row had on another machine, before a merge made the two one.
type Alias struct {
	Table Table
	RowID int64
	UID   int64
}

func (a *Alias) fields() []any { return []any{(*string)(&a.Table), &a.RowID, &a.UID} }

// FinishEdits ends a write: it dates the edits that the write has made, and notes that there is something to sync.
func (tx *Tx) FinishEdits(now time.Time) error {
	if _, err := tx.exec(`UPDATE sync_folders SET revision = revision + 1 WHERE owner_id = ?`, tx.Owner.ID); err != nil {
		return err
	}
	// Without statistics, SQLite would read all of the owner's rows instead of the pending ones.
	result, err := tx.exec(`UPDATE edits INDEXED BY edits_pending SET stamp = max(stamp, ?), pending = 0 WHERE owner_id = ? AND pending`,
		now.UnixMilli(), tx.Owner.ID)
	if err != nil {
		return err
	}
	if edited, err := result.RowsAffected(); err != nil || edited == 0 {
		return err
	}
	_, err = tx.exec(`UPDATE earlier_texts INDEXED BY earlier_texts_pending SET replaced_at = ? WHERE owner_id = ? AND replaced_at IS NULL`,
		now.Unix(), tx.Owner.ID)
	return err
}

// EarlierTexts lists the texts that a subtopic's fields have held, the one replaced last first.
func (tx *Tx) EarlierTexts(subtopicID int64) ([]EarlierText, error) {
	return all[EarlierText](tx, `SELECT `+earlierTextColumns+` FROM earlier_texts WHERE owner_id = ? AND list = 'subtopics' AND row_id = ?
		ORDER BY replaced_at DESC, stamp DESC, field, text`, tx.Owner.ID, subtopicID)
}

// ForgetEarlierTexts makes room: it deletes the oldest earlier texts until they add up to so many bytes.
func (tx *Tx) ForgetEarlierTexts(bytes int64) error {
	_, err := tx.exec(`DELETE FROM earlier_texts WHERE id IN (SELECT id FROM (
			SELECT id, sum(octet_length(text)) OVER (ORDER BY id) - octet_length(text) AS freed_before
			FROM earlier_texts WHERE owner_id = ?1) WHERE freed_before < ?2)`, tx.Owner.ID, bytes)
	return err
}

// ReplaceEdits sets all that is known of how a row came to be as it is. A merge
// calls it after saving the row, which the triggers have taken for an edit.
func (tx *Tx) ReplaceEdits(table Table, rowID int64, edits []Edit, earlier []EarlierText, aliases []int64) error {
	for _, log := range []string{"edits", "earlier_texts", "aliases"} {
		if _, err := tx.exec(`DELETE FROM `+log+` WHERE (owner_id, list, row_id) = (?, ?, ?)`, tx.Owner.ID, table, rowID); err != nil {
			return err
		}
	}
	for _, e := range edits {
		if _, err := tx.exec(`INSERT INTO edits VALUES (?, ?, ?, ?, ?, 0)`, tx.Owner.ID, table, rowID, e.Field, e.Stamp); err != nil {
			return err
		}
	}
	for _, e := range earlier {
		_, err := tx.exec(`INSERT INTO earlier_texts (owner_id, list, row_id, field, stamp, text, replaced_at, conflict) VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
			tx.Owner.ID, table, rowID, e.Field, e.Stamp, e.Text, e.ReplacedAt, e.Conflict)
		if err != nil {
			return err
		}
	}
	for _, uid := range aliases {
		if _, err := tx.exec(`INSERT INTO aliases VALUES (?, ?, ?, ?)`, tx.Owner.ID, table, rowID, uid); err != nil {
			return err
		}
	}
	return nil
}
