package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
)

// maxHeading bounds a heading, which every description below it may repeat.
const maxHeading = 100

// A column is a heading and a tally of the cells below it.
type column struct {
	index   int
	heading string
	role    Role
	example string

	filled, distinct int  // cells
	size, words      int  // of all cells together
	addresses        int  // cells that are an address, or have one behind them
	reach            int  // the number of rows down to its last cell
	serial           bool // counts 1, 2, 3
	runs             int  // stretches of one value
	last             string

	// Cells that could be no name.
	numbers, links int
	marks, levels  int // values such as Done, and those of them that are Easy, Medium or Hard
	slugs          int // such as two-sum; these could be, for want of better
}

// mostly reports whether n is at least four fifths of the filled cells.
func (c *column) mostly(n int) bool { return c.filled > 0 && n*5 >= c.filled*4 }

// wordy reports whether the cells could be names.
func (c *column) wordy() bool { return c.filled > 0 && !c.mostly(c.numbers+c.links+c.marks) }

// groupsRows reports whether the rows are sorted into a few groups by this column.
func (c *column) groupsRows() bool {
	return c.wordy() && c.size < 40*c.filled && c.distinct > 2 && c.runs*2 <= c.distinct*3 && c.runs*3 <= c.filled
}

func (c *column) label() string {
	if c.heading != "" {
		return fmt.Sprintf("%d %q", c.index+1, text.Cut(c.heading, 40))
	}
	return fmt.Sprintf("%d (%q, …)", c.index+1, text.Cut(c.example, 30))
}

func isMark(s string) bool {
	return len(s) < 12 && slices.Contains([]string{
		"easy", "medium", "med", "hard", "yes", "no", "y", "n", "x", "true", "false", "done", "todo", "solved", "n/a",
	}, strings.ToLower(s))
}

// tallied is how many rows are enough to tell what a column holds.
const tallied = 2000

// tally describes each column from a sample of the rows.
func tally(header []string, rows []Row) []*column {
	width := len(header)
	for _, r := range rows {
		width = max(width, len(r.Cells))
	}
	columns := make([]*column, width)
	for i := range columns {
		columns[i] = &column{index: i, serial: true}
		if i < len(header) {
			columns[i].heading = strings.TrimRight(text.Tidy(text.Cut(header[i], maxHeading)), ": ")
			columns[i].role = RoleOf(header[i])
		}
	}
	markOptions(columns)
	type value struct {
		column int
		text   string
	}
	seen := map[value]bool{}
	for at, r := range rows {
		for i := range r.Cells {
			c, cell := columns[i], r.Cell(i)
			if cell == "" && r.Links[i] == "" {
				continue
			}
			c.reach = at + 1
			if at >= tallied && c.filled > 0 {
				continue
			}
			c.count(cell, r.Links[i])
			if !seen[value{i, cell}] {
				seen[value{i, cell}] = true
				c.distinct++
			}
		}
	}
	return columns
}

// count adds a cell, and the link behind it, to the tally.
func (c *column) count(cell, link string) {
	c.filled++
	c.size += len(cell)
	c.words += strings.Count(cell, " ") + 1
	c.example = cmp.Or(c.example, text.Cut(cell, maxHeading))
	if cell != c.last {
		c.runs, c.last = c.runs+1, cell
	}
	first, _ := wholeNumber(c.example)
	n, whole := wholeNumber(cell)
	c.serial = c.serial && whole && n == first+c.filled-1

	if link != "" || format.AsWebURL(cell) != "" {
		c.addresses++
	}
	switch {
	case format.AsWebURL(cell) != "", link != "" && format.FillerLink().MatchString(beforeAside(cell)):
		c.links++
	case format.IsFigure(cell):
		c.numbers++
	case isLevel(cell):
		c.marks++
		c.levels++
	case isMark(cell):
		c.marks++
	case slug().MatchString(cell):
		c.slugs++
	}
}

// wholeNumber reads a row's number as people type it, or as a script saves it: 7, 7. or 7.0.
func wholeNumber(cell string) (int, bool) {
	digits, fraction, _ := strings.Cut(strings.Replace(cell, ",", ".", 1), ".")
	n, err := strconv.Atoi(digits)
	return n, err == nil && strings.Trim(fraction, "0") == ""
}

// slug matches the last part of a problem's address, or the name of its file.
var slug = format.Pattern(`^(/?problems/)?[a-z0-9]+(-[a-z0-9]+)*(/|\.md)?$`)

func isLevel(s string) bool {
	if len(s) > 20 {
		return false
	}
	word := strings.ToLower(strings.TrimFunc(s, func(r rune) bool { return !unicode.IsLetter(r) }))
	return word == "easy" || word == "medium" || word == "hard"
}

// beforeAside cuts "Link (Premium)" down to "Link".
func beforeAside(s string) string {
	s, _, _ = strings.Cut(s, " (")
	return s
}

func labels(cols []*column) string {
	var names []string
	for _, c := range cols[:min(len(cols), 20)] {
		names = append(names, c.label())
	}
	return strings.Join(names, ", ")
}

// markOptions finds the columns A, B, C and so on of a multiple-choice question. An A alone is the answer to a Q.
func markOptions(columns []*column) {
	first := slices.IndexFunc(columns, func(c *column) bool { return strings.EqualFold(c.heading, "a") })
	count := 0
	for first >= 0 && first+count < len(columns) && strings.EqualFold(columns[first+count].heading, string(rune('a'+count))) {
		count++
	}
	if first < 1 || count < 3 {
		return
	}
	for _, c := range columns[first : first+count] {
		c.role = roleOptions
	}
}
