package prep

import (
	"math"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/store"
)

// Everything is a limit that leaves nothing out.
const Everything = math.MaxInt32

// Page asks for part of a list. Without a limit, it asks for all the rest.
type Page struct {
	Limit  *int   `json:"limit,omitempty" min:"1"`
	Cursor string `json:"cursor,omitempty"`
}

// Bound is for a front end that has little room: it gives the page the usual
// limit if it has none, and lowers one that is above the most.
func (p *Page) Bound(usual, most int) {
	if p.Limit == nil {
		p.Limit = &usual
	}
	p.Limit = new(min(*p.Limit, most))
}

// Range returns the rows that a page asks for, of a list that now has total rows.
//
// Rows that have left the list since the cursor was made are taken to be ones
// already shown, as reviewed items are, so paging while working skips nothing.
func (p Page) Range(total int) (store.Range, error) {
	limit := Everything
	if p.Limit != nil {
		limit = min(*p.Limit, Everything)
	}
	if limit < 1 {
		return store.Range{}, fault.New(fault.Invalid, "The limit must be at least 1, not %d.", limit).Then("Raise it or leave it out.")
	}
	from, err := ParseCursor(p.Cursor)
	if err != nil {
		return store.Range{}, err
	}
	gone := max(0, from.Total-total)
	return store.Range{Offset: min(total, max(0, from.Row-gone)), Limit: limit}, nil
}

// Slice returns the part of a list in memory that a range from [Page.Range] covers.
func Slice[T any](items []T, r store.Range) []T {
	items = items[r.Offset:]
	return items[:min(r.Limit, len(items))]
}

// Paging is embedded in a result that holds part of a list.
type Paging struct {
	NextCursor string `json:"next_cursor,omitempty"` // empty on the last page

	start Cursor
}

// NewPaging describes a page that holds so many rows, from r.Offset on.
func NewPaging(r store.Range, rows, total int) Paging {
	p := Paging{start: Cursor{Row: r.Offset, Total: total}}
	if rows > 0 && r.Offset+rows < total {
		p.NextCursor = p.CursorAt(rows).String()
	}
	return p
}

// CursorAt returns the cursor of one of the page's rows, counted from 0. With it
// a front end can end the page early.
func (p Paging) CursorAt(row int) Cursor {
	return Cursor{Row: p.start.Row + row, Total: p.start.Total}
}

// HasMore reports whether there is a next page.
func (p Paging) HasMore() bool { return p.NextCursor != "" }

// List is part of a list.
type List[T any] struct {
	Summary string `json:"summary"`
	Items   []T    `json:"items"`
	Total   int    `json:"total"`
	Paging
}

// NewList makes the page that starts at r.Offset.
func NewList[T any](summary string, items []T, r store.Range, total int) List[T] {
	if items == nil {
		items = []T{}
	}
	return List[T]{Summary: summary, Items: items, Total: total, Paging: NewPaging(r, len(items), total)}
}

func convert[From, To any](rows []From, f func(From) To) []To {
	items := make([]To, len(rows))
	for i, row := range rows {
		items[i] = f(row)
	}
	return items
}
