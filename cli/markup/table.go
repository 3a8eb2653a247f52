package markup

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	extast "github.com/yuin/goldmark/v2/extension/ast"

	"github.com/coach/coach/cli/ui"
)

// table aligns its columns if they fit, and else gives each cell a line, after its heading.
func (d document) table(table *extast.Table, width int) (lines []string) {
	const gap = 2
	rows := d.rows(table)
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], ui.Cells(string(cell.text)))
		}
	}
	total := -gap
	for _, cells := range widths {
		total += cells + gap
	}
	if total > width {
		return d.records(rows, width)
	}

	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(cell.paint(d.streams, 0, len(cell.text)))
			line.WriteString(strings.Repeat(" ", widths[i]-ui.Cells(string(cell.text))+gap))
		}
		lines = append(lines, strings.TrimRight(line.String(), " "))
	}
	return lines
}

// rows returns a table's cells, the headings first. The parser makes all rows one length.
func (d document) rows(parent ast.Node) (rows [][]*passage) {
	for node := range parent.Children() {
		if node.Kind() == extast.KindTableBody {
			rows = append(rows, d.rows(node)...)
			continue
		}
		style := ui.Plain
		if node.Kind() == extast.KindTableHeader {
			style = ui.Bold
		}
		var row []*passage
		for cell := range node.Children() {
			row = append(row, d.prose(cell, style))
		}
		rows = append(rows, row)
	}
	return rows
}

func (d document) records(rows [][]*passage, width int) (lines []string) {
	headings := rows[0]
	if len(rows) == 1 {
		for _, heading := range headings {
			lines = append(lines, heading.wrap(d.streams, width)...)
		}
	}
	for _, row := range rows[1:] {
		if lines != nil {
			lines = append(lines, "")
		}
		for i, cell := range row {
			var labelled passage
			if len(headings[i].text) > 0 {
				labelled.add(ui.Bold, ui.Truncate(string(headings[i].text), 2*width)+": ")
			}
			labelled.text = append(labelled.text, cell.text...)
			labelled.styles = append(labelled.styles, cell.styles...)
			lines = append(lines, labelled.wrap(d.streams, width)...)
		}
	}
	return lines
}
