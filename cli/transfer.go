package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/transfer"
)

func (a *app) transferCommands() []*cobra.Command {
	return []*cobra.Command{a.importCommand(), a.exportCommand(), a.backupCommand()}
}

// formatNamed reads --format, which may be left out.
func formatNamed(name string) (format.Format, error) {
	if name == "" {
		return "", nil
	}
	return format.Parse(name)
}

// offer completes a flag from a fixed list.
func offer(cmd *cobra.Command, flag string, values ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)) // it fails only for an unknown flag
}

func (a *app) backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy the database, safely while it is in use",
		Long:  "Copy the whole database to a file, safely while servers are writing. `coach prep import FILE` restores from it.",
		Example: `  coach prep backup ~/Backups/coach.backup
  coach prep import ~/Backups/coach.backup`,
		Args: cobra.MatchAll(cobra.ExactArgs(1), func(_ *cobra.Command, args []string) error {
			if args[0] == "-" || args[0] == "" {
				return usagef("a backup needs a FILE; for a pipe, use `coach prep export`")
			}
			return nil
		}),
		RunE: a.withStore(func(ctx context.Context, s *prep.Service, args []string) error {
			written, err := transfer.Backup(ctx, s, args[0])
			return a.say(written, written.Summary, err)
		}),
	}
}
