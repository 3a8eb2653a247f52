package files

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
)

// A gatherer makes one outline of many files.
type gatherer struct {
	*format.Builder
	ctx     context.Context
	options format.Options // the person's

	files        int   // that gave items
	size         int64 // theirs, as text
	readings     []format.Remark
	skipped      format.Skipped
	firstRefusal *format.Remark
}

// ReadPaths makes one outline of files and folders. A file is read as by [Read],
// and one that cannot be stops it all. A folder is a study, whose sub-folders and
// files name its topics; what is no study material in it is skipped and counted.
func ReadPaths(ctx context.Context, paths []string, opt format.Options) (*format.Outline, error) {
	g := &gatherer{ctx: ctx, options: opt}
	g.Builder = format.NewBuilder(ctx, format.Options{Format: format.Several, Progress: opt.Progress})
	seen := map[string]bool{}
	for _, path := range paths {
		whole := Identity(path)
		info, err := os.Stat(path)
		switch {
		case err != nil:
		case seen[whole]:
		case info.IsDir():
			err = g.addFolder(whole)
		default:
			err = g.addFile(path)
		}
		if err != nil {
			return nil, err
		}
		seen[whole] = true
	}

	g.Chose(text.Count(g.files, "file"))
	outline, err := g.Finish()
	if errors.Is(err, format.ErrNoItems) {
		return nil, g.errNoItems()
	}
	if err != nil {
		return nil, err
	}
	outline.Files, outline.Skipped = g.readings, g.skipped
	return outline, nil
}

// Identity returns the path by which a file is known again, from whatever folder it is named.
func Identity(path string) string {
	whole, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	return whole
}

func (g *gatherer) errNoItems() error {
	message := "No file there has anything to import."
	if skipped := g.skipped.String(); skipped != "" {
		message += " " + skipped
	}
	if g.firstRefusal != nil {
		message += fmt.Sprintf(" The first that could not be read is %q: %s", g.firstRefusal.File, g.firstRefusal.Reason)
	}
	return fault.New(fault.Invalid, "%s", message).Then("Import one of the files by itself, to have the best made of it.").Because(format.ErrNoItems)
}

func (g *gatherer) addFile(path string) error {
	outline, err := g.readPath(path, g.options)
	if fault.Is(err, fault.Invalid) {
		problem := fault.From(err)
		problem.Message = fmt.Sprintf("%q: %s", path, problem.Message)
		return problem
	}
	if err != nil {
		return err
	}
	return g.add(outline, path, func(e *format.Entry) { e.Path = Identity(path) })
}

// readPath reads one of the files, and lets the whole outline grow by what that file may.
func (g *gatherer) readPath(path string, opt format.Options) (*format.Outline, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	outline, err := Read(g.ctx, file, path, opt)
	if err != nil {
		return nil, err
	}
	switch whole := wholeFile(file); {
	case whole == nil:
		g.size += format.MaxText // a pipe, whose size is not known
	case outline.Format == format.XLSX || outline.Format == format.APKG:
		g.size += whole.Size() * archiveGrowth / textGrowth
	default:
		g.size += whole.Size()
	}
	g.Allow(g.size, 2*textGrowth) // twice, for the folders' names in each item's topic
	return outline, nil
}

// add puts one file's outline in the whole, after place has had its say on each entry.
func (g *gatherer) add(outline *format.Outline, name string, place func(*format.Entry)) error {
	for _, remarks := range [][]format.Remark{outline.LeftOut, outline.Changed} {
		for i := range remarks {
			remarks[i].File = name
		}
	}
	g.Omit(outline.LeftOut)
	g.Note(outline.Changed)
	g.files++
	g.readings = append(g.readings, format.Remark{File: name, Reason: outline.Reading})
	for e := range outline.Entries() {
		e.File = name
		place(&e)
		g.Add(e)
	}
	return g.Err()
}
