package store

import "slices"

// RowCounts counts an owner's rows, deleted and void ones included.
type RowCounts struct {
	Studies, Topics, Subtopics, Attempts int
}

func (h *RowCounts) fields() []any { return []any{&h.Studies, &h.Topics, &h.Subtopics, &h.Attempts} }

// CountRows counts what [Tx.Wipe] would erase.
func (tx *Tx) CountRows() (RowCounts, error) {
	return one[RowCounts](tx, `WITH y AS (SELECT id FROM studies WHERE owner_id = ?1), t AS (SELECT id FROM topics WHERE study_id IN y)
		SELECT (SELECT count(*) FROM y), (SELECT count(*) FROM t), (SELECT count(*) FROM subtopics WHERE topic_id IN t),
			(SELECT count(*) FROM attempts WHERE owner_id = ?1)`, tx.Owner.ID)
}

// Wipe deletes the owner, and their rows in every table that has an owner_id,
// so that no later table can be forgotten here. [DB.Scrub] must follow.
func (tx *Tx) Wipe() error {
	var table string
	var owned []string
	err := tx.each([]any{&table}, func() error {
		owned = append(owned, table)
		return nil
	}, `SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name = 'owner_id' ORDER BY t.rowid`)
	if err != nil {
		return err
	}
	if _, err := tx.conn.ExecContext(tx.ctx, `PRAGMA defer_foreign_keys = 1`); err != nil {
		return err
	}
	return tx.withLargeCache(func() error {
		for _, table := range slices.Backward(owned) {
			if _, err := tx.exec(`DELETE FROM "`+table+`" WHERE `+ownRowsOf(table), tx.Owner.ID); err != nil {
				return err
			}
		}
		return tx.update(`DELETE FROM owners WHERE id = ?`, tx.Owner.ID)
	})
}

// ownRowsOf returns the condition that finds an owner's rows in a table. The
// large ones that have no index on owner_id are reached through their parents.
func ownRowsOf(table string) string {
	switch table {
	case "topics":
		return `study_id IN (SELECT id FROM studies WHERE ` + ownRowsOf("studies") + `)`
	case "subtopics":
		return `topic_id IN (SELECT id FROM topics WHERE ` + ownRowsOf("topics") + `)`
	case "subtopic_state":
		return `subtopic_id IN (SELECT id FROM subtopics WHERE ` + ownRowsOf("subtopics") + `)`
	}
	return `owner_id = ?`
}
