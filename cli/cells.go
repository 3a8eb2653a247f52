package cli

import (
	"fmt"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
)

var idColumn = ui.Column{Title: "ID", Right: true, Style: ui.Dim}

// dueCell is a date in a pipe, and on a terminal how far off it is.
func (a *app) dueCell(due sm2.Day, daysAway int) string {
	if !a.OutTerminal {
		return due.String()
	}
	return text.InDays(daysAway)
}

// recallCell is a fraction in a pipe, and a percentage on a terminal.
func (a *app) recallCell(recall *float64) string {
	switch {
	case recall == nil:
		return ""
	case a.OutTerminal:
		return fmt.Sprintf("%.0f%%", 100**recall)
	}
	return fmt.Sprint(*recall)
}

func optionalCell(n *int) string {
	if n == nil {
		return ""
	}
	return itoa(*n)
}

// paragraph prints users' text, if there is any, wrapped and indented.
func (a *app) paragraph(indent int, style ui.Style, s string) {
	if s == "" {
		return
	}
	for _, line := range ui.Wrap(text.Safe(s), a.Width()-indent) {
		fmt.Fprintf(a.Out, "%*s%s\n", indent, "", a.Paint(style, line))
	}
}
