package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/coach/coach/prep/transfer"
	"github.com/coach/coach/prep/transfer/folder"
)

func (a *app) syncCommand() *cobra.Command {
	var in transfer.SyncInput
	var off bool
	cmd := &cobra.Command{
		Use:   "sync [FOLDER]",
		Short: "Keep several machines in step through a shared folder",
		Long: `Keep several machines in step through a folder that they share, such as one in
Dropbox or iCloud Drive. Each machine writes one file there and merges the others'.
Name the folder once on each machine; from then on coach syncs by itself.
A new machine starts from what is in the folder.
Never put the database itself in such a folder.`,
		Example: `  coach prep sync ~/Dropbox/coach
  coach prep sync         # now, and say how it stands
  coach prep sync --off`,
		Args: cobra.MatchAll(cobra.MaximumNArgs(1), func(_ *cobra.Command, args []string) error {
			switch {
			case len(args) == 0:
				return nil
			case off:
				return usagef("--off takes no FOLDER")
			case args[0] == "":
				return usagef("the FOLDER is empty")
			}
			in.Folder = expandHome(args[0])
			return nil
		}),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(cmd *cobra.Command, _ []string) error {
			synced, err := a.sync(cmd.Context(), in, off)
			return show(a, synced, err, a.drawSynced)
		},
	}
	cmd.Flags().BoolVar(&off, "off", false, "stop syncing, and leave the folder as it is")
	cmd.Flags().BoolVar(&in.Background, "background", false, "keep what there is to say for the next command")
	_ = cmd.Flags().MarkHidden("background") // it fails only for an unknown flag
	return cmd
}

func (a *app) sync(ctx context.Context, in transfer.SyncInput, off bool) (transfer.Synced, error) {
	if missing := a.requireDatabase(); missing != nil {
		if !a.mayMakeDatabase(in) {
			return transfer.Synced{}, missing
		}
		in.NewDatabase = true
	}
	s, err := a.open(ctx)
	if err != nil {
		return transfer.Synced{}, err
	}
	if off {
		return transfer.StopSync(ctx, s)
	}
	return transfer.Sync(ctx, s, in)
}

// mayMakeDatabase lets a new machine start from a folder. A database that the user
// has named may be a typo or on a disk that is away, so it takes more to be made.
func (a *app) mayMakeDatabase(in transfer.SyncInput) bool {
	if a.dbSetting() == "" {
		return true
	}
	files, _ := folder.List(in.Folder) // one that cannot be read has nothing to start from
	_, err := os.Stat(filepath.Dir(a.dbPath()))
	return len(files) > 0 && err == nil
}

func (a *app) drawSynced(synced transfer.Synced) error {
	if err := a.say(synced, synced.Summary, nil); err != nil {
		return err
	}
	for _, skipped := range synced.Skipped {
		a.Say(fmt.Sprintf("Skipped %q: %s.", skipped.File, skipped.Reason))
	}
	for _, note := range synced.Notes {
		a.Say(transfer.Sentence(note))
	}
	return nil
}
