package history

import "github.com/coach/coach/store"

// IDs says what becomes of the ids that a file gives its rows.
type IDs int

// The choices.
const (
	NewIDs     IDs = iota // the file has none
	KeepIDs               // keep those that this database has never given out
	RestoreIDs            // keep those that are free, so that a restore after a wipe gives each row its id back
)

// A Numbering gives ids to a file's rows, taken in the order of their own. A row
// keeps its id unless that clashes, and the rows stay in order either way.
type Numbering struct {
	last int64
	keep bool
}

// For returns the numbering for rows that are to be added to a table.
func (ids IDs) For(tx *store.Tx, table store.Table) (*Numbering, error) {
	highest, err := tx.HighestID(table)
	if ids == RestoreIDs {
		return &Numbering{last: highest.InUse, keep: true}, err
	}
	return &Numbering{last: highest.Given, keep: ids == KeepIDs}, err
}

// Next returns the id for the next row, whose id in the file is given.
func (n *Numbering) Next(inFile int64) int64 {
	const largest = 1 << 40 // one id near the top would use up all the rest
	n.last++
	if n.keep && inFile > n.last && inFile < largest {
		n.last = inFile
	}
	return n.last
}
