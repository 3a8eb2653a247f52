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

// A meteredTable holds owners' text.
type meteredTable struct {
	name    string
	columns string // those with text, quoted, and parted by commas
}

func (t *meteredTable) fields() []any { return []any{&t.name, &t.columns} }

// meteredTables asks the schema, so that no later table can be forgotten. The
// table edits holds only the names of fields, and counting it would refuse a
// deletion in a full store. The search index is ours, not the owner's.
func (tx *Tx) meteredTables() ([]meteredTable, error) {
	return all[meteredTable](tx, `SELECT t.name, group_concat('"' || c.name || '"') FILTER (WHERE c.type IN ('TEXT', 'BLOB')) AS texts
		FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.rootpage > 0 AND t.name NOT IN ('edits', 'search_index')
		GROUP BY t.name HAVING max(c.name = 'owner_id') AND texts IS NOT NULL`)
}

// size returns an expression for the bytes of one of the table's rows.
func (t meteredTable) size(row string) string {
	sum := fmt.Sprint(rowOverhead)
	for column := range strings.SplitSeq(t.columns, ",") {
		sum += fmt.Sprintf(" + coalesce(octet_length(%s.%s), 0)", row, column)
	}
	return sum
}

// installMeters makes the triggers that keep usage. They live on this
// connection alone, which spares a local import their cost.
func (tx *Tx) installMeters() error {
	tables, err := tx.meteredTables()
	if err != nil {
		return err
	}
	var script strings.Builder
	for _, t := range tables {
		fmt.Fprintf(&script, `
			CREATE TEMP TRIGGER meter_%[1]s_insert AFTER INSERT ON main.%[1]s
			BEGIN UPDATE usage SET bytes = bytes + (%[3]s) WHERE owner_id = new.owner_id; END;
			CREATE TEMP TRIGGER meter_%[1]s_update AFTER UPDATE OF %[2]s ON main.%[1]s
			BEGIN UPDATE usage SET bytes = bytes + (%[3]s) - (%[4]s) WHERE owner_id = new.owner_id; END;
			CREATE TEMP TRIGGER meter_%[1]s_delete AFTER DELETE ON main.%[1]s
			BEGIN UPDATE usage SET bytes = bytes - (%[4]s) WHERE owner_id = old.owner_id; END;`,
			t.name, t.columns, t.size("new"), t.size("old"))
	}
	_, err = tx.conn.ExecContext(tx.ctx, script.String())
	return err
}

// recountUsage counts every metered owner's bytes afresh. It follows a migration, which no meter sees.
func (tx *Tx) recountUsage() error {
	metered, err := tx.count(`SELECT EXISTS (SELECT 1 FROM usage)`)
	if err != nil || metered == 0 {
		return err
	}
	tables, err := tx.meteredTables()
	if err != nil {
		return err
	}
	var script strings.Builder
	script.WriteString(`UPDATE usage SET bytes = 0;`)
	for _, t := range tables {
		fmt.Fprintf(&script, `UPDATE usage SET bytes = bytes + counted
			FROM (SELECT owner_id AS owner, sum(%s) AS counted FROM %s t GROUP BY 1) WHERE owner_id = owner;`, t.size("t"), t.name)
	}
	_, err = tx.conn.ExecContext(tx.ctx, script.String())
	return err
}
