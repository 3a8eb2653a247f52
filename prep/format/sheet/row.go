package sheet

import (
	"strings"

	"github.com/coach/coach/prep/format"
)

// A Row is one line of a sheet.
type Row struct {
	Line  int
	Cells []string
	Links map[int]string // addresses behind the cells' text, by column

	group string // the topic that a JSON file puts it under
}

// Cell returns the text in a column, counted from 0.
func (r Row) Cell(i int) string {
	if i >= len(r.Cells) {
		return ""
	}
	return strings.TrimSpace(r.Cells[i])
}

// in returns the cell in a column, which may be nil.
func (r Row) in(c *column) string {
	if c == nil {
		return ""
	}
	return r.Cell(c.index)
}

// Filled counts the cells that are not blank.
func (r Row) Filled() int {
	n := 0
	for i := range r.Cells {
		if r.Cell(i) != "" {
			n++
		}
	}
	return n
}

func (r Row) String() string { return format.JoinFilled(" ", r.Cells...) }

// isLone reports whether the row has one cell and no link, as a title or a section's heading has.
func isLone(r Row) bool { return r.Filled() == 1 && len(r.Links) == 0 }
