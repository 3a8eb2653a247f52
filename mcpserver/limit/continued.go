package limit

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
)

// Continued is a result in which texts are read whole. One that does not fit
// has its true length beside it, and goes on at the next page, where it stopped.
// Joining a text's parts over the pages gives the text, once.
type Continued struct {
	Result interface {
		CursorAt(row int) prep.Cursor
		HasMore() bool
	}
	Cursor string   // the one that the call passed
	List   string   // the key of the list that is paged
	Texts  []string // the keys of the texts, in that list's rows or outside it
}

func (c Continued) isOnlyPage() bool { return c.Cursor == "" && !c.Result.HasMore() }

// page reduces the result to what comes after the cursor and fits.
func (c Continued) page(root *value) error {
	from, err := prep.ParseCursor(c.Cursor)
	if err != nil {
		return err
	}
	list := root.field(c.List)
	rows := list.children
	list.children = nil
	longest := prep.Cursor{Row: math.MaxInt32, Total: math.MaxInt32, HeadText: math.MaxInt32, RowText: math.MaxInt32}
	root.set(newText("next_cursor", longest.String()))

	// The head is all that is outside the list. Its texts get half of the room,
	// so that the first page has rows too.
	head := c.textsOf(root)
	head.show(0, 0)
	if err := shrink(root, Max*7/8); err != nil {
		return err
	}
	share := Max - size(root.encode())
	if len(rows) > 0 {
		share /= 2
	}
	headShown := head.show(from.HeadText, share)

	done, rowShown, err := c.fill(list, rows, from.RowText, Max-size(root.encode()))
	next := c.Result.CursorAt(done)
	next.HeadText, next.RowText = headShown, rowShown
	if done < len(rows) || c.Result.HasMore() || headShown < head.length() {
		root.set(newText("next_cursor", next.String()))
	} else {
		root.remove("next_cursor")
	}
	return err
}

// fill puts rows in the list while they fit. Only the first may be split, and
// from says how much of it earlier pages gave. It returns how many rows are
// finished, and how much of the next one's texts has been given.
func (c Continued) fill(list *value, rows []*value, from, room int) (done, shown int, err error) {
	for i, row := range rows {
		if i == 0 && (from > 0 || !row.fits(room)) {
			texts := c.textsOf(row)
			texts.show(0, 0)
			if err := shrink(row, room*3/4); err != nil {
				return 0, 0, err
			}
			if shown := texts.show(from, room-size(row.encode())); shown < texts.length() {
				list.children = rows[:1]
				return 0, shown, nil
			}
		}
		needed := size(row.encode())
		if needed > room {
			return i, 0, nil
		}
		list.children, room = rows[:i+1], room-needed-len(",")
	}
	return len(rows), 0, nil
}

func shrink(v *value, room int) error {
	cutTexts(v, room)
	return squeeze(v, room)
}

// A part is one text of a continued result, and the place where it is shown.
type part struct {
	object, field *value
	whole         string
}

// parts are the texts of a row or of the head. A cursor counts their bytes as
// if they were one text.
type parts []part

func (c Continued) textsOf(v *value) (found parts) {
	v.walk(func(parent, child *value) {
		if child.kind == kindText && child.text != "" && slices.Contains(c.Texts, child.key) {
			found = append(found, part{parent, child, child.text})
		}
	})
	return found
}

func (p parts) length() (n int) {
	for _, part := range p {
		n += len(part.whole)
	}
	return n
}

// show makes the texts hold what follows the first from bytes and fits in room,
// and returns the number of bytes that have then been given.
func (p parts) show(from, room int) (shown int) {
	for _, part := range p {
		start := min(from, len(part.whole))
		from -= start
		for start < len(part.whole) && !utf8.RuneStart(part.whole[start]) { // it was edited between pages
			start++
		}
		rest := part.whole[start:]
		piece := text.Fit(rest, room)
		shown += start + len(piece)
		room -= text.Size(piece)
		if piece != rest {
			room = 0 // the later texts wait for this one to end
		}

		part.field.text = part.whole
		if piece == part.whole {
			part.object.remove(part.field.key + "_chars")
		} else {
			part.object.markCut(part.field)
		}
		part.field.text = piece
	}
	return shown
}
