package transfer

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/store"
)

// Written is a file that an export or a backup made.
type Written struct {
	Summary string `json:"summary"`
	Path    string `json:"path"`
	Bytes   int64  `json:"bytes"`
}

func (w Written) size() string {
	if w.Bytes < 1e6 {
		return fmt.Sprintf("%.1f kB", float64(w.Bytes)/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(w.Bytes)/1e6)
}

// replace has fill write an empty private file, which then takes path's place in one step.
func replace(s *prep.Service, path string, fill func(temporary string) error) (Written, error) {
	if err := refuseDatabase(s, path); err != nil {
		return Written{}, err
	}
	target := path
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		target = linked // a link stays a link
	}
	if info, err := os.Stat(target); err == nil && !info.Mode().IsRegular() {
		return Written{}, fault.New(fault.Invalid, "%q is a folder or a device, not a file.", path).Then("Name a file.")
	}
	size, err := store.ReplaceFile(target, fill)
	if err != nil {
		return Written{}, unwritable(s, path, err)
	}
	return Written{Path: path, Bytes: size}, nil
}

func unwritable(s *prep.Service, path string, err error) error {
	cause := causeOf(err)
	if cause == "" {
		return prep.Explain(err, s.DB().Path())
	}
	return fault.New(fault.Unavailable, "Cannot write %q: %s. Any file of that name is as it was.", path, cause).
		Then("Choose a folder that exists, that you can write to and that has room.").Because(err)
}

// causeOf words a failure of the file system without its path. It returns "" for any other error.
func causeOf(err error) string {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err.Error()
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err.Error()
	}
	if errors.Is(err, store.ErrFull) {
		return "the disk is full or failing"
	}
	return ""
}
