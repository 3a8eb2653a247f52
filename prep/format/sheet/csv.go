package sheet

import (
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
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

// ChooseSeparator picks the separator that yields a known header, or else the
// most rows of one width.
func ChooseSeparator(src string, usual byte) byte {
	src = src[:min(len(src), 4*format.HeadSize)]
	best, bestScore := usual, 0
	for _, sep := range []byte{usual, '\t', ';', ',', '|'} {
		rows, _ := SplitRows(src, sep, 1) // the rows before any error are enough
		widths, score, header, prose := map[int]int{}, 0, 0, 0
		for i, r := range rows {
			if len(r.Cells) < 2 {
				continue
			}
			widths[len(r.Cells)]++
			score = max(score, widths[len(r.Cells)])
			if i < headerSearch {
				header = max(header, knownHeadings(r.Cells))
			}
			if sep != '\t' && strings.HasPrefix(r.Cells[1], " ") {
				prose++
			}
		}
		if sep != usual && header < 2 && score*2 <= len(rows) {
			continue
		}
		// Spreadsheets put no space after a separator; sentences do.
		if score = 4*score - min(prose, score); sep == '\t' && score > 0 {
			score++
		}
		if header >= 2 {
			score += header * len(src)
		}
		if score > bestScore {
			best, bestScore = sep, score
		}
	}
	return best
}

// SplitRows splits delimited text into rows, skipping blank lines.
//
// encoding/csv will not do: it either refuses a typed cell such as
// `"Fizz" or "Buzz"` or, with LazyQuotes, silently swallows the rows after it.
func SplitRows(src string, sep byte, line int) ([]Row, error) {
	var rows []Row
	stops, total := string([]byte{sep, '\n'}), 0
	for src != "" {
		r := Row{Line: line}
		if n := len(rows); n > 0 {
			r.Cells = make([]string, 0, min(len(rows[n-1].Cells), 32))
		}
		for more := true; more; {
			cell, rest, ok := cutCell(src, stops)
			if !ok {
				return rows, fault.New(fault.Invalid, "The quotation mark that opens a cell on line %d is never closed.", line).
					Then(`Close it, and write each quotation mark inside the cell twice ("").`)
			}
			if total++; total > format.MaxCells {
				return nil, format.ErrTooManyCells()
			}
			if r.Cells = append(r.Cells, cell); len(r.Cells) > format.MaxColumns {
				return nil, format.ErrPastLimit(text.Number(format.MaxColumns) + " columns")
			}
			line += strings.Count(cell, "\n")
			more = rest != "" && rest[0] == sep
			src = rest[min(1, len(rest)):]
		}
		line++
		if r.Filled() > 0 {
			rows = append(rows, r)
		}
	}
	return rows, nil
}

// cutCell returns the first cell of src, and the rest from its separator on.
func cutCell(src, stops string) (cell, rest string, ok bool) {
	padding := " \u00a0\r"
	if stops[0] == ' ' {
		padding = "\r"
	}
	if body, quoted := strings.CutPrefix(strings.TrimLeft(src, padding), `"`); quoted {
		end := closingQuote(body)
		if end >= 0 {
			if rest = strings.TrimLeft(body[end+1:], padding); rest == "" || strings.IndexByte(stops, rest[0]) >= 0 {
				return strings.ReplaceAll(body[:end], `""`, `"`), rest, true
			}
		}
		if end < 0 || strings.Contains(body[:end], "\n") {
			return "", "", false
		}
	}
	if i := strings.IndexAny(src, stops); i >= 0 {
		return src[:i], src[i:], true
	}
	return src, "", true
}

// closingQuote returns the index of the first quotation mark that is not doubled, or -1.
func closingQuote(s string) int {
	for i := 0; ; i += 2 {
		n := strings.IndexByte(s[i:], '"')
		if n < 0 {
			return -1
		}
		if i += n; !strings.HasPrefix(s[i+1:], `"`) {
			return i
		}
	}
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
