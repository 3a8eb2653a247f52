package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/coach/coach/mcpserver"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
)

func (a *app) serveCommand() *cobra.Command {
	var readOnly bool
	var toolsets []string
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the MCP server for an assistant",
		Long:  "Run the MCP server on stdin and stdout. An assistant starts this itself; `coach setup` tells it how.",
		Example: `  coach serve
  coach serve --read-only --toolsets prep`,
		Args: cobra.NoArgs,
		RunE: a.withStore(func(ctx context.Context, s *prep.Service, _ []string) error {
			options, err := a.serverOptions(s, toolsets, readOnly)
			if err != nil {
				return err
			}
			if a.InTerminal {
				fmt.Fprintln(a.Err, "Waiting for MCP messages on stdin; Ctrl-C stops. To connect an assistant, run `coach setup`.")
			}
			return mcpserver.ServeStdio(ctx, mcpserver.New(options), a.In, a.Out)
		}),
	}
	cmd.Flags().BoolVar(&readOnly, "read-only", false, "list only the tools that change nothing")
	cmd.Flags().StringSliceVar(&toolsets, "toolsets", []string{"prep", "cadence"}, "the groups of tools to list")
	return cmd
}

func (a *app) serverOptions(s *prep.Service, toolsets []string, readOnly bool) (o mcpserver.Options, err error) {
	if len(toolsets) == 0 || slices.ContainsFunc(toolsets, func(name string) bool { return name != "prep" && name != "cadence" }) {
		return o, fault.New(fault.Invalid, "--toolsets takes prep, cadence or both, separated by a comma.")
	}
	o = mcpserver.Options{Version: version(), Prep: s, Audit: a.auditLog(), ReadOnly: readOnly, NoStudy: !slices.Contains(toolsets, "prep")}
	if slices.Contains(toolsets, "cadence") {
		o.Interviews, err = a.serverInterviews(s)
	}
	if err == nil && o.NoStudy && o.Interviews == nil {
		err = fault.New(fault.Invalid, "--toolsets cadence leaves no tool until you run `coach cadence login` or set CADENCE_API_URL, CADENCE_EMAIL and CADENCE_PASSWORD.")
	}
	return o, err
}
