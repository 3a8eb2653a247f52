package prep

import (
	"fmt"
	"math"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// MaxResult is the most bytes that a capped result takes as JSON.
const MaxResult = 32000

const (
	room        = MaxResult - 1000 // for items; the rest is for totals and cursors
	cappedLimit = 50               // a tool's page, unless it asks for another size
	mostThatFit = 400
)

// Everything is a limit that leaves nothing out.
const Everything = math.MaxInt32

// Page asks for part of a list.
type Page struct {
	Limit  *int   `json:"limit,omitempty" min:"1"`
	Cursor string `json:"cursor,omitempty"`
}

// List is part of a list. NextCursor is empty on the last page.
type List[T any] struct {
	Summary    string `json:"summary"`
	Items      []T    `json:"items"`
	Total      int    `json:"total"`
	NextCursor string `json:"next_cursor,omitempty"`
}

// Range returns the rows that a page asks for, of a list that now has total rows.
//
// A cursor holds an offset and the total at the time. Rows that have left the
// list since are taken to be ones already shown, as reviewed items are, so
// paging while working skips nothing.
func (tx *Tx) Range(p Page, total int) (store.Range, error) {
	r := store.Range{Limit: Everything}
	switch {
	case p.Limit != nil && *p.Limit < 1:
		return r, fault.New(fault.Invalid, "The limit must be at least 1, not %d.", *p.Limit).Then("Raise it or leave it out.")
	case p.Limit != nil && tx.Capped:
		r.Limit = min(*p.Limit, mostThatFit)
	case p.Limit != nil:
		r.Limit = min(*p.Limit, Everything)
	case tx.Capped:
		r.Limit = cappedLimit
	}
	if p.Cursor != "" {
		var then int
		if err := ParseCursor(p.Cursor, &r.Offset, &then); err != nil {
			return r, err
		}
		r.Offset = min(total, max(0, r.Offset-max(0, then-total)))
	}
	return r, nil
}

// Slice returns the part of a list in memory that a range from [Tx.Range] covers.
func Slice[T any](items []T, r store.Range) []T {
	items = items[r.Offset:]
	return items[:min(r.Limit, len(items))]
}

// Cursor writes positions as a cursor.
func Cursor(positions ...int) (cursor string) {
	for _, n := range positions {
		cursor += fmt.Sprintf("p%d", n)
	}
	return cursor
}

// ParseCursor reads what [Cursor] wrote.
func ParseCursor(cursor string, positions ...*int) error {
	fields := strings.Split(cursor, "p")
	valid := len(fields) == 1+len(positions) && fields[0] == ""
	for i := 0; valid && i < len(positions); i++ {
		n, isNumber := number(fields[1+i])
		*positions[i], valid = int(n), isNumber && n >= 0
	}
	if !valid {
		return fault.New(fault.Invalid, "The cursor is not one that this list gave out.").
			Then("Pass next_cursor unchanged, or leave it out to start again.")
	}
	return nil
}

// An Item is an entry of a list that can be made to fit a tool's result.
type Item[T any] interface {
	*T
	// Fit cuts each long text to at most the given bytes, and returns an upper
	// bound on the size of the whole as JSON.
	Fit(textBytes int) int
}

// NewList makes the page that starts at r.Offset. If it must be capped, long
// texts are cut first, and only then are items left to the next page.
func NewList[T any, I Item[T]](tx *Tx, summary string, items []T, r store.Range, total int) List[T] {
	if tx.Capped {
		items = fit[T, I](items, room-text.Size(summary))
	}
	list := List[T]{Summary: summary, Items: items, Total: total}
	if items == nil {
		list.Items = []T{}
	}
	if end := r.Offset + len(items); end < total && len(items) > 0 {
		list.NextCursor = Cursor(end, total)
	}
	return list
}

func fit[T any, I Item[T]](items []T, size int) []T {
	const shortest = 500
	for textBytes := 16 * shortest; ; textBytes /= 2 {
		n, left := 0, size
		for ; n < len(items); n++ {
			if left -= I(&items[n]).Fit(textBytes); left < 0 {
				break
			}
		}
		if n == len(items) {
			return items
		}
		if textBytes == shortest {
			return items[:max(1, n)]
		}
	}
}

// Clip cuts *s to at most size bytes of JSON and returns its size. The first
// cut records its true length in *chars.
func Clip(s *string, chars *int, size int) int {
	start := text.Fit(*s, size)
	if len(start) < len(*s) {
		if *chars == 0 {
			*chars = text.Len(*s)
		}
		start = text.Fit(start, size-len("…")) + "…"
		*s = start
	}
	return text.Size(start)
}

func convert[From, To any](rows []From, f func(From) To) []To {
	items := make([]To, len(rows))
	for i, row := range rows {
		items[i] = f(row)
	}
	return items
}
