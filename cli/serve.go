package cli

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"runtime/debug"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/coach/coach/mcpserver"
	"github.com/coach/coach/mcpserver/remote"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
)

func (a *app) serveCommand() *cobra.Command {
	var readOnly bool
	var toolsets []string
	var web remote.Options
	httpFlags := remoteFlags(&web)
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the MCP server for an assistant",
		Long: "Run the MCP server on stdin and stdout. An assistant starts this itself; `coach setup` tells it how.\n" +
			"With --http, serve at /mcp instead, so that Claude or ChatGPT on a phone can reach it through a tunnel or proxy.",
		Example: `  coach serve
  coach serve --read-only --toolsets prep
  coach token create phone && coach serve --http 127.0.0.1:8080 --public-url https://coach.example.com`,
		Args: func(cmd *cobra.Command, args []string) (err error) {
			httpFlags.VisitAll(func(flag *pflag.Flag) {
				if flag.Changed && web.Addr == "" {
					err = usagef("serving HTTP needs --http with an address, such as 127.0.0.1:8080")
				}
			})
			return cmp.Or(cobra.NoArgs(cmd, args), err)
		},
		RunE: a.withStore(func(ctx context.Context, s *prep.Service, _ []string) error {
			options, err := a.serverOptions(s, toolsets, readOnly)
			if err != nil {
				return err
			}
			if !readOnly {
				indexing, stop := context.WithCancel(ctx)
				defer stop()
				go s.IndexWhileIdle(indexing)
			}
			if web.Addr != "" {
				web.MCP = options
				return a.serveHTTP(ctx, web)
			}
			if a.InTerminal {
				fmt.Fprintln(a.Err, "Waiting for MCP messages on stdin; Ctrl-C stops. To connect an assistant, run `coach setup`.")
			}
			return mcpserver.ServeStdio(ctx, mcpserver.New(options), a.In, a.Out)
		}),
	}
	cmd.Flags().BoolVar(&readOnly, "read-only", false, "list only the tools that change nothing")
	cmd.Flags().StringSliceVar(&toolsets, "toolsets", []string{"prep", "cadence"}, "the groups of tools to list")
	cmd.Flags().AddFlagSet(httpFlags)
	return cmd
}

func remoteFlags(o *remote.Options) *pflag.FlagSet {
	flags := pflag.NewFlagSet("http", pflag.ContinueOnError)
	flags.StringVar(&o.Addr, "http", "", "serve HTTP on this `address`, such as 127.0.0.1:8080")
	flags.StringVar(&o.PublicURL, "public-url", "", "the https `URL` that clients reach it by (default: the address, if on loopback)")
	flags.StringVar(&o.Provider.Issuer, "oidc-issuer", "", "accept the tokens of the OIDC provider at this `URL`")
	flags.StringVar(&o.Provider.Audience, "oidc-audience", "", "the `audience` that they must name (default: the public URL with /mcp)")
	flags.StringVar(&o.Provider.LocalSubject, "oidc-local-subject", "", "the provider's `subject` that acts as the local user")
	flags.IntVar(&o.RateLimit, "rate-limit", 120, "allow each user `N` requests a minute; 0 for no limit")
	flags.IntVar(&o.StorageMiB, "storage-limit", 64, "let each user but local store this many `MiB`; 0 for no limit")
	flags.StringSliceVar(&o.AllowedOrigins, "allow-origin", nil, "let web pages of this `origin` call the server")
	flags.StringVar(&o.Contact, "contact", "", "`text` that tells users how to reach you, for the support and privacy pages")
	flags.BoolVar(&o.NoAuth, "insecure-no-auth", false, "let any program on this machine act as the local user; for development")
	return flags
}

func (a *app) serveHTTP(ctx context.Context, o remote.Options) error {
	o.Now, o.Log = time.Now, slog.New(slog.NewJSONHandler(a.Err, nil))
	server, err := remote.Listen(ctx, o)
	if err != nil {
		return err
	}
	// A call leaves much short-lived garbage, beside very few live objects.
	// Collecting less often trades some 30 MiB for more calls a second.
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(128 << 20)
	}
	if a.ErrTerminal {
		fmt.Fprintf(a.Err, "Add %s to your assistant as a connector. Ctrl-C stops.\n", server.Endpoint())
	}
	return server.Serve(ctx)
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
