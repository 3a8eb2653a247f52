package format

import (
	"context"
	"io"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// The limits on a file.
const (
	MaxText       = 64 << 20 // bytes of a text file, or of a workbook once unpacked
	MaxCollection = 1 << 30  // bytes of an Anki collection once unpacked

	// A file of empty cells or one-letter lines costs far more memory than its size.
	maxLines   = 2_000_000
	MaxCells   = 10_000_000
	MaxColumns = 16_384 // as in Excel

	maxOutline = 256 << 20 // bytes of text in all of an import's items
	spareText  = 4 << 20   // what a file of any size may expand into
)

// ErrTooMuchText refuses a file past [MaxText].
func ErrTooMuchText() error { return ErrPastLimit("64 MiB of text") }

// ErrTooManyCells refuses a file past [MaxCells].
func ErrTooManyCells() error { return ErrPastLimit(text.Number(MaxCells) + " cells") }

// ErrPastLimit refuses a file, and names the limit in words such as "1 GiB".
func ErrPastLimit(limit string) error {
	return fault.New(fault.Invalid, "The file is past the import limit of %s.", limit).
		Then("Split it and import the parts.")
}

// Interruptible returns a reader that fails once ctx ends, which stops a long copy.
func Interruptible(ctx context.Context, r io.Reader) io.Reader { return interruptible{ctx, r} }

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
