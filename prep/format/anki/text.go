// Package anki reads Anki's text exports and packages, and writes its text
// format. Start at [ReadText] or [ReadPackage]; both end in readNote.
package anki

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/sheet"
	"github.com/coach/coach/prep/text"
)

var (
	headerLine = format.Pattern(`(?i)^\s*"?#(separator|html|columns|deck|tags|notetype|if matches|(?:guid|notetype|deck|tags) column) *:(.*)`)
	// Markup matches the HTML and the clozes that give away a text as Anki's.
	Markup = format.Pattern(`<(br|div|b|i|img|span|p|ul)( [^<>]*)?/?>|&nbsp;|\{\{c\d+::`)
)

// HasHeader reports whether a text opens with lines such as "#separator:tab".
func HasHeader(src string) bool {
	header, _, _ := cutHeader(src)
	return len(header) > 0
}

// cutHeader returns the #key:value lines by key, the notes, and the line that they start on.
func cutHeader(src string) (header map[string]string, notes string, line int) {
	header = map[string]string{}
	for line = 1; src != ""; line++ {
		first, rest, _ := strings.Cut(src, "\n")
		if m := headerLine().FindStringSubmatch(first); m != nil {
			header[strings.ToLower(m[1])] = m[2]
		} else if bare := strings.Trim(first, " \t,;"); bare != "" && (bare[0] != '#' || strings.Contains(bare, "\t")) {
			break // neither blank nor a comment
		}
		src = rest
	}
	return header, src, line
}

// ReadText reads notes in Anki's text format.
func ReadText(b *format.Builder, src string) error {
	header, src, line := cutHeader(src)
	// A spreadsheet pads each header line to the width of the table.
	setting := func(key string) string { return strings.Trim(header[key], " \u00a0\t\r,;|\"") }

	sep, err := chooseSeparator(header["separator"], src)
	if err != nil {
		return err
	}
	rows, err := sheet.SplitRows(src, sep, line)
	if err != nil {
		return err
	}
	columns := specialColumns{}
	for _, key := range []string{"guid", "notetype", "deck", "tags"} {
		value := setting(key + " column")
		n, err := strconv.Atoi(cmp.Or(value, "0"))
		if err != nil || n < 0 {
			return fault.New(fault.Invalid, "The header line #%s column gives %q, which is not a column number.", key, text.Cut(value, 40)).
				Then("Number the columns from 1.")
		}
		columns[key] = n
	}

	shared := note{
		sharedTags: text.Tidy(setting("tags")),
		deck:       newDeck(strings.Split(setting("deck"), "::")),
		noteType:   newNoteType(columns.fields(strings.Split(setting("columns"), string(rune(sep)))), ""),
		plain:      strings.EqualFold(setting("html"), "false") || setting("html") == "" && !Markup().MatchString(src),
	}
	b.Chose("each note as an item")
	for _, r := range rows {
		if err := b.Err(); err != nil {
			return err
		}
		n := shared
		n.guid, n.tags, n.fields = columns.cell(r, "guid"), columns.cell(r, "tags"), columns.fields(r.Cells)
		if name := columns.cell(r, "deck"); name != "" {
			n.deck = newDeck(strings.Split(name, "::"))
		}
		if e, ok := readNote(b, n, format.Item{Line: r.Line}); ok {
			b.Add(e)
		}
	}
	return nil
}

// specialColumns has the number, from 1, of each column that is no field of the note; 0 if there is none.
type specialColumns map[string]int

func (c specialColumns) cell(r sheet.Row, key string) string {
	if c[key] == 0 {
		return ""
	}
	return r.Cell(c[key] - 1)
}

func (c specialColumns) fields(cells []string) (fields []string) {
	special := []int{c["guid"], c["notetype"], c["deck"], c["tags"]}
	for i, cell := range cells {
		if !slices.Contains(special, i+1) {
			fields = append(fields, cell)
		}
	}
	return fields
}

// chooseSeparator returns the separator that the header names, and refuses one that the notes do not use.
func chooseSeparator(named, notes string) (byte, error) {
	sep := separatorNamed(named)
	used := sheet.ChooseSeparator(notes, cmp.Or(sep, '\t'))
	// A spreadsheet saves with its own separator, whatever the header says, and pads the header's lines with it.
	padded := strings.HasSuffix(named, string(rune(used)))
	switch {
	case named == "", used == sep, padded:
		return used, nil
	case sep == 0:
		return 0, fault.New(fault.Invalid, "The header line #separator gives %q, which is no separator that Anki knows.", text.Cut(named, 40)).
			Then("Write one of %s.", strings.Join(separatorNames, ", "))
	case splitsMost(notes, sep) && used != '\t', !splitsMost(notes, used), isProse(notes, used):
		return sep, nil
	}
	return 0, fault.New(fault.Invalid, "The header line #separator says %s, but the notes are separated by %s.", nameOfSeparator(sep), nameOfSeparator(used)).
		Then("Change that line to #separator:%s.", nameOfSeparator(used))
}

// splitsMost reports whether most of the first notes have the separator.
func splitsMost(notes string, sep byte) bool {
	rows, _ := sheet.SplitRows(notes[:min(len(notes), format.HeadSize)], sep, 1) // the rows before any error are enough
	split := 0
	for _, r := range rows {
		if len(r.Cells) > 1 {
			split++
		}
	}
	return split*2 > len(rows)
}

// isProse reports whether a mark is punctuation in notes of one field: it is then followed by a space, or ends an entity.
func isProse(notes string, mark byte) bool {
	first, _, _ := strings.Cut(notes, "\n")
	_, after, _ := strings.Cut(first, string(rune(mark)))
	return mark != '\t' && (strings.HasPrefix(after, " ") || mark == ';' && strings.Contains(first, "&"))
}

// The separators that Anki knows, and their names in the same order.
const separators = "\t,; |:"

var separatorNames = []string{"tab", "comma", "semicolon", "space", "pipe", "colon"}

func nameOfSeparator(sep byte) string { return separatorNames[strings.IndexByte(separators, sep)] }

// separatorNamed reads a separator's name, or the character itself. It returns 0 for neither.
func separatorNamed(value string) byte {
	name := strings.ToLower(strings.Trim(value, " \t\r,;|\""))
	if i := slices.Index(separatorNames, name); i >= 0 {
		return separators[i]
	}
	if name == "" && value != "" && strings.IndexByte(separators, value[0]) >= 0 || name == ":" {
		return cmp.Or(name, value)[0]
	}
	return 0
}
