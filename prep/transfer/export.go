package transfer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/anki"
	"github.com/coach/coach/prep/format/markdown"
	"github.com/coach/coach/prep/format/sheet"
	"github.com/coach/coach/prep/transfer/snapshot"
	"github.com/coach/coach/sm2"
)

// Table is what the rows of a CSV export are.
type Table string

// The tables.
const (
	Subtopics  Table = "subtopics"
	Attempts   Table = "attempts"
	Interviews Table = "interviews"
)

// Next steps of an export.
const (
	MakeBackup     fault.Step = "Make a backup instead."
	ExportCSV      fault.Step = "Export CSV."
	ExportAttempts fault.Step = "Export the table of attempts."
)

// ExportInput says what to export. The zero value is everything, as JSON.
type ExportInput struct {
	Format  format.Format
	StudyID int64
	Table   Table    // for CSV
	Since   *sm2.Day // for the table of attempts
}

// Settled returns the input with its defaults, which may follow the name of the
// file that it is for, or says why its parts do not go together.
func (in ExportInput) Settled(path string) (ExportInput, error) {
	if in.Since != nil {
		in.Table = cmp.Or(in.Table, Attempts)
	}
	in.Format = cmp.Or(in.Format, format.ByExtension(path))
	switch {
	case in.Format == format.Text:
		in.Format = format.Anki
	case in.Format == "" && in.Table != "":
		in.Format = format.CSV
	case in.Format == "":
		in.Format = format.JSON
	}

	switch {
	case in.Format == format.Backup:
		return in, fault.New(fault.Invalid, "Export does not write a database.").Suggest(MakeBackup)
	case writers[in.Format] == nil:
		return in, fault.New(fault.Invalid, "Export does not write %s.", in.Format).Then("Choose json, csv, markdown, anki or ics.")
	case in.Table != "" && in.Format != format.CSV:
		return in, fault.New(fault.Invalid, "A table and a first day are for CSV, not %s.", in.Format).Suggest(ExportCSV)
	case in.Table != "" && in.Table != Subtopics && in.Table != Attempts && in.Table != Interviews:
		return in, fault.New(fault.Invalid, "There is no table %q.", in.Table).Then("Choose subtopics, attempts or interviews.")
	case in.Since != nil && in.Table != Attempts:
		return in, fault.New(fault.Invalid, "A first day is for attempts, not %s.", in.Table).Suggest(ExportAttempts)
	}
	return in, nil
}

var writers = map[format.Format]func(io.Writer, *prep.Tx, ExportInput) error{
	format.JSON: func(w io.Writer, tx *prep.Tx, in ExportInput) error {
		return snapshot.Write(w, tx, snapshot.WriteOptions{StudyID: in.StudyID})
	},
	format.CSV: func(w io.Writer, tx *prep.Tx, in ExportInput) error {
		switch in.Table {
		case Attempts:
			return sheet.WriteAttempts(w, attemptRows(tx, in.StudyID, *cmp.Or(in.Since, new(sm2.Day(math.MinInt32)))))
		case Interviews:
			return sheet.WriteInterviews(w, interviewRows(tx, in.StudyID))
		}
		return sheet.WriteSubtopics(w, subtopicRows(tx, in.StudyID))
	},
	format.Markdown: func(w io.Writer, tx *prep.Tx, in ExportInput) error {
		return markdown.Write(w, subtopicRows(tx, in.StudyID))
	},
	format.Anki: func(w io.Writer, tx *prep.Tx, in ExportInput) error {
		return anki.WriteText(w, subtopicRows(tx, in.StudyID))
	},
	format.ICS: func(w io.Writer, tx *prep.Tx, in ExportInput) error {
		return format.WriteICS(w, tx.Now.Time(), calendar(tx, in.StudyID))
	},
}

// Export streams one snapshot of the owner's data to w. It holds no writer up.
func Export(ctx context.Context, s *prep.Service, w io.Writer, in ExportInput) error {
	in, err := in.Settled("")
	if err != nil {
		return err
	}
	_, err = prep.Read(ctx, s, func(tx *prep.Tx) (none struct{}, err error) {
		if in.StudyID != 0 {
			if _, err := tx.Live(prep.KindStudy, in.StudyID); err != nil {
				return none, err
			}
		}
		return none, writers[in.Format](w, tx, in)
	})
	return err
}

// ExportFile is [Export] to a file, which is replaced only once the export is complete.
func ExportFile(ctx context.Context, s *prep.Service, path string, in ExportInput) (Written, error) {
	in, err := in.Settled(path)
	if err != nil {
		return Written{}, err
	}
	fill := func(path string) error {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(Export(ctx, s, file, in), file.Close())
	}
	if info, err := os.Stat(path); err == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeCharDevice) != 0 {
		if err := fill(path); err != nil { // there is nothing to replace
			return Written{}, unwritable(s, path, err)
		}
		return Written{Summary: fmt.Sprintf("Exported %s to %q.", in.Format, path), Path: path}, nil
	}
	out, err := replace(s, path, fill)
	if err == nil {
		out.Summary = fmt.Sprintf("Exported %s to %q (%s).", in.Format, path, out.size())
	}
	return out, err
}
