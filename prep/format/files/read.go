// Package files tells the format of a file, and hands it to the reader for that
// format. Start at [Read] for one file, and at [ReadPaths] for folders or several.
package files

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/anki"
	"github.com/coach/coach/prep/format/markdown"
	"github.com/coach/coach/prep/format/sheet"
	"github.com/coach/coach/prep/text"
)

// How many times its own size a file may yield in text. Headings are repeated in
// descriptions, and an archive is compressed besides.
const (
	textGrowth    = 8
	archiveGrowth = 128
)

// Read turns a file into an outline. The path only suggests the format and the
// study's name; it is "" or "-" for standard input. A regular *os.File is read
// from its start, wherever it stands. A file with no items is an error.
func Read(ctx context.Context, r io.Reader, path string, opt format.Options) (*format.Outline, error) {
	file := wholeFile(r)
	if file != nil {
		r = file
	}
	in := bufio.NewReaderSize(format.Interruptible(ctx, r), format.HeadSize)
	head, err := in.Peek(format.HeadSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if len(head) == 0 {
		return nil, fault.New(fault.Invalid, "The file is empty, so there is nothing to import.").
			Then("Check that it was saved, or downloaded, in full.").Because(format.ErrNoItems)
	}
	if opt.Format == "" {
		opt.Format = Detect(path, head)
	}
	if IsAccount(opt.Format, head) {
		return nil, fault.New(fault.Invalid, "The file is an export or a backup, which holds history too.").Then("Import it by itself.")
	}
	if opt.FallbackStudy == "" {
		opt.FallbackStudy = studyFromPath(path)
	}

	b := format.NewBuilder(ctx, opt)
	switch opt.Format {
	case format.XLSX, format.APKG:
		err = readArchive(b, in, file)
	case format.Markdown, format.Text, format.CSV, format.TSV, format.Anki, format.JSON:
		if file != nil && file.Size() > format.MaxText {
			return nil, format.ErrTooMuchText()
		}
		err = readText(b, in)
	default:
		return nil, fault.New(fault.Invalid, "This kind of file (%s) holds no outline that coach can read.", opt.Format).
			Then("Save it as CSV, .xlsx, Markdown or plain text, and import that.")
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	return b.Finish()
}

func readText(b *format.Builder, r io.Reader) error {
	src, err := format.DecodeAll(r, b.Options.Encoding)
	if err != nil {
		return err
	}
	b.Allow(int64(len(src)), textGrowth)
	if rest, language := cutOpeningFence(src); len(rest) < len(src) && (b.Options.Format != format.Markdown || format.Named(language) == format.Markdown) {
		src = strings.TrimSuffix(strings.TrimRight(rest, " \n"), "\n```")
	}
	switch b.Options.Format {
	case format.Markdown:
		return markdown.Read(b, src)
	case format.JSON:
		return sheet.ReadJSON(b, src)
	case format.Anki:
		return anki.ReadText(b, src)
	}
	if err := markdown.RefuseRunOnCards(src); err != nil {
		return err
	}
	switch b.Options.Format {
	case format.Text:
		return markdown.ReadText(b, src)
	case format.TSV:
		return sheet.ReadCSV(b, src, '\t')
	}
	return sheet.ReadCSV(b, src, ',')
}

// wholeFile returns all of r if it is a regular file, and else nil.
func wholeFile(r io.Reader) *io.SectionReader {
	if f, ok := r.(*os.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
			return io.NewSectionReader(f, 0, info.Size())
		}
	}
	return nil
}

// downloadMarks are the id that Notion adds to a file's name, and the number that a
// browser adds to a second download, which belongs in the same study as the first.
var downloadMarks = format.Pattern(`( [0-9a-f]{32}(_all)?)?( \(\d\d?\))?$`)

// plainName is a file's or a folder's name without those.
func plainName(name string) string { return text.Tidy(downloadMarks().ReplaceAllString(name, "")) }

func studyFromPath(path string) string {
	name := plainName(strings.TrimPrefix(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), "."))
	if slices.Contains([]string{"", "-", ".", "stdin"}, name) || strings.HasPrefix(path, "/dev/") {
		return "Imported"
	}
	return strings.ToValidUTF8(name, "\uFFFD")
}
