package limit

import (
	"bytes"
	"encoding/json/jsontext"
	"slices"
	"strconv"

	"github.com/coach/coach/prep/text"
)

// A value is a piece of JSON that can be changed and encoded again. Unlike a
// map, it keeps fields in their order and numbers as they were written.
type value struct {
	key      string // its name in its object, if it is in one
	kind     jsontext.Kind
	text     string   // a string's content, or a number, true, false or null as written
	children []*value // an object's fields or a list's elements

	chars   int // a string's length before it was cut, or 0
	dropped int // how many elements a list has lost
}

// The kinds that are told apart. Every other is copied as it was written.
const (
	kindText   jsontext.Kind = '"'
	kindList   jsontext.Kind = '['
	kindObject jsontext.Kind = '{'
	kindNumber jsontext.Kind = '0'
)

func newText(key, s string) *value { return &value{key: key, kind: kindText, text: s} }

func parse(encoded []byte, aside setAside) (*value, error) {
	return read(jsontext.NewDecoder(bytes.NewBuffer(encoded)), aside)
}

func read(decoder *jsontext.Decoder, aside setAside) (*value, error) {
	token, err := decoder.ReadToken()
	if err != nil {
		return nil, err
	}
	v := &value{kind: token.Kind(), text: token.String()}
	if long, ok := aside[decoder.InputOffset()]; ok {
		v.text = long
	}
	if v.kind != kindObject && v.kind != kindList {
		return v, nil
	}
	for decoder.PeekKind() != '}' && decoder.PeekKind() != ']' {
		var key string
		if v.kind == kindObject {
			name, err := decoder.ReadToken()
			if err != nil {
				return nil, err
			}
			key = name.String()
		}
		child, err := read(decoder, aside)
		if err != nil {
			return nil, err
		}
		child.key = key
		v.children = append(v.children, child)
	}
	_, err = decoder.ReadToken() // the closing bracket
	return v, err
}

func (v *value) encode() []byte { return v.appendTo(nil) }

// fits first adds up the bare texts, so that megabytes are not encoded to find that they do not fit.
func (v *value) fits(room int) bool { return v.textBytes() <= room && size(v.encode()) <= room }

func (v *value) textBytes() int {
	n := len(v.text)
	for _, child := range v.children {
		n += child.textBytes()
	}
	return n
}

func (v *value) appendTo(out []byte) []byte {
	switch v.kind {
	case kindText:
		return appendQuoted(out, v.text)
	case kindList:
		return append(v.appendChildren(append(out, '[')), ']')
	case kindObject:
		return append(v.appendChildren(append(out, '{')), '}')
	}
	return append(out, v.text...)
}

func (v *value) appendChildren(out []byte) []byte {
	for i, child := range v.children {
		if i > 0 {
			out = append(out, ',')
		}
		if v.kind == kindObject {
			out = append(appendQuoted(out, child.key), ':')
		}
		out = child.appendTo(out)
	}
	return out
}

func appendQuoted(out []byte, s string) []byte {
	out, _ = jsontext.AppendQuote(out, s) // its only error is bad UTF-8, which it has replaced
	return out
}

// field returns an object's field, or nil.
func (v *value) field(key string) *value {
	for _, child := range v.children {
		if child.key == key {
			return child
		}
	}
	return nil
}

// set adds a field to an object, in place of any that has its key.
func (v *value) set(field *value) {
	v.remove(field.key)
	v.children = append(v.children, field)
}

func (v *value) remove(key string) {
	v.children = slices.DeleteFunc(v.children, func(child *value) bool { return child.key == key })
}

// walk visits everything inside v, in the order in which it is written.
func (v *value) walk(visit func(parent, child *value)) {
	for _, child := range slices.Clone(v.children) { // a visit may add fields
		visit(v, child)
		child.walk(visit)
	}
}

// markCut puts KEY_chars after one of an object's texts, before it is cut. A
// length that the use case gave stands, since it saw more of the text.
func (v *value) markCut(field *value) {
	key := field.key + "_chars"
	if v.field(key) == nil {
		length := &value{key: key, kind: kindNumber, text: strconv.Itoa(text.Len(field.text))}
		v.children = slices.Insert(v.children, slices.Index(v.children, field)+1, length)
	}
}

// cut shortens every string to so many characters, but for those with a spared key.
func (v *value) cut(chars int, spared func(key string) bool) {
	v.walk(func(parent, s *value) {
		if s.kind != kindText || s.key == "next_cursor" || spared(s.key) {
			return
		}
		start := text.Cut(s.text, chars)
		if start == s.text {
			return
		}
		if parent.kind == kindObject {
			parent.markCut(s)
			s.text = start
			return
		}
		// A list has no place for KEY_chars, so the text says its own length.
		if s.chars == 0 {
			s.chars = text.Len(s.text)
		}
		s.text = start + " (" + text.Count(s.chars, "character") + ")"
	})
}

// largestList returns the list that takes most room, of those that have an
// element to spare, or nil.
func (v *value) largestList() (largest *value) {
	most := 0
	v.walk(func(_, list *value) {
		if list.kind != kindList || len(list.children) < 2 {
			return
		}
		if n := size(list.encode()); n > most {
			largest, most = list, n
		}
	})
	return largest
}

// dropEnd drops elements until so many bytes are saved. It stops at half of
// them, by when another list may be the largest.
func (v *value) dropEnd(excess int) {
	for half := len(v.children) / 2; excess > 0 && len(v.children) > half; v.dropped++ {
		last := len(v.children) - 1
		excess -= size(v.children[last].encode())
		v.children = v.children[:last]
	}
}
