package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cli/nextstep"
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
		a.reportUsage(cmd, err)
		return exitUsage
	case errors.Is(err, audit.ErrDeclined):
		err = fault.New(fault.Invalid, "Not confirmed; nothing was done.")
	case errors.Is(err, context.Canceled):
		if fault.Is(err, fault.Internal) {
			err = fault.New(fault.Unavailable, "Interrupted.")
		}
		a.report(err)
		return exitInterrupted
	}
	a.report(err)
	return exitFailed
}

func (a *app) report(err error) {
	report := nextstep.Fault(err).Report()
	if a.json {
		_ = writeJSON(a.Err, report) // there is nowhere else to report to
		return
	}
	fmt.Fprintln(a.Err, "coach:", text.Line(report.Summary))
}

func (a *app) reportUsage(cmd *cobra.Command, err error) {
	usage := strings.TrimSuffix(cmd.UseLine(), " [flags]")
	if a.json {
		a.report(fault.New(fault.Invalid, "Wrong usage: %s.", strings.TrimRight(err.Error(), ".?")).Then("Use `%s`.", usage))
		return
	}
	fmt.Fprintf(a.Err, "coach: %s\nUsage: %s\nRun '%s --help' for examples.\n", text.Line(err.Error()), usage, cmd.CommandPath())
}
