package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/coach/coach/prep/audit"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// The exit codes.
const (
	exitOK          = 0
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// A usageError is a command line that makes no sense.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported fails a command that has already said why.
var errReported = errors.New("reported")

// exit reports how a command ended, and is the one place that picks an exit code.
func (a *app) exit(cmd *cobra.Command, err error) int {
	switch {
	case err == nil, errors.Is(err, syscall.EPIPE):
		return exitOK
	case errors.Is(err, errReported):
		return exitFailed
	case !a.started, errors.As(err, &usageError{}):
		fmt.Fprintf(a.Err, "coach: %s\nUsage: %s\nRun '%s --help' for examples.\n",
			text.Line(err.Error()), strings.TrimSuffix(cmd.UseLine(), " [flags]"), cmd.CommandPath())
		return exitUsage
	case errors.Is(err, audit.ErrDeclined):
		fmt.Fprintln(a.Err, "coach: Not confirmed; nothing was done.")
		return exitFailed
	}

	f := fault.From(err)
	interrupted := errors.Is(err, context.Canceled)
	if interrupted && f.Code == fault.Internal {
		f = fault.New(fault.Unavailable, "Interrupted.")
	}
	if a.json {
		_ = writeJSON(a.Err, struct { // there is nowhere else to report to
			Summary string       `json:"summary"`
			Error   *fault.Error `json:"error"`
		}{f.Error(), f})
	} else {
		fmt.Fprintln(a.Err, "coach:", text.Line(f.Error()))
	}
	if interrupted {
		return exitInterrupted
	}
	return exitFailed
}
