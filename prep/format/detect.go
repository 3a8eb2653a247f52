package format

import (
	"bytes"
	"cmp"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/coach/coach/prep/fault"
)

// HeadSize is how much of a file's start Detect wants to see.
const HeadSize = 16 << 10

// Parse returns the format that a --format value names.
func Parse(name string) (Format, error) {
	if f := named(name); f != "" {
		return f, nil
	}
	return "", fault.New(fault.Invalid, "There is no format named %q.", name).
		Then("Import reads markdown, text, csv, tsv, xlsx, anki, apkg, json and backup; export writes json, csv, markdown, anki and ics.")
}

// ByExtension returns the format that a file's name suggests, or "".
func ByExtension(path string) Format { return named(filepath.Ext(path)) }

func named(name string) Format {
	switch strings.ToLower(strings.TrimPrefix(name, ".")) {
	case "markdown", "md", "mdx", "mdown", "mkd":
		return Markdown
	case "text", "txt":
		return Text
	case "csv":
		return CSV
	case "tsv", "tab":
		return TSV
	case "xlsx", "xlsm", "excel":
		return XLSX
	case "anki":
		return Anki
	case "apkg", "colpkg":
		return APKG
	case "ics", "ical":
		return ICS
	case "json":
		return JSON
	case "backup", "db", "sqlite":
		return Backup
	}
	return ""
}

// pattern compiles on first use, to keep start-up short.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

var (
	jsonStart     = pattern(`^\s*(\{\s*["}]|\[\s*[{"])`)
	openingFence  = pattern("^\\s*```([a-z]*)\n")
	markdownTitle = pattern(`(?m)^#{1,6} +[^\s,;]`)
	tableRule     = pattern(`(?m)^\|? *:?-+:? *\|[-:| ]*$`)
	markdownMark  = pattern(`(?m)^(\s*([-*+]|\d+[.)]) +\S|<details|={3,}$|\*\*Q)`)
)

// Detect chooses a format from a file's signature, else its extension, else the
// look of its first lines. It may name one that Read refuses, such as "pdf".
func Detect(path string, head []byte) Format {
	byName := ByExtension(path)
	switch {
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		if byName == APKG {
			return APKG
		}
		return XLSX // Read goes by what the archive holds
	case bytes.HasPrefix(head, []byte(sqliteMagic)):
		return Backup
	case bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")):
		return "old or password-protected Office"
	case bytes.HasPrefix(head, []byte("%PDF-")):
		return "pdf"
	case bytes.HasPrefix(head, []byte(`{\rtf`)):
		return "rtf"
	}

	decoded, _ := io.ReadAll(transform.NewReader(bytes.NewReader(head), unicode.BOMOverride(transform.Nop)))
	src := unixLines(string(decoded))
	src, language := cutOpeningFence(src)
	if byName == "" || byName == Text {
		byName = cmp.Or(named(language), byName)
	}
	start := strings.ToLower(strings.TrimSpace(src))
	switch {
	case strings.HasPrefix(start, "<!doctype html"), strings.HasPrefix(start, "<html"):
		return "web page" // what a link to a sheet or a README downloads as
	case byName != Markdown && hasAnkiHeader(src):
		return Anki
	case byName != "" && byName != Text:
		return byName
	case jsonStart().MatchString(src):
		return JSON
	case strings.HasPrefix(start, "begin:vcalendar"):
		return ICS
	case strings.HasPrefix(src, subtopicsHeader):
		return CSV
	case isExported(src), tableRule().MatchString(src):
		return Markdown
	case hasTabs(src) && ankiMarkup().MatchString(src) && !markdownTitle().MatchString(src):
		return Anki
	case markdownTitle().MatchString(src) && markdownMark().MatchString(src) && !startsWithHeader(src):
		return Markdown
	case byName == Text && !startsWithHeader(src):
		return Text
	case looksLikeCSV(src, len(head) >= HeadSize):
		return CSV
	case markdownTitle().MatchString(src), markdownMark().MatchString(src) && !hasTabs(src):
		return Markdown
	}
	return Text
}

// cutOpeningFence blanks the ```csv line of text that was pasted from a chat.
func cutOpeningFence(src string) (rest, language string) {
	m := openingFence().FindStringSubmatchIndex(src)
	if m == nil {
		return src, ""
	}
	return src[:m[2]-len("```")] + src[m[3]:], src[m[2]:m[3]]
}

// startsWithHeader reports whether the first line names two or more known columns.
func startsWithHeader(src string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(src), "\n")
	rows, _ := splitRows(first, chooseSeparator(first, ','), 1)
	return len(rows) == 1 && knownHeadings(rows[0].cells) >= 2
}

// looksLikeCSV tells a sheet from lines of prose that happen to have commas.
func looksLikeCSV(src string, truncated bool) bool {
	sep := chooseSeparator(src, ',')
	rows, _ := splitRows(src, sep, 1)
	if truncated && len(rows) > 1 {
		rows = rows[:len(rows)-1]
	}
	if len(rows) == 0 || sep == '\t' || listMarker().MatchString(src) {
		return startsWithHeader(src)
	}
	if slices.ContainsFunc(rows[:min(len(rows), 5)], func(r row) bool { return knownHeadings(r.cells) >= 2 }) {
		return true
	}
	split := 0
	for _, r := range rows {
		if len(r.cells) > 1 && (!strings.HasPrefix(r.cells[1], " ") || isWebURL(strings.TrimSpace(r.cells[1]))) {
			split++
		}
	}
	return split*3 > len(rows)*2
}
