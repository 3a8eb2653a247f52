package sheet

import (
	"slices"
	"strconv"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
)

const (
	headerSearch  = 20 // rows that may come before the header
	guessedHeader = string(format.GuessedTheHeader)
)

// findHeader takes the header, and any title above it, off the rows.
func (s *sheet) findHeader(want format.Columns) error {
	var at int
	switch want.Header {
	case "none":
		return nil
	case "":
		at = s.guessHeader(want)
	default:
		line, _ := strconv.Atoi(want.Header)
		at = slices.IndexFunc(s.rows, func(r Row) bool { return r.Line == line })
		if at < 0 && !s.oneOfMany {
			return fault.New(fault.Invalid, "The sheet has no header on row %q.", want.Header).
				Suggest(format.ChooseHeader)
		}
	}
	titles := at
	if at < 0 {
		titles = s.countTitles()
	} else {
		s.header = s.rows[at].Cells
	}
	for _, r := range s.rows[:titles] {
		s.leaveOut(r, "a title above the table")
	}
	s.rows = s.rows[max(titles, at+1):]
	return nil
}

// guessHeader returns the index of the header row, or -1.
func (s *sheet) guessHeader(want format.Columns) int {
	top, width := s.rows[:min(len(s.rows), headerSearch)], s.usualWidth()
	best, bestKnown, wide := -1, 0, 0
	for i, r := range top {
		if slices.ContainsFunc(r.Cells, func(c string) bool { return c == "mastery_level" || c == "next_review_date" }) {
			return i // our own table, most of whose headings are no usual words
		}
		known, filled := knownHeadings(r.Cells), r.Filled()
		if want.Name != "" && !format.IsFigure(want.Name) && slices.ContainsFunc(r.Cells, func(c string) bool { return strings.EqualFold(strings.TrimSpace(c), want.Name) }) {
			return i
		}
		// One known word is weak evidence: it must head the first row of full width.
		weak := known == 1 && wide == 0 && filled >= width && s.headsOnOneWord(i)
		if known > bestKnown && (weak || known >= 2 && (wide == 0 || wide <= 4 && known*2 > filled)) {
			best, bestKnown = i, known
		}
		if filled >= max(width, 2) {
			wide++
			if best >= 0 && bestKnown >= 2 {
				break
			}
		}
	}
	if best >= 0 {
		if bestKnown == 1 && !HasNameHeading(top[best]) {
			s.leaveOut(top[best], guessedHeader)
		}
		return best
	}

	// Unknown words are a header too when they sit on columns of numbers or links.
	first := s.countTitles()
	if len(s.rows) < first+3 {
		return -1
	}
	r, odd := s.rows[first], false
	for _, c := range tally(nil, s.rows[first+1:]) {
		cell := r.Cell(c.index)
		if cell != "" && !couldBeHeading(cell) || r.Links[c.index] != "" {
			return -1
		}
		odd = odd || cell != "" && c.filled > 1 && c.numbers+c.links+c.marks == c.filled
	}
	if !odd {
		return -1
	}
	s.leaveOut(r, guessedHeader)
	return first
}

// HasNameHeading reports whether a cell of the row is a usual heading for names.
func HasNameHeading(r Row) bool {
	return slices.ContainsFunc(r.Cells, func(c string) bool { return RoleOf(c) == RoleName })
}

func couldBeHeading(s string) bool {
	if strings.HasSuffix(s, "?") && strings.Count(s, " ") > 1 {
		return false // a question, where "Done?" is a heading
	}
	return len(s) <= 40 && strings.Count(s, " ") < 4 && (!format.IsFigure(s) || RoleOf(s) != RoleUnknown) && (!isMark(s) || RoleOf(s) != RoleUnknown) &&
		!strings.Contains(s, "://") && format.AsWebURL(s) == ""
}

// headsOnOneWord reports whether row i is a header though only one of its words is known.
// A card about "Index" or "Module" must not be.
func (s *sheet) headsOnOneWord(i int) bool {
	r := s.rows[i]
	if r.Filled() == 1 {
		kind := RoleOf(r.String())
		return kind == RoleName && i < 3 || kind == roleTopic && i == 0
	}
	for c := range r.Cells {
		if cell := r.Cell(c); cell != "" && !couldBeHeading(cell) {
			return false
		}
	}
	return !s.recurs(i)
}

// recurs reports whether the next row repeats a cell of row i, as data does.
func (s *sheet) recurs(i int) bool {
	if i+1 >= len(s.rows) {
		return false
	}
	for c := range s.rows[i].Cells {
		if v := s.rows[i].Cell(c); v != "" && v == s.rows[i+1].Cell(c) {
			return true
		}
	}
	return false
}

// usualWidth is the median number of filled cells in a row.
func (s *sheet) usualWidth() int {
	widths := []int{}
	for _, r := range s.rows[:min(len(s.rows), 200)] {
		widths = append(widths, r.Filled())
	}
	if len(widths) == 0 {
		return 0
	}
	slices.Sort(widths)
	return widths[len(widths)/2]
}

// countTitles counts the one-cell rows on top of a sheet that has no others.
func (s *sheet) countTitles() int {
	n := slices.IndexFunc(s.rows, func(r Row) bool { return !isLone(r) })
	if n <= 0 || n > 4 || len(s.rows)-n < max(3, n+1) || slices.ContainsFunc(s.rows[n:], isLone) {
		return 0
	}
	return n
}

// startsWith reports whether the header opens with the columns of one that coach writes.
func (s *sheet) startsWith(header string) bool {
	return strings.HasPrefix(strings.ToLower(Row{Cells: s.header}.String()), strings.ReplaceAll(header, ",", " "))
}
