package store

// Table names a table whose rows are exported and merged.
type Table string

// The tables.
const (
	Owners      Table = "owners" // a row holds a person's settings
	Studies     Table = "studies"
	Topics      Table = "topics"
	Subtopics   Table = "subtopics"
	Goals       Table = "goals"
	Interviews  Table = "interviews"
	Attempts    Table = "attempts"
	Adjustments Table = "adjustments"
)

// HighestID is the highest id of a table, whoever owns the row.
type HighestID struct {
	InUse int64
	Given int64 // counting rows since wiped
}

// HighestID returns the highest id of a table.
func (tx *Tx) HighestID(table Table) (highest HighestID, err error) {
	err = tx.get([]any{&highest.InUse, &highest.Given},
		`SELECT coalesce(max(id), 0), coalesce((SELECT seq FROM sqlite_sequence WHERE name = ?), 0) FROM `+string(table), table)
	highest.Given = max(highest.Given, highest.InUse) // not every table keeps a sequence
	return highest, err
}
