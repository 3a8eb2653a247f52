package transfer

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/prep/transfer/snapshot"
	"github.com/coach/coach/store"
)

// PageInput asks for a page of the JSON export.
type PageInput struct {
	Cursor string `json:"cursor,omitempty"`
}

// Page is as much of the JSON export as fits in a tool's result. Joining the
// lists of all pages gives the export's.
type Page struct {
	Summary string `json:"summary"`
	snapshot.Header
	Studies      []json.RawMessage `json:"studies"`
	Topics       []json.RawMessage `json:"topics"`
	Subtopics    []json.RawMessage `json:"subtopics"`
	Attempts     []json.RawMessage `json:"attempts"`
	States       []json.RawMessage `json:"subtopic_state"`
	Interviews   []json.RawMessage `json:"interviews"`
	Gaps         []json.RawMessage `json:"gaps"`
	Sources      []json.RawMessage `json:"sources"`
	Goals        []json.RawMessage `json:"goals"`
	Adjustments  []json.RawMessage `json:"adjustments"`
	Edits        []json.RawMessage `json:"edits"`
	EarlierTexts []json.RawMessage `json:"earlier_texts"`
	Aliases      []json.RawMessage `json:"aliases"`
	Continued    *Continuation     `json:"continued,omitempty"`
	NextCursor   string            `json:"next_cursor,omitempty"`
}

// list returns the page's part of one of the export's lists.
func (p *Page) list(l snapshot.List) *[]json.RawMessage {
	return map[string]*[]json.RawMessage{
		"studies": &p.Studies, "topics": &p.Topics, "subtopics": &p.Subtopics, "attempts": &p.Attempts, "subtopic_state": &p.States,
		"interviews": &p.Interviews, "gaps": &p.Gaps, "sources": &p.Sources, "goals": &p.Goals, "adjustments": &p.Adjustments,
		"edits": &p.Edits, "earlier_texts": &p.EarlierTexts, "aliases": &p.Aliases,
	}[l.Name]
}

// Continuation is more of a field of the last row given, which was too large for
// a page. That row has the field's start, and its true length as FIELD_chars.
// A field that is not text was null there, and continues as its JSON.
type Continuation struct {
	List   string `json:"list"`
	Field  string `json:"field"`
	Offset int    `json:"offset"` // in characters
	Text   string `json:"text"`
}

// longField is how many bytes each field keeps in a row that is too large for a page.
const longField = 1200

// ExportPage returns a page of the owner's data that takes at most size bytes as JSON.
func ExportPage(ctx context.Context, s *prep.Service, in PageInput, size int) (Page, error) {
	at, err := prep.ParseCursor(in.Cursor)
	if err != nil {
		return Page{}, err
	}
	return prep.Read(ctx, s, func(tx *prep.Tx) (Page, error) {
		p := pager{Header: snapshot.HeaderOf(tx), at: at, encoder: snapshot.NewEncoder()}
		all := snapshot.Lists()
		for _, list := range all {
			*p.list(list) = []json.RawMessage{}
		}
		p.room, err = roomBeside(p.Page, size)
		if err != nil {
			return Page{}, err
		}
		for ; p.at.Section < len(all); p.at = (prep.Cursor{Section: p.at.Section + 1}) {
			list := all[p.at.Section]
			p.current = p.list(list)
			err := list.Each(tx.Store, store.Part{After: int64(p.at.Row)}, func(position int64, row any) error {
				return p.add(list.Name, int(position), row)
			})
			if errors.Is(err, errEnough) {
				p.NextCursor = p.at.String()
				break
			}
			if err != nil {
				return Page{}, err
			}
		}
		p.Summary = p.summary(in.Cursor == "")
		return p.Page, nil
	})
}

