package ui

import (
	"bufio"
	"slices"
	"strings"

	"github.com/coach/coach/prep/text"
)

// Column describes one column of a [Table].
type Column struct {
	Title string
	Right bool // align right, for numbers
	Style Style
}

// Table collects rows. On a terminal they are aligned under a header and
// shortened to fit; in a pipe they are whole, tab-separated and bare.
type Table struct {
	streams *Streams
	columns []Column
	rows    [][]string
}

// Table starts a table with the given columns.
func (s *Streams) Table(columns ...Column) *Table { return &Table{streams: s, columns: columns} }

// Row adds a row, one cell a column. Cells may hold users' text.
func (t *Table) Row(cells ...string) {
	for i, cell := range cells {
		cells[i] = text.Line(cell)
	}
	t.rows = append(t.rows, cells)
}

// Flush prints the table, or nothing if it has no rows.
func (t *Table) Flush() error {
	w := bufio.NewWriter(t.streams.Out)
	if t.streams.OutTerminal && len(t.rows) > 0 {
		t.align()
	}
	separator := "\t"
	if t.streams.OutTerminal {
		separator = gutter
	}
	for _, row := range t.rows {
		_, _ = w.WriteString(strings.TrimRight(strings.Join(row, separator), " ") + "\n") // Flush reports it
	}
	return w.Flush()
}

const gutter = "  "

func (t *Table) align() {
	header := make([]string, len(t.columns))
	for i, column := range t.columns {
		header[i] = column.Title
	}
	t.rows = slices.Insert(t.rows, 0, header)

	widths := t.widths()
	for r, row := range t.rows {
		for i, column := range t.columns {
			cell := Truncate(row[i], widths[i])
			fill := strings.Repeat(" ", widths[i]-Cells(cell))
			if r == 0 {
				column.Style = Dim
			}
			cell = t.streams.Paint(column.Style, cell)
			if column.Right {
				row[i] = fill + cell
			} else {
				row[i] = cell + fill
			}
		}
	}
}

// widths gives each column what it needs, then takes from the widest until the row fits.
func (t *Table) widths() []int {
	const narrowest = 10
	room := t.streams.Width()
	widths := make([]int, len(t.columns))
	for _, row := range t.rows {
		for i, cell := range row {
			widths[i] = min(room, max(widths[i], Cells(cell)))
		}
	}
	total := len(gutter) * (len(widths) - 1)
	for _, width := range widths {
		total += width
	}
	for ; total > room && slices.Max(widths) > narrowest; total-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	return widths
}
