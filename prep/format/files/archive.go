package files

import (
	"archive/zip"
	"io"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/anki"
	"github.com/coach/coach/prep/format/sheet"
)

// readArchive reads a workbook or an Anki package, whichever the ZIP holds.
// The file is nil when the input is a pipe.
func readArchive(b *format.Builder, r io.Reader, file *io.SectionReader) error {
	if file == nil {
		// A ZIP's index is at its end.
		tmp, size, err := format.Spool(r)
		if err != nil {
			return err
		}
		defer format.Discard(tmp)
		file = io.NewSectionReader(tmp, 0, size)
	}
	b.Allow(file.Size(), archiveGrowth)
	z, err := zip.NewReader(file, file.Size())
	if z == nil {
		return format.ErrDamaged(b.Options.Format, err)
	}
	files := make(map[string]*zip.File, len(z.File))
	for _, f := range z.File {
		files[strings.ToLower(strings.ReplaceAll(f.Name, `\`, "/"))] = f
	}
	// A current package also holds an old collection, whose one note asks the user to update Anki.
	for _, name := range []string{"collection.anki21b", "collection.anki21", "collection.anki2"} {
		if f := files[name]; f != nil {
			b.Options.Format = format.APKG
			return anki.ReadPackage(b, f, file.Size())
		}
	}
	if sheet.IsWorkbook(z) {
		b.Options.Format = format.XLSX
		return sheet.ReadWorkbook(b, z, file)
	}
	return fault.New(fault.Invalid, "The file is a ZIP archive, but neither an Excel workbook nor an Anki package.").
		Then("Unpack it and import the folder, or save it as .xlsx or CSV.")
}
