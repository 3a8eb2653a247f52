// Package anki reads Anki's text exports and packages, and writes its text
// format. Start at [ReadText] or [ReadPackage]; both end in addNote.
package anki

import (
	"bytes"
	"cmp"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/sheet"
)

var (
	ankiHeaderLine = format.Pattern(`(?i)^\s*"?#(separator|html|columns|deck|tags|notetype|if matches|(?:guid|notetype|deck|tags) column) *:(.*)`)
	Markup         = format.Pattern(`<(br|div|b|i|img|span|p|ul)( [^<>]*)?/?>|&nbsp;|\{\{c\d+::`)
)

func HasHeader(src string) bool {
	header, _, _ := cutAnkiHeader(src)
	return len(header) > 0
}

// cutAnkiHeader returns the #key:value lines by key, the notes, and the line that they start on.
func cutAnkiHeader(src string) (header map[string]string, notes string, line int) {
	header = map[string]string{}
	for line = 1; src != ""; line++ {
		first, rest, _ := strings.Cut(src, "\n")
		if m := ankiHeaderLine().FindStringSubmatch(first); m != nil {
			header[strings.ToLower(m[1])] = m[2]
		} else if bare := strings.Trim(first, " \t,;"); bare != "" && (bare[0] != '#' || strings.Contains(bare, "\t")) {
			break // neither blank nor a comment
		}
		src = rest
	}
	return header, src, line
}

func ReadText(b *format.Builder, src string) error {
	header, src, line := cutAnkiHeader(src)
	// A spreadsheet pads each header line to the width of the table.
	setting := func(key string) string { return strings.Trim(header[key], " \u00a0\t\r,;|\"") }

	sep := ankiSeparator(header["separator"])
	// A spreadsheet also saves with its own separator, whatever the header says.
	if first, _, _ := strings.Cut(src, "\n"); sep == 0 || !strings.Contains(first, string(rune(sep))) {
		if padded := header["separator"]; sep == 0 || strings.HasSuffix(padded, ",") || strings.HasSuffix(padded, ";") || strings.HasSuffix(padded, "\t") {
			sep = sheet.ChooseSeparator(src, cmp.Or(sep, '\t'))
		}
	}
	rows, err := sheet.SplitRows(src, sep, line)
	if err != nil {
		return err
	}

	special := map[string]int{}
	for _, key := range []string{"guid", "notetype", "deck", "tags"} {
		value := setting(key + " column")
		n, err := strconv.Atoi(cmp.Or(value, "0"))
		if err != nil || n < 0 {
			return fault.New(fault.Invalid, "The header line #%s column gives %q, which is not a column number.", key, value).
				Then("Number the columns from 1.")
		}
		special[key] = n - 1
	}
	get := func(r sheet.Row, key string) string {
		if special[key] < 0 {
			return ""
		}
		return r.Cell(special[key])
	}
	fields := func(cells []string) (kept []string) {
		for i, c := range cells {
			if !slices.Contains([]int{special["guid"], special["notetype"], special["deck"], special["tags"]}, i) {
				kept = append(kept, c)
			}
		}
		return kept
	}

	kind := noteType{names: fields(strings.Split(setting("columns"), string(rune(sep))))}
	plain := strings.EqualFold(setting("html"), "false") || setting("html") == "" && !Markup().MatchString(src)
	for _, r := range rows {
		addNote(b, note{
			guid:   get(r, "guid"),
			tags:   setting("tags") + " " + get(r, "tags"),
			deck:   strings.Split(cmp.Or(get(r, "deck"), setting("deck")), "::"),
			fields: fields(r.Cells), kind: kind, plain: plain,
		}, format.Item{Line: r.Line})
	}
	return nil
}

// ankiSeparator reads a separator's name, or the character itself. It returns 0 for neither.
func ankiSeparator(value string) byte {
	name := strings.ToLower(strings.Trim(value, " \t\r,;|\""))
	if i := slices.Index([]string{"tab", "comma", "semicolon", "space", "pipe", "colon"}, name); i >= 0 {
		return "\t,; |:"[i]
	}
	if value != "" && strings.IndexByte("\t,; |:", value[0]) >= 0 {
		return value[0]
	}
	return 0
}

// WriteText writes notes that Anki imports into Study::Topic decks, and updates
// by guid on a later import. Read takes them back unchanged.
func WriteText(w io.Writer, rows iter.Seq2[format.SubtopicRow, error]) error {
	const header = "#separator:tab\n#html:true\n#columns:Front\tBack\tDeck\tGUID\n#deck column:3\n#guid column:4\n"
	// Anki would act on a cloze or a sound tag, as a browser would on markup.
	escaper := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;",
		"\n", "<br>", "\r", "&#13;", "\t", "&#9;", "{{", "&#123;&#123;", "[sound:", "&#91;sound:", "::image-", "&#58;:image-")
	return format.WriteRows(w, header, "", rows, func(out *bytes.Buffer, r format.SubtopicRow) {
		front := escaper.Replace(r.Name)
		if front != "" && strings.IndexByte("#=+-@", front[0]) >= 0 { // a header line, or a formula in a spreadsheet
			front = "&#" + strconv.Itoa(int(front[0])) + ";" + front[1:]
		}
		sheet.WriteRecord(out, '\t', front, exportedBack(escaper.Replace(string(r.Description)), escaper.Replace(string(r.URL))),
			deckName(r.Study)+"::"+deckName(r.Topic), r.GUID)
	})
}

func exportedBack(description, address string) string {
	back := exportedOpen + description + exportedClose
	if address != "" {
		back += exportedLink + address + `">` + address + "</a>"
	}
	return back
}

func deckName(name string) string {
	if strings.Contains(":"+name+":", "::") || strings.Contains(name, joinedColon) {
		return strings.ReplaceAll(name, ":", joinedColon)
	}
	return name
}
