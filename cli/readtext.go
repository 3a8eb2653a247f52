package cli

import (
	"context"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// readText reads stdin to its end.
func (a *app) readText(ctx context.Context, what string, maxChars int) (string, error) {
	if a.InTerminal {
		a.Note("Type the " + what + ", then press Ctrl-D on an empty line (on Windows, Ctrl-Z and Enter).")
	}
	return readTextFrom(ctx, a.In, what, maxChars)
}

// readTextFrom reads text as an editor on any system would have saved it.
func readTextFrom(ctx context.Context, r io.Reader, what string, maxChars int) (string, error) {
	maxBytes := 4 * (maxChars + 1)
	var data []byte
	done := make(chan error, 1)
	go func() { // a read cannot be cancelled, only left behind
		var err error
		data, err = io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), int64(maxBytes)+1))
		done <- err
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case err := <-done:
		if len(data) > maxBytes {
			err = fault.New(fault.Invalid, "The %s is longer than the limit of %s.", what, text.Count(maxChars, "character")).Then("Shorten it.")
		}
		return strings.TrimRight(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n"), err
	}
}
