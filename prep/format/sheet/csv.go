package sheet

import (
	"slices"
	"strings"

	"github.com/coach/coach/prep/format"
)

// ReadCSV reads delimited text. The usual separator holds unless the text clearly has another.
func ReadCSV(b *format.Builder, src string, usual byte) error {
	line := 1
	var sep byte
	// Excel's own way to name the separator.
	if first, rest, _ := strings.Cut(src, "\n"); len(first) == len("sep=;") && strings.EqualFold(first[:4], "sep=") {
		sep, src, line = first[4], rest, 2
	} else {
		sep = ChooseSeparator(src, usual)
	}
	rows, err := SplitRows(src, sep, line)
	if err != nil {
		return err
	}
	for _, r := range rows {
		for i, c := range r.Cells {
			r.Cells[i] = unguard(c)
		}
	}
	if sep == '\t' {
		rows = joinDefinitions(rows)
	}
	return addSheet(b, &sheet{rows: rows, separator: sep}, "")
}

// joinDefinitions mends "term, tab, definition" as Quizlet writes it, which
// does not quote a definition that goes on in a list.
func joinDefinitions(rows []Row) []Row {
	if slices.ContainsFunc(rows, func(r Row) bool {
		return len(r.Cells) > 2 || len(r.Cells) == 2 && format.ListMarker().MatchString(r.Cells[0])
	}) {
		return rows
	}
	joined := rows[:0]
	for i := 0; i < len(rows); i++ {
		r := rows[i]
		back := r.Cells[1:]
		for len(back) > 0 && i+1 < len(rows) && len(rows[i+1].Cells) == 1 && format.ListMarker().MatchString(rows[i+1].Cells[0]) {
			i++
			back = append(back, rows[i].Cells[0])
		}
		if len(back) > 1 {
			r.Cells = []string{r.Cells[0], strings.Join(back, "\n")}
		}
		joined = append(joined, r)
	}
	return joined
}

// startsLikeFormula looks past apostrophes, so that guard and unguard undo each
// other for text that has its own.
func startsLikeFormula(s string) bool {
	for _, r := range strings.TrimLeft(s, "' \n") {
		return strings.ContainsRune("=+-@\t\r＝＋－＠", r)
	}
	return false
}

// guard keeps a cell text in a spreadsheet.
func guard(s string) string {
	if startsLikeFormula(s) {
		return "'" + s
	}
	return s
}

func unguard(s string) string {
	if rest, ok := strings.CutPrefix(s, "'"); ok && startsLikeFormula(rest) {
		return rest
	}
	return s
}

// StartsWithHeader reports whether the first line names two or more known columns.
func StartsWithHeader(src string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(src), "\n")
	rows, _ := SplitRows(first, ChooseSeparator(first, ','), 1)
	return len(rows) == 1 && knownHeadings(rows[0].Cells) >= 2
}

// LooksLikeCSV tells a sheet from lines of prose that happen to have commas.
func LooksLikeCSV(src string, truncated bool) bool {
	sep := ChooseSeparator(src, ',')
	rows, _ := SplitRows(src, sep, 1)
	if truncated && len(rows) > 1 {
		rows = rows[:len(rows)-1]
	}
	if len(rows) == 0 || sep == '\t' || format.ListMarker().MatchString(src) {
		return StartsWithHeader(src)
	}
	if slices.ContainsFunc(rows[:min(len(rows), 5)], func(r Row) bool { return knownHeadings(r.Cells) >= 2 }) {
		return true
	}
	split := 0
	for _, r := range rows {
		if len(r.Cells) > 1 && (!strings.HasPrefix(r.Cells[1], " ") || format.IsWebURL(strings.TrimSpace(r.Cells[1]))) {
			split++
		}
	}
	return split*3 > len(rows)*2
}
