package screen

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/text"
)

// A Field is text being edited, with a shell's keys. The zero Field is empty.
type Field struct {
	text   string
	cursor int    // a byte offset, between graphemes
	cut    string // what Ctrl-Y puts back
	width  int    // as last drawn, for Up and Down
	top    int    // the first row in view
}

// Text returns the field's content.
func (f *Field) Text() string { return f.text }

// Set replaces the content and puts the cursor at its end.
func (f *Field) Set(s string) {
	f.text, f.cursor = "", 0
	f.insert(s)
}

// Press applies an editing key, and ignores any other.
func (f *Field) Press(key Key) {
	switch key.Name {
	case "enter":
		f.insert("\n")
	case "tab":
		f.insert("\t")
	case "left", "ctrl+b":
		f.cursor = f.previous()
	case "right", "ctrl+f":
		f.cursor = f.next()
	case "alt+b":
		f.cursor = f.wordStart()
	case "alt+f":
		f.cursor = f.wordEnd()
	case "home", "ctrl+a":
		f.cursor = f.lineStart()
	case "end", "ctrl+e":
		f.cursor = f.lineEnd()
	case "up":
		f.climb(-1)
	case "down":
		f.climb(1)
	case "backspace":
		f.remove(f.previous(), f.cursor)
	case "delete":
		f.remove(f.cursor, f.next())
	case "ctrl+w", "alt+backspace":
		f.cutOut(f.wordStart(), f.cursor)
	case "ctrl+u":
		f.cutOut(f.lineStart(), f.cursor)
	case "ctrl+k":
		f.cutOut(f.cursor, f.lineEnd())
	case "ctrl+y":
		f.insert(f.cut)
	default:
		f.insert(key.Text)
	}
}

func (f *Field) insert(s string) {
	// Terminals paste line breaks as carriage returns.
	s = strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
	s = text.Safe(s)
	f.text = f.text[:f.cursor] + s + f.text[f.cursor:]
	f.cursor += len(s)
}

func (f *Field) remove(from, to int) { f.text, f.cursor = f.text[:from]+f.text[to:], from }

func (f *Field) cutOut(from, to int) {
	if from < to {
		f.cut = f.text[from:to]
		f.remove(from, to)
	}
}

func (f *Field) next() int {
	grapheme, _, _, _ := uniseg.FirstGraphemeClusterInString(f.text[f.cursor:], -1)
	return f.cursor + len(grapheme)
}

func (f *Field) previous() int {
	start := f.lineStart()
	at := max(0, start-1)
	for graphemes := uniseg.NewGraphemes(f.text[start:f.cursor]); graphemes.Next(); {
		from, _ := graphemes.Positions()
		at = start + from
	}
	return at
}

func (f *Field) lineStart() int { return strings.LastIndexByte(f.text[:f.cursor], '\n') + 1 }

func (f *Field) lineEnd() int {
	line, _, _ := strings.Cut(f.text[f.cursor:], "\n")
	return f.cursor + len(line)
}

func inWord(r rune) bool { return !unicode.IsSpace(r) }

func (f *Field) wordStart() int {
	return len(strings.TrimRightFunc(strings.TrimRightFunc(f.text[:f.cursor], unicode.IsSpace), inWord))
}

func (f *Field) wordEnd() int {
	return len(f.text) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(f.text[f.cursor:], unicode.IsSpace), inWord))
}

// climb moves the cursor by rows as drawn, keeping its column if it can.
func (f *Field) climb(by int) {
	rows := f.rows()
	at := f.locate(rows)
	if at.Y += by; at.Y < 0 || at.Y >= len(rows) {
		return
	}
	target := rows[at.Y]
	for f.cursor = target.from; f.cursor < target.to; f.cursor = f.next() {
		wraps := f.next() == target.to && at.Y+1 < len(rows) && rows[at.Y+1].from == target.to
		if wraps || ui.Cells(untab(f.text[target.from:f.next()])) > at.X {
			break
		}
	}
}

// A row is the part of the text that one line of the screen shows.
type row struct{ from, to int }

// rows wraps at spaces. Unlike ui.Wrap it drops nothing, so that every
// position has a place on the screen.
func (f *Field) rows() []row {
	width := max(f.width-1, len(untab("\t"))) // one cell is the cursor's
	var rows []row
	from, afterSpace, cells, state := 0, 0, 0, -1
	for rest := f.text; rest != ""; {
		at := len(f.text) - len(rest)
		var grapheme string
		var size int
		grapheme, rest, size, state = uniseg.FirstGraphemeClusterInString(rest, state)
		switch grapheme {
		case "\n":
			rows, from, cells = append(rows, row{from, at}), at+1, 0
			continue
		case "\t":
			size = len(untab("\t"))
		}
		for cells+size > width && from < at {
			to := at
			if afterSpace > from {
				to = afterSpace
			}
			rows, from, cells = append(rows, row{from, to}), to, ui.Cells(untab(f.text[to:at]))
		}
		if cells += size; grapheme == " " {
			afterSpace = at + 1
		}
	}
	return append(rows, row{from, len(f.text)})
}

func (f *Field) locate(rows []row) Point {
	y := len(rows) - 1
	for rows[y].from > f.cursor {
		y--
	}
	return Point{X: ui.Cells(untab(f.text[rows[y].from:f.cursor])), Y: y}
}

func untab(s string) string { return strings.ReplaceAll(s, "\t", "    ") }

// View draws at most height rows around the cursor, after a two-cell gutter.
func (f *Field) View(gutter string, width, height int) Frame {
	const gutterCells = 2
	f.width, height = width-gutterCells, max(height, 1)
	rows := f.rows()
	at := f.locate(rows)
	f.top = max(0, at.Y-height+1, min(f.top, at.Y, len(rows)-height))

	frame := Frame{Cursor: &Point{X: gutterCells + at.X, Y: at.Y - f.top}}
	for _, r := range rows[f.top:min(len(rows), f.top+height)] {
		frame.Add(gutter + untab(f.text[r.from:r.to]))
	}
	return frame
}
