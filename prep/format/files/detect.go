package files

import (
	"bytes"
	"cmp"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/anki"
	"github.com/coach/coach/prep/format/markdown"
	"github.com/coach/coach/prep/format/sheet"
)

var (
	jsonStart     = format.Pattern(`^\s*(\{\s*["}]|\[\s*[{"])`)
	openingFence  = format.Pattern("^\\s*```([a-z]*)\n")
	markdownTitle = format.Pattern(`(?m)^#{1,6} +[^\s,;]`)
	tableRule     = format.Pattern(`(?m)^\|? *:?-+:? *\|[-:| ]*$`)
	markdownMark  = format.Pattern(`(?m)^(\s*([-*+]|\d+[.)]) +\S|<details|={3,}$|\*\*Q)`)
)

// Detect chooses a format from a file's signature, else its extension, else the
// look of its first lines. It may name one that Read refuses, such as "pdf".
func Detect(path string, head []byte) format.Format {
	byName := format.ByExtension(path)
	switch {
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		if byName == format.APKG {
			return format.APKG
		}
		return format.XLSX // Read goes by what the archive holds
	case bytes.HasPrefix(head, []byte(sqliteMagic)):
		return format.Backup
	case bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")):
		return "old or password-protected Office"
	case bytes.HasPrefix(head, []byte("%PDF-")):
		return "pdf"
	case bytes.HasPrefix(head, []byte(`{\rtf`)):
		return "rtf"
	}

	src, language := cutOpeningFence(headText(head))
	if byName == "" || byName == format.Text {
		byName = cmp.Or(format.Named(language), byName)
	}
	start := strings.ToLower(strings.TrimSpace(src))
	switch {
	case strings.HasPrefix(start, "<!doctype html"), strings.HasPrefix(start, "<html"):
		return "web page" // what a link to a sheet or a README downloads as
	case byName != format.Markdown && anki.HasHeader(src):
		return format.Anki
	case byName != "" && byName != format.Text:
		return byName
	case jsonStart().MatchString(src):
		return format.JSON
	case strings.HasPrefix(start, "begin:vcalendar"):
		return format.ICS
	case strings.HasPrefix(src, sheet.OwnHeader):
		return format.CSV
	case markdown.IsExported(src), tableRule().MatchString(src):
		return format.Markdown
	case markdown.HasTabs(src) && anki.Markup().MatchString(src) && !markdownTitle().MatchString(src):
		return format.Anki
	case markdownTitle().MatchString(src) && markdownMark().MatchString(src) && !sheet.StartsWithHeader(src):
		return format.Markdown
	case byName == format.Text && !sheet.StartsWithHeader(src):
		return format.Text
	case sheet.LooksLikeCSV(src, len(head) >= format.HeadSize):
		return format.CSV
	case markdownTitle().MatchString(src), markdownMark().MatchString(src) && !markdown.HasTabs(src):
		return format.Markdown
	}
	return format.Text
}

// cutOpeningFence blanks the ```csv line of text that was pasted from a chat.
func cutOpeningFence(src string) (rest, language string) {
	m := openingFence().FindStringSubmatchIndex(src)
	if m == nil {
		return src, ""
	}
	return src[:m[2]-len("```")] + src[m[3]:], src[m[2]:m[3]]
}

const sqliteMagic = "SQLite format 3\x00"

// headText returns the start of a file as text, as far as it is text.
func headText(head []byte) string {
	decoded, _ := io.ReadAll(transform.NewReader(bytes.NewReader(head), unicode.BOMOverride(transform.Nop)))
	return format.UnixLines(string(decoded))
}
