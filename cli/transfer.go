package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/transfer"
)

func (a *app) transferCommands() []*cobra.Command {
	return []*cobra.Command{a.importCommand(), a.exportCommand(), a.backupCommand(), a.syncCommand()}
}

// withExistingStore is [app.withStore] after [app.requireDatabase].
func (a *app) withExistingStore(act action) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if err := a.requireDatabase(); err != nil {
			return err
		}
		return a.withStore(act)(cmd, args)
	}
}

// requireDatabase refuses to go on without a database, where opening would make
// an empty one whose backup or export could replace a good file.
func (a *app) requireDatabase() error {
	path := a.dbPath()
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return fault.New(fault.NotFound, "There is no database at %q, so nothing was written.", path).
			Then("Check --db and COACH_DB, and that its disk is mounted.")
	}
	return nil // opening explains any other trouble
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
		RunE: a.withExistingStore(func(ctx context.Context, s *prep.Service, args []string) error {
			written, err := transfer.Backup(ctx, s, args[0])
			return a.say(written, written.Summary, err)
		}),
	}
}
