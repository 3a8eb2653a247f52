package format

import (
	"io"
	"os"

	"github.com/coach/coach/prep/fault"
)

// Spool copies r to a private temporary file, which the caller discards.
func Spool(r io.Reader) (*os.File, int64, error) {
	tmp, err := os.CreateTemp("", "coach-import-*")
	if err != nil {
		return nil, 0, err
	}
	size, err := io.Copy(tmp, io.LimitReader(r, MaxCollection+1))
	if err == nil && size > MaxCollection {
		err = ErrPastLimit("1 GiB")
	}
	if err != nil {
		Discard(tmp)
		return nil, 0, err
	}
	return tmp, size, nil
}

// Discard removes what [Spool] made.
func Discard(tmp *os.File) {
	tmp.Close()
	os.Remove(tmp.Name())
}

// ErrDamaged blames the file for err, unless err already has its own words.
func ErrDamaged(f Format, err error) error {
	if fault.Is(err, fault.Invalid) {
		return err
	}
	return fault.New(fault.Invalid, "The file is damaged, cut short, or not an .%s file: %q.", f, err.Error()).
		Then("Download or export it again.").Because(err)
}
