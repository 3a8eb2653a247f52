package prep

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/coach/coach/prep/fault"
)

// Cursor is the place where a page begins. The zero value is the start.
type Cursor struct {
	Row   int // how many rows of the list came before
	Total int // how many the list had then

	// A text that is too long for a page goes on over several. These count what
	// was given of the texts of the next row, and of those outside the list.
	RowText, HeadText int

	Section int // which list, in a result that runs through several
}

func (c *Cursor) numbers() []*int {
	return []*int{&c.Row, &c.Total, &c.RowText, &c.HeadText, &c.Section}
}

// String writes the cursor as callers see it. It starts with a letter, so that
// no client takes it for a number.
func (c Cursor) String() string {
	var written strings.Builder
	for _, n := range c.numbers() {
		fmt.Fprintf(&written, "p%d", *n)
	}
	return written.String()
}

// ParseCursor reads what [Cursor.String] wrote. No cursor is the start.
func ParseCursor(written string) (Cursor, error) {
	var c Cursor
	if written == "" {
		return c, nil
	}
	// What is missing, negative or no number is read as 0, and so does not write back the same.
	fields, numbers := strings.Split(written, "p")[1:], c.numbers()
	for i := range min(len(fields), len(numbers)) {
		n, _ := strconv.Atoi(fields[i])
		*numbers[i] = max(0, n)
	}
	if c.String() != written {
		return Cursor{}, fault.New(fault.Invalid, "The cursor is not one that this list gave out.").
			Then("Pass next_cursor unchanged, or leave it out to start again.")
	}
	return c, nil
}
