package format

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
	"github.com/coach/coach/prep/text"
)

const (
	maxText       = 64 << 20 // bytes of a text file, or of a workbook once unpacked
	maxCollection = 1 << 30  // bytes of an Anki collection once unpacked

	// A file of empty cells or one-letter lines costs far more memory than its size.
	maxLines   = 2_000_000
	maxCells   = 10_000_000
	maxColumns = 16_384 // as in Excel
)

// Read turns a file into an outline. The path only suggests the format and the
// study's name; it is "" or "-" for standard input. A regular *os.File is read
// from its start, wherever it stands. A file with no items is an error.
func Read(ctx context.Context, r io.Reader, path string, opt Options) (*Outline, error) {
	file := wholeFile(r)
	if file != nil {
		r = file
	}
	in := bufio.NewReaderSize(interruptible{ctx, r}, HeadSize)
	head, err := in.Peek(HeadSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if len(head) == 0 {
		return nil, fault.New(fault.Invalid, "The file is empty, so there is nothing to import.").Then("Check that it was saved, or downloaded, in full.")
	}
	if opt.Format == "" {
		opt.Format = Detect(path, head)
	}
	if opt.FallbackStudy == "" {
		opt.FallbackStudy = studyFromPath(path)
	}

	b := newBuilder(ctx, opt)
	switch opt.Format {
	case XLSX, APKG:
		err = readArchive(b, in, file)
	case Markdown, Text, CSV, TSV, Anki:
		if file != nil && file.Size() > maxText {
			return nil, errTooMuchText()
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
	return b.finish()
}

func readText(b *builder, r io.Reader) error {
	src, err := decodeAll(r, b.opt.Encoding)
	if err != nil {
		return err
	}
	if rest, language := cutOpeningFence(src); len(rest) < len(src) && (b.opt.Format != Markdown || named(language) == Markdown) {
		src = strings.TrimSuffix(strings.TrimRight(rest, " \n"), "\n```")
	}
	switch b.opt.Format {
	case Markdown:
		return readMarkdown(b, src)
	case Anki:
		return readAnkiText(b, src)
	}
	if err := refuseRunOnCards(src); err != nil {
		return err
	}
	if b.opt.Format == Text {
		return readPlainText(b, src)
	}
	return readCSV(b, src)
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
var downloadMarks = pattern(`( [0-9a-f]{32}(_all)?)?( \(\d\d?\))?$`)

func studyFromPath(path string) string {
	name := text.Tidy(downloadMarks().ReplaceAllString(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), ""))
	if slices.Contains([]string{"", "-", ".", "stdin"}, name) || strings.HasPrefix(path, "/dev/") {
		return "Imported"
	}
	return strings.ToValidUTF8(name, "\uFFFD")
}

// interruptible stops a long copy when its context ends.
type interruptible struct {
	ctx context.Context
	r   io.Reader
}

func (i interruptible) Read(p []byte) (int, error) {
	if err := i.ctx.Err(); err != nil {
		return 0, err
	}
	return i.r.Read(p)
}

func errTooMuchText() error { return errPastLimit("64 MiB of text") }

func errTooManyCells() error { return errPastLimit(text.Number(maxCells) + " cells") }

func errPastLimit(limit string) error {
	return fault.New(fault.Invalid, "The file is past the import limit of %s.", limit).
		Then("Split it and import the parts.")
}
