//go:build linux

package faults

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// open reads the file itself, and takes coach's word for nothing.
func (h *home) open() *sql.DB {
	h.Helper()
	db, err := sql.Open("sqlite", h.db+"?_busy_timeout=10000")
	h.must(err)
	return db
}

// column returns the one column of a query.
func (h *home) column(query string, args ...any) (values []string) {
	h.Helper()
	db := h.open()
	defer db.Close()
	rows, err := db.Query(query, args...)
	h.must(err)
	defer rows.Close()
	for rows.Next() {
		var value string
		h.must(rows.Scan(&value))
		values = append(values, value)
	}
	h.must(rows.Err())
	return values
}

// sizes says how many rows each table has.
func (h *home) sizes() string {
	h.Helper()
	var selects []string
	for _, table := range h.column(`SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name`) {
		selects = append(selects, fmt.Sprintf(`SELECT '%s ' || count(*) FROM %[1]s`, table))
	}
	if selects == nil {
		return "no tables"
	}
	return strings.Join(h.column(strings.Join(selects, " UNION ALL ")), ", ")
}

// contradictions finds damage, and each way in which a write could be half done.
const contradictions = `
	SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok'
	UNION ALL SELECT 'a dangling row in ' || "table" FROM pragma_foreign_key_check
	UNION ALL SELECT 'no state for subtopic ' || id FROM subtopics WHERE id NOT IN (SELECT subtopic_id FROM subtopic_state)
	UNION ALL SELECT 'totals differ from the attempts of subtopic ' || subtopic_id FROM subtopic_state st
		WHERE (attempts, score_sum) <> (SELECT count(*), total(score) FROM attempts WHERE subtopic_id = st.subtopic_id AND NOT void)
	UNION ALL SELECT 'the schedule missed the last attempt of subtopic ' || subtopic_id FROM subtopic_state st
		WHERE (last_score, last_day) <> (SELECT score, day FROM attempts WHERE subtopic_id = st.subtopic_id AND NOT void ORDER BY at DESC, id DESC LIMIT 1)
	UNION ALL SELECT 'a wrong count for day ' || due_day FROM (
		SELECT study_id, is_new, due_day, n FROM due_counts UNION ALL SELECT study_id, is_new, due_day, -1 FROM subtopic_state WHERE live)
		GROUP BY study_id, is_new, due_day HAVING sum(n) <> 0`

// checkSound has coach open the database, so that any recovery is its own, and then checks the file.
func (h *home) checkSound() {
	h.Helper()
	h.run("prep", "due")
	if found := h.column(contradictions); found != nil {
		h.Fatalf("the database is not sound: %q", found)
	}
}

// checkLogged requires one attempt for each of the notes.
func (h *home) checkLogged(notes ...string) {
	h.Helper()
	stored := h.column(`SELECT notes FROM attempts WHERE NOT void GROUP BY notes HAVING count(*) = 1 ORDER BY notes`)
	for _, want := range notes {
		if _, found := slices.BinarySearch(stored, want); !found {
			h.Fatalf("the acknowledged attempt %.40q is not stored exactly once", want)
		}
	}
}

// sheet writes a spreadsheet to import.
func (h *home) sheet(rows int) string {
	h.Helper()
	content := []byte("Topic,Problem,Notes\n")
	for i := range rows {
		content = fmt.Appendf(content, "Topic %d,Problem %d,%s\n", i/50, i, strings.Repeat("Think aloud. ", 80))
	}
	path := filepath.Join(h.dir, "sheet.csv")
	h.must(os.WriteFile(path, content, 0o644))
	return path
}
