package transfer

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/format/files"
	"github.com/coach/coach/prep/item"
)

// ImportInput names what to import: a Starter, or else one Path, or else several Paths.
type ImportInput struct {
	Starter string
	Path    string    // a file or a folder
	Reader  io.Reader // read instead of Path, which then only suggests a format and a name
	Paths   []string
	format.Options

	DryRun   bool
	Progress func(Progress) // called often; may be nil
}

// Progress says how far an import has got. Total is 0 where it is not known.
type Progress struct {
	Step        string
	Done, Total int
}

// Import merges files into the owner's data, whole or not at all. They are read before the write lock is taken.
func Import(ctx context.Context, s *prep.Service, in ImportInput) (Report, error) {
	report, err := readAndMerge(ctx, s, in)
	if err != nil {
		return Report{}, prep.Explain(unreadable(err), s.DB().Path())
	}
	return report.summarised(in.DryRun), nil
}

func readAndMerge(ctx context.Context, s *prep.Service, in ImportInput) (Report, error) {
	in, err := in.checked(s)
	if err != nil {
		return Report{}, err
	}
	in.Progress(Progress{Step: "Reading"})
	in.Options.Progress = func(done, total int) { in.Progress(Progress{"Reading", done, total}) }

	var outline *format.Outline
	switch {
	case in.Starter != "":
		outline, err = starterOutline(in.Starter, in.Study)
	case len(in.Paths) > 0:
		outline, err = files.ReadPaths(ctx, in.Paths, in.Options)
	default:
		return importFile(ctx, s, in)
	}
	if err != nil {
		return Report{}, err
	}
	return importOutline(ctx, s, in, outline)
}

// checked returns the input with its defaults, and with a folder among the Paths.
func (in ImportInput) checked(s *prep.Service) (_ ImportInput, err error) {
	if in.Progress == nil {
		in.Progress = func(Progress) {}
	}
	if in.Study != "" {
		in.Study, err = item.CheckName("study", in.Study)
		if err != nil {
			return in, err
		}
	}
	if in.Type != "" {
		in.Type, err = item.ParseType(string(in.Type))
		if err != nil {
			return in, err
		}
	}
	if in.Starter != "" && (in.Type != "" || in.Items != "") {
		return in, errSaysItself("A starter plan")
	}
	if in.Reader != nil || in.Starter != "" {
		return in, nil
	}
	for _, path := range append([]string{in.Path}, in.Paths...) {
		if err := refuseDatabase(s, path); path != "" && err != nil {
			return in, err
		}
	}
	if info, err := os.Stat(in.Path); err == nil && info.IsDir() {
		in.Paths = []string{in.Path}
	}
	return in, nil
}

// importFile imports one file, which may be an outline or a whole account.
func importFile(ctx context.Context, s *prep.Service, in ImportInput) (Report, error) {
	if in.Reader == nil {
		file, err := os.Open(in.Path)
		if err != nil {
			return Report{}, err
		}
		defer file.Close()
		in.Reader = file
	}
	buffered := bufio.NewReaderSize(in.Reader, format.HeadSize)
	head, err := buffered.Peek(format.HeadSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return Report{}, err
	}
	in.Format = cmp.Or(in.Format, files.Detect(in.Path, head))
	file, size := regular(in.Reader)
	if files.IsAccount(in.Format, head) {
		if in.Type != "" || in.Items != "" {
			return Report{}, errSaysItself("An export or a backup")
		}
		return importSnapshot(ctx, s, in, buffered, size)
	}

	var whole io.Reader = buffered
	if file != nil {
		whole = file // an archive is then read in place
	}
	outline, err := files.Read(ctx, whole, in.Path, in.Options)
	if err != nil {
		return Report{}, err
	}
	if in.Path != "" && !strings.HasPrefix(in.Path, "/dev/") { // a pipe is another file each time
		outline.SetPath(files.Identity(in.Path))
	}
	return importOutline(ctx, s, in, outline)
}

// errDryRun rolls a dry run back. It does all the work, so its report is the real one.
var errDryRun = errors.New("dry run")

// rollBackIfDry runs an import in one transaction, which a dry run gives up at the end.
func rollBackIfDry(ctx context.Context, s *prep.Service, dry bool, attempts int, merge func(*prep.Tx) (Report, error)) (Report, error) {
	var report Report
	_, err := prep.WriteImport(ctx, s, attempts, func(tx *prep.Tx) (none struct{}, err error) {
		report, err = merge(tx)
		if err == nil && dry {
			return none, errDryRun
		}
		return none, err
	})
	if errors.Is(err, errDryRun) {
		return report, nil
	}
	return report, err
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

func errSaysItself(what string) error {
	return fault.New(fault.Invalid, "%s says itself what its items are, and of what type.", what).Then("Import it as it is.")
}
