package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coach/coach/prep/fault"
)

// A usageError is a command line that makes no sense.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// watchUsage rewords cobra's complaints about arguments, and lets exit tell
// cobra's errors, which are all of usage, from a command's own.
func (a *app) watchUsage(cmd *cobra.Command) {
	if check := cmd.Args; check != nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			err := check(cmd, args)
			if err == nil || errors.As(err, &usageError{}) || fault.Is(err, fault.Invalid) {
				return err
			}
			return errArgumentCount(cmd, args)
		}
	}
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			a.started, a.command = true, cmd.Name()
			return run(cmd, args)
		}
	}
	for _, child := range cmd.Commands() {
		a.watchUsage(child)
	}
}

// errArgumentCount names what is missing by the words of the usage line.
func errArgumentCount(cmd *cobra.Command, args []string) error {
	required, _, optional := strings.Cut(cmd.Use, "[")
	names := strings.Fields(required)[1:]
	switch {
	case len(args) < len(names):
		return usagef("missing %s", strings.Join(names[len(args):], " and "))
	case len(names) == 0 && !optional:
		return usagef("unexpected argument %q", args[0])
	}
	return usagef("too many arguments; put quotes around a name that has spaces")
}

// errUnknownCommand also looks one level down, for "coach due".
func errUnknownCommand(parent *cobra.Command, name string) error {
	var near []string
	for _, child := range parent.Commands() {
		if slices.ContainsFunc(child.Commands(), func(c *cobra.Command) bool { return c.Name() == name }) {
			near = append(near, child.Name()+" "+name)
		}
	}
	parent.SuggestionsMinimumDistance = 2
	near = append(near, parent.SuggestionsFor(name)...)
	if len(near) > 0 {
		return usagef("unknown command %q; did you mean %q?", name, near[0])
	}
	return usagef("unknown command %q", name)
}

// eitherFlag refuses two flags together, in plainer words than cobra's own check.
func eitherFlag(one, other string) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		if cmd.Flags().Changed(one) && cmd.Flags().Changed(other) {
			return usagef("give --%s or --%s, not both", one, other)
		}
		return nil
	}
}
