package format

import (
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

func readCSV(b *builder, src string) error {
	line := 1
	var sep byte
	// Excel's own way to name the separator.
	if first, rest, _ := strings.Cut(src, "\n"); len(first) == len("sep=;") && strings.EqualFold(first[:4], "sep=") {
		sep, src, line = first[4], rest, 2
	} else if b.opt.Format == CSV {
		sep = chooseSeparator(src, ',')
	} else {
		sep = chooseSeparator(src, '\t')
	}
	rows, err := splitRows(src, sep, line)
	if err != nil {
		return err
	}
	for _, r := range rows {
		for i, c := range r.cells {
			r.cells[i] = unguard(c)
		}
	}
	if sep == '\t' {
		rows = joinDefinitions(rows)
	}
	return b.addSheet(&sheet{rows: rows, separator: sep}, "")
}

// joinDefinitions mends "term, tab, definition" as Quizlet writes it, which
// does not quote a definition that goes on in a list.
func joinDefinitions(rows []row) []row {
	if slices.ContainsFunc(rows, func(r row) bool { return len(r.cells) > 2 || len(r.cells) == 2 && listMarker().MatchString(r.cells[0]) }) {
		return rows
	}
	joined := rows[:0]
	for i := 0; i < len(rows); i++ {
		r := rows[i]
		back := r.cells[1:]
		for len(back) > 0 && i+1 < len(rows) && len(rows[i+1].cells) == 1 && listMarker().MatchString(rows[i+1].cells[0]) {
			i++
			back = append(back, rows[i].cells[0])
		}
		if len(back) > 1 {
			r.cells = []string{r.cells[0], strings.Join(back, "\n")}
		}
		joined = append(joined, r)
	}
	return joined
}

// chooseSeparator picks the separator that yields a known header, or else the
// most rows of one width.
func chooseSeparator(src string, usual byte) byte {
	if len(src) > 4*HeadSize {
		src = src[:4*HeadSize]
	}
	best, bestScore := usual, 0
	for _, sep := range []byte{usual, '\t', ';', ',', '|'} {
		rows, _ := splitRows(src, sep, 1) // the rows before any error are enough
		widths, score, header, prose := map[int]int{}, 0, 0, 0
		for i, r := range rows {
			if len(r.cells) < 2 {
				continue
			}
			widths[len(r.cells)]++
			score = max(score, widths[len(r.cells)])
			if i < headerSearch {
				header = max(header, knownHeadings(r.cells))
			}
			if sep != '\t' && strings.HasPrefix(r.cells[1], " ") {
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

// splitRows splits delimited text into rows, skipping blank lines.
//
// encoding/csv will not do: it either refuses a typed cell such as
// `"Fizz" or "Buzz"` or, with LazyQuotes, silently swallows the rows after it.
func splitRows(src string, sep byte, line int) ([]row, error) {
	var rows []row
	stops, total := string([]byte{sep, '\n'}), 0
	for src != "" {
		r := row{line: line}
		if n := len(rows); n > 0 {
			r.cells = make([]string, 0, min(len(rows[n-1].cells), 32))
		}
		for more := true; more; {
			cell, rest, ok := cutCell(src, stops)
			if !ok {
				return rows, fault.New(fault.Invalid, "The quotation mark that opens a cell on line %d is never closed.", line).
					Then(`Close it, and write each quotation mark inside the cell twice ("").`)
			}
			if total++; total > maxCells {
				return nil, errTooManyCells()
			}
			if r.cells = append(r.cells, cell); len(r.cells) > maxColumns {
				return nil, errPastLimit(text.Number(maxColumns) + " columns")
			}
			line += strings.Count(cell, "\n")
			more = rest != "" && rest[0] == sep
			src = rest[min(1, len(rest)):]
		}
		line++
		if r.filled() > 0 {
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
