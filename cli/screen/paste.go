package screen

import (
	"bytes"
	"os"
	"unicode/utf8"
)

const (
	escape     = '\x1b'
	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"
)

// plainPastes is a terminal whose pastes hold no escapes and no invalid UTF-8.
// Bubble Tea decodes sequences inside a paste, and one that is never finished
// would swallow the rest of the text, the paste's end and every later key.
type plainPastes struct {
	*os.File
	pasting bool
	pending []byte // what may yet become a paste's start or end, or a character
}

func (t *plainPastes) Read(p []byte) (int, error) {
	typed := make([]byte, max(1, len(p)-len(pasteEnd))) // leaving room for what is pending
	n, err := t.File.Read(typed)
	var passed []byte
	for _, b := range typed[:n] {
		if t.pasting {
			passed = t.filter(passed, b)
		} else {
			passed = append(passed, b)
			t.watch(b)
		}
	}
	return copy(p, passed), err
}

// watch looks for the start of a paste.
func (t *plainPastes) watch(b byte) {
	if b == escape || len(t.pending) == len(pasteStart) {
		t.pending = t.pending[:0]
	}
	t.pending = append(t.pending, b)
	if string(t.pending) == pasteStart {
		t.pasting, t.pending = true, nil
	}
}

// filter takes the next byte of a paste, and appends what can now be passed on.
func (t *plainPastes) filter(passed []byte, b byte) []byte {
	inMarker := len(t.pending) > 0 && t.pending[0] == escape
	switch {
	case inMarker && b != pasteEnd[len(t.pending)]:
		passed = append(passed, t.pending[1:]...) // it was text, after an escape
		t.pending = nil
	case !inMarker && utf8.RuneStart(b):
		t.pending = nil // a character that was left unfinished, if any
	}

	t.pending = append(t.pending, b)
	switch {
	case string(t.pending) == pasteEnd:
		t.pasting = false
	case t.pending[0] == escape, !utf8.FullRune(t.pending):
		return passed
	}
	passed = append(passed, bytes.ToValidUTF8(t.pending, nil)...)
	t.pending = nil
	return passed
}
