package store

import (
	"errors"
	"fmt"
	"strings"
)

// rowOverhead stands for a row's numbers and index entries.
const rowOverhead = 150

// Meter counts the owner's writes from here on, and returns the bytes they store now.
func (tx *Tx) Meter() (int64, error) {
	installed, err := tx.count(`SELECT EXISTS (SELECT 1 FROM sqlite_temp_schema WHERE name = 'meter_studies_insert')`)
	if err == nil && installed == 0 {
		err = tx.installMeters()
	}
	if err == nil {
		_, err = tx.exec(`INSERT OR IGNORE INTO usage VALUES (?, 0)`, tx.Owner.ID)
	}
	if err != nil {
		return 0, err
	}
	return tx.Usage()
}

// Usage returns the bytes that a metered owner stores: their text, and rowOverhead a row.
func (tx *Tx) Usage() (bytes int64, err error) {
	err = tx.get([]any{&bytes}, `SELECT bytes FROM usage WHERE owner_id = ?`, tx.Owner.ID)
	if errors.Is(err, ErrNotFound) {
		return 0, nil
	}
	return bytes, err
}

// installMeters puts triggers on every table that holds an owner's text, so that
// no later table can be forgotten. They live on this connection alone, which
// spares a local import their cost. The table edits holds only the names of
// fields, and counting it would refuse a deletion in a full store.
func (tx *Tx) installMeters() error {
	var table, columns string
	var script strings.Builder
	err := tx.each([]any{&table, &columns}, func() error {
		script.WriteString(meters(table, columns))
		return nil
	}, `SELECT t.name, group_concat('"' || c.name || '"') FILTER (WHERE c.type IN ('TEXT', 'BLOB')) AS texts
		FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.rootpage > 0 AND t.name <> 'edits'
		GROUP BY t.name HAVING max(c.name = 'owner_id') AND texts IS NOT NULL`)
	if err == nil {
		_, err = tx.conn.ExecContext(tx.ctx, script.String())
	}
	return err
}

func meters(table, columns string) string {
	size := func(row string) string {
		sum := fmt.Sprint(rowOverhead)
		for column := range strings.SplitSeq(columns, ",") {
			sum += fmt.Sprintf(" + coalesce(octet_length(%s.%s), 0)", row, column)
		}
		return sum
	}
	return fmt.Sprintf(`
		CREATE TEMP TRIGGER meter_%[1]s_insert AFTER INSERT ON main.%[1]s
		BEGIN UPDATE usage SET bytes = bytes + (%[3]s) WHERE owner_id = new.owner_id; END;
		CREATE TEMP TRIGGER meter_%[1]s_update AFTER UPDATE OF %[2]s ON main.%[1]s
		BEGIN UPDATE usage SET bytes = bytes + (%[3]s) - (%[4]s) WHERE owner_id = new.owner_id; END;
		CREATE TEMP TRIGGER meter_%[1]s_delete AFTER DELETE ON main.%[1]s
		BEGIN UPDATE usage SET bytes = bytes - (%[4]s) WHERE owner_id = old.owner_id; END;`,
		table, columns, size("new"), size("old"))
}
