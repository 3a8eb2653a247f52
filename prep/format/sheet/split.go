package sheet

import (
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
)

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
		score = 4*score - min(prose, score)
		if sep == '\t' && score > 0 {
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
			total++
			if total > format.MaxCells {
				return nil, format.ErrTooManyCells()
			}
			r.Cells = append(r.Cells, cell)
			if len(r.Cells) > format.MaxColumns {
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
			rest = strings.TrimLeft(body[end+1:], padding)
			if rest == "" || strings.IndexByte(stops, rest[0]) >= 0 {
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
		i += n
		if !strings.HasPrefix(s[i+1:], `"`) {
			return i
		}
	}
}
