package format

import (
	"archive/zip"
	"io"
	"os"
	"strings"

	"github.com/coach/coach/prep/fault"
)

// readArchive reads a workbook or an Anki package, whichever the ZIP holds.
// The file is nil when the input is a pipe.
func readArchive(b *builder, r io.Reader, file *io.SectionReader) error {
	if file == nil {
		// A ZIP's index is at its end.
		tmp, size, err := spool(r)
		if err != nil {
			return err
		}
		defer discard(tmp)
		file = io.NewSectionReader(tmp, 0, size)
	}
	z, err := zip.NewReader(file, file.Size())
	if z == nil {
		return errDamaged(b.opt.Format, err)
	}
	files := make(map[string]*zip.File, len(z.File))
	for _, f := range z.File {
		files[strings.ToLower(strings.ReplaceAll(f.Name, `\`, "/"))] = f
	}
	// A current package also holds an old collection, whose one note asks the user to update Anki.
	for _, name := range []string{"collection.anki21b", "collection.anki21", "collection.anki2"} {
		if f := files[name]; f != nil {
			b.out.Format = APKG
			return readPackage(b, f)
		}
	}
	if files["xl/workbook.xml"] != nil {
		b.out.Format = XLSX
		return readWorkbook(b, files)
	}
	return fault.New(fault.Invalid, "The file is a ZIP archive, but neither an Excel workbook nor an Anki package.").
		Then("Unpack it, or save it as .xlsx or CSV, and import that.")
}

// spool copies r to a private temporary file, which the caller discards.
func spool(r io.Reader) (*os.File, int64, error) {
	tmp, err := os.CreateTemp("", "coach-import-*")
	if err != nil {
		return nil, 0, err
	}
	size, err := io.Copy(tmp, io.LimitReader(r, maxCollection+1))
	if err == nil && size > maxCollection {
		err = errPastLimit("1 GiB")
	}
	if err != nil {
		discard(tmp)
		return nil, 0, err
	}
	return tmp, size, nil
}

func discard(tmp *os.File) {
	tmp.Close()
	os.Remove(tmp.Name())
}

// errDamaged blames the file for err, unless err already has its own words.
func errDamaged(f Format, err error) error {
	if fault.Is(err, fault.Invalid) {
		return err
	}
	return fault.New(fault.Invalid, "The file is damaged, cut short, or not an .%s file: %q.", f, err.Error()).
		Then("Download or export it again.").Because(err)
}
