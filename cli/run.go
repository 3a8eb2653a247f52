package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cli/nextstep"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/audit"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// An action is the body of a command that works on the study store.
type action func(ctx context.Context, s *prep.Service, args []string) error

// withStore opens the store for an action.
func (a *app) withStore(act action) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		s, err := a.open(cmd.Context())
		if err != nil {
			return err
		}
		return act(cmd.Context(), s, args)
	}
}

// show prints a use case's result: as it is with --json, and else as draw sees fit.
func show[T any](a *app, result T, err error, draw func(T) error) error {
	switch {
	case err != nil:
		return err
	case a.json:
		return writeJSON(a.Out, result)
	}
	return draw(result)
}

// say is [show] for a result whose summary is all that a person needs.
func (a *app) say(result any, summary string, err error) error {
	return show(a, result, err, func(any) error {
		a.Say(nextstep.Summary(summary))
		return nil
	})
}

// writeJSON also escapes the controls that JSON allows and a terminal obeys.
func writeJSON(w io.Writer, v any) error {
	var encoded, safe strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(v); err != nil {
		return err
	}
	safe.Grow(encoded.Len())
	for _, r := range encoded.String() {
		if r > '~' && text.Obeyed(r) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	_, err := io.WriteString(w, safe.String())
	return err
}

// confirm lets a person decide on something that cannot be undone. It returns
// nil only if they said yes, or gave --yes.
func (a *app) confirm(ctx context.Context, consequences string, yes bool) error {
	if yes {
		audit.From(ctx).Confirmed = audit.ByFlag
		return nil
	}
	if !a.InTerminal || !a.ErrTerminal {
		return fault.New(fault.Invalid, "Nothing was done. %s", consequences).Then("There is no terminal to ask on; add --yes to go ahead.")
	}
	agreed, err := a.Confirm(ctx, consequences+"\nGo ahead?")
	if err != nil {
		return err
	}
	if !agreed {
		return audit.ErrDeclined
	}
	audit.From(ctx).Confirmed = audit.ByPrompt
	return nil
}

// given returns a flag's value if it was on the command line, and else nil.
func given[T any](cmd *cobra.Command, flag string, value T) *T {
	if cmd.Flags().Changed(flag) {
		return &value
	}
	return nil
}

func itoa[T ~int | ~int64](n T) string { return strconv.FormatInt(int64(n), 10) }