// roomBeside returns what size leaves for rows on a page that has none yet.
func roomBeside(empty Page, size int) (int, error) {
	const longestName = 40 // of a list or a field
	name := strings.Repeat("x", longestName)
	empty.Continued = &Continuation{List: name, Field: name, Offset: math.MaxInt32}
	empty.NextCursor = prep.Cursor{Section: math.MaxInt32, Row: math.MaxInt32, RowText: math.MaxInt32}.String()
	empty.Summary = (&pager{Page: empty}).summary(false)
	encoded, err := json.Marshal(empty)
	return size - len(encoded), err
}

// A pager fills a page. The next row is the first after position at.Row in
// at.Section. If that row is partly given, at.RowText counts the characters given of its long fields.
type pager struct {
	Page
	encoder    *snapshot.Encoder
	current    *[]json.RawMessage // the list that is being filled
	at         prep.Cursor
	room, rows int
}

// add puts a row on the page, and returns errEnough once the page is full.
func (p *pager) add(list string, position int, row any) error {
	encoded, err := p.encoder.Encode(row)
	if err != nil {
		return err
	}
	size := escapedSize(encoded) + len(",")
	switch {
	case p.Continued != nil || size > p.room && p.rows > 0:
		return errEnough
	case size > p.room:
		return p.addPart(list, position, encoded)
	}
	p.put(encoded)
	p.room, p.at = p.room-size, prep.Cursor{Section: p.at.Section, Row: position}
	return nil
}

func (p *pager) put(row []byte) {
	*p.current = append(*p.current, bytes.Clone(row))
	p.rows++
}

// addPart gives a page to the start of a large row, or to more of one of its long fields.
func (p *pager) addPart(list string, position int, encoded []byte) error {
	head, long, err := split(encoded)
	if err != nil {
		return err
	}
	started := p.at.RowText > 0
	if !started {
		p.put(head)
	}
	// The count starts at 1, to tell a row whose start was given from one not begun.
	given, counted := max(1, p.at.RowText), 1
	for _, field := range long {
		rest := []rune(field.Text)[field.Offset:]
		skip := given - counted
		counted += len(rest)
		if started && p.Continued == nil && skip < len(rest) {
			field.List, field.Offset, field.Text = list, field.Offset+skip, text.Fit(string(rest[skip:]), p.room)
			p.Continued = &field
			given += text.Len(field.Text)
		}
	}
	if given < counted {
		p.at.RowText = given
		return errEnough
	}
	p.at = prep.Cursor{Section: p.at.Section, Row: position}
	return nil
}

// split returns a row with its long fields cut, and each of those whole, with the offset at which it was cut.
func split(row []byte) (head []byte, long []Continuation, err error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(row, &fields); err != nil {
		return nil, nil, err
	}
	cut := map[string]any{} // its fields are those of whichever list the row is in
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		value := fields[name]
		if escapedSize(value) <= longField {
			cut[name] = value
			continue
		}
		field := Continuation{Field: name, Text: string(value)}
		cut[name] = nil
		if isText := value[0] == '"'; isText {
			if err := json.Unmarshal(value, &field.Text); err != nil {
				return nil, nil, err
			}
			start := text.Fit(field.Text, longField)
			cut[name], field.Offset = start, text.Len(start)
		}
		cut[name+"_chars"] = text.Len(field.Text)
		long = append(long, field)
	}
	head, err = snapshot.NewEncoder().Encode(cut)
	return head, long, err
}

// escapedSize is the size of JSON once a client's encoder has made it safe for HTML.
func escapedSize(encoded []byte) int {
	var escaped bytes.Buffer
	json.HTMLEscape(&escaped, encoded)
	return escaped.Len()
}

func (p *pager) summary(first bool) string {
	what := text.Count(p.rows, "row") + " of the export"
	if p.Continued != nil {
		what = fmt.Sprintf("More of the %s of the last row in %s", p.Continued.Field, p.Continued.List)
	}
	switch {
	case p.NextCursor != "":
		return what + "; pass next_cursor for more. The person can also export all of it to one file."
	case first:
		return "The whole export, " + text.Count(p.rows, "row") + "."
	}
	return what + "; this is the last page."
}
