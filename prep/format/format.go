// Package format holds what the readers and writers of study material share. It
// never touches coach's database.
//
// A reader hands what it finds to a [Builder], which makes an [Outline]. Each
// family of files has a sub-package (markdown, sheet, anki), and package files
// chooses among them: start there. Writers take rows such as [SubtopicRow].
package format

import (
	"path/filepath"
	"strings"

	"github.com/coach/coach/prep/fault"
)

// A Format is a kind of file, under the name that people give it.
type Format string

// The formats. A backup holds a whole account rather than an outline, and so may JSON.
const (
	Markdown Format = "markdown"
	Text     Format = "text"
	CSV      Format = "csv"
	TSV      Format = "tsv"
	XLSX     Format = "xlsx"
	Anki     Format = "anki" // Anki's text export
	APKG     Format = "apkg"
	ICS      Format = "ics"
	JSON     Format = "json"
	Backup   Format = "backup"  // a SQLite database
	Several  Format = "several" // of an outline that was read from more than one file
)

// Parse returns the format of that name.
func Parse(name string) (Format, error) {
	if f := Named(name); f != "" {
		return f, nil
	}
	return "", fault.New(fault.Invalid, "There is no format named %q.", name).
		Then("Import reads markdown, text, csv, tsv, xlsx, anki, apkg, json and backup; export writes json, csv, markdown, anki and ics.")
}

// ByExtension returns the format that a file's name suggests, or "".
func ByExtension(path string) Format { return Named(filepath.Ext(path)) }

// Named returns the format for a name or an extension, or "".
func Named(name string) Format {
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
	case "json", "jsonl", "ndjson":
		return JSON
	case "backup", "db", "sqlite":
		return Backup
	}
	return ""
}

// HeadSize is how much of a file's start is used to tell its format.
const HeadSize = 16 << 10
