package transfer

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/files"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/starter"
	"github.com/coach/coach/store"
)

// ImportInput names what to import: a Starter, or else a file.
type ImportInput struct {
	Starter string
	Path    string
	Reader  io.Reader // read instead of Path, which then only suggests a format and a name
	format.Options

	DryRun   bool
	Progress func(Progress) // called often; may be nil
}

// Progress says how far an import has got. Total is 0 where it is not known.
type Progress struct {
	Step        string
	Done, Total int
}

// errDryRun rolls a dry run back. It does all the work, so its report is the real one.
var errDryRun = errors.New("dry run")

// Import merges a file into the owner's data, whole or not at all.
func Import(ctx context.Context, s *prep.Service, in ImportInput) (Report, error) {
	report, err := stageAndMerge(ctx, s, in)
	if errors.Is(err, store.ErrStage) {
		err = fault.New(fault.Unavailable, "The temporary folder is full or cannot be written; nothing was changed.").
			Then("Free some space, or set TMPDIR to another folder.").Because(err)
	}
	if err != nil {
		return Report{}, prep.Explain(err, s.DB().Path())
	}
	return report, nil
}

func stageAndMerge(ctx context.Context, s *prep.Service, in ImportInput) (report Report, err error) {
	if in.Study != "" {
		if in.Study, err = item.CheckName("study", in.Study); err != nil {
			return report, err
		}
	}
	b, err := newBundle(ctx, in.Progress)
	if err != nil {
		return report, err
	}
	defer b.stage.Close()
	if err := b.read(ctx, s, in); err != nil {
		return report, err
	}
	if err := b.link(); err != nil {
		return report, err
	}
	if err := b.aimAt(in.Study); err != nil {
		return report, err
	}

	_, err = prep.WriteBulk(ctx, s, func(tx *prep.Tx) (none struct{}, err error) {
		m := merge{bundle: b, tx: tx, named: in.Study != "", starter: in.Starter != ""}
		if err := m.run(); err != nil {
			return none, err
		}
		if report = m.finish(in.DryRun); in.DryRun {
			return none, errDryRun
		}
		b.progress(Progress{Step: "Saving"})
		return none, nil
	})
	if errors.Is(err, errDryRun) {
		err = nil
	}
	return report, err
}

func (b *bundle) read(ctx context.Context, s *prep.Service, in ImportInput) error {
	if in.Starter != "" {
		plan, err := starter.Load(in.Starter)
		if err != nil {
			return err
		}
		return b.addOutline(plan)
	}
	if in.Reader == nil {
		if err := refuseDatabase(s, in.Path); err != nil {
			return err
		}
		file, err := os.Open(in.Path)
		if err != nil {
			return unreadable(err)
		}
		defer file.Close()
		in.Reader = file
	}
	return unreadable(b.readFile(ctx, s.Owner(), in))
}

func (b *bundle) readFile(ctx context.Context, owner string, in ImportInput) error {
	b.progress(Progress{Step: "Reading"})
	r := bufio.NewReaderSize(in.Reader, format.HeadSize)
	head, err := r.Peek(format.HeadSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if in.Format == "" {
		in.Format = files.Detect(in.Path, head)
	}
	b.report.Format = in.Format

	file, size := regular(in.Reader)
	switch in.Format {
	case format.JSON:
		return b.readJSON(ctx, r, size, in.Encoding)
	case format.Backup:
		if file != nil && in.Path != "" {
			return b.readBackup(ctx, in.Path, owner)
		}
		return b.readBackupFrom(ctx, r, owner)
	}
	var whole io.Reader = r
	if file != nil {
		whole = file // an archive is then read in place
	}
	outline, err := files.Read(ctx, whole, in.Path, in.Options)
	if err != nil {
		return err
	}
	return b.addOutline(outline)
}

// regular returns r and its size if it is a regular file.
func regular(r io.Reader) (*os.File, int64) {
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return file, info.Size()
		}
	}
	return nil, 0
}

// unreadable explains a failure of the file system on the way in.
func unreadable(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok && fault.Is(err, fault.Internal) {
		code := fault.Invalid
		if errors.Is(err, fs.ErrNotExist) {
			code = fault.NotFound
		}
		return fault.New(code, "Cannot %s %q: %v.", e.Op, e.Path, e.Err).Then("Give the path of a file that you can read.").Because(err)
	}
	return err
}

// refuseDatabase keeps the database in use from being replaced, and from being
// opened as a plain file, whose closing would drop SQLite's locks.
func refuseDatabase(s *prep.Service, path string) error {
	if s.DB().Owns(path) {
		return fault.New(fault.Invalid, "%q is part of the database that coach is using.", path).Then("Name another file.")
	}
	return nil
}
