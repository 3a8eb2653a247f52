// Package cli is coach's command line: commands, configuration and wiring. It
// only translates: the rules are in package prep.
//
// Start at [Main]. Each feature's commands are in the file named for it.
package cli

import (
	"context"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
)

// app is what the commands share. Nothing in it is opened before a command asks.
type app struct {
	*ui.Streams
	db   string // --db
	json bool   // --json

	store      *prep.Service
	started    bool   // the command line was accepted, so an error is not one of usage
	command    string // the name of the one that is running
	finishSync func() // set once the store is open
}

func init() { cobra.EnableCommandSorting = false } // help lists commands in the order of use

// Main runs the command in os.Args and returns its exit code.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once

	a := &app{Streams: ui.System()}
	defer a.close()
	cmd, err := a.root().ExecuteContextC(ctx)
	return a.exit(cmd, err)
}

// Commands returns the command tree, for generating references from it.
func Commands() *cobra.Command { return (&app{Streams: ui.System()}).root() }

func (a *app) root() *cobra.Command {
	root := group(&cobra.Command{
		Use:   "coach",
		Short: "Prepare for interviews, with an assistant or in the terminal",
		Example: `  coach prep import --starter backend   # begin with a built-in plan
  coach prep review                     # study what is due
  coach setup claude-desktop            # let an assistant quiz you`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}, []*cobra.Command{a.prepCommand(), a.cadenceCommand()}, a.setupCommands(), []*cobra.Command{a.serveCommand()}, a.tokenCommands())

	root.PersistentFlags().StringVar(&a.db, "db", "", "database `file` (default $COACH_DB, else coach/coach.db in the user's data folder)")
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print the result as JSON")
	root.SetIn(a.In)
	root.SetOut(a.Out)
	root.SetErr(a.Err)
	root.InitDefaultCompletionCmd()
	a.watchUsage(root)
	return root
}

func (a *app) prepCommand() *cobra.Command {
	cmd := group(&cobra.Command{
		Use:   "prep",
		Short: "Keep studies and review them by spaced repetition",
		Example: `  coach prep add Backend Databases MVCC "B-tree indexes"
  coach prep due
  coach prep log MVCC 4`,
	})
	section(cmd, "Study", a.reviewCommands(),
		[]*cobra.Command{a.dueCommand(), a.logCommand(), a.undoCommand(), a.historyCommand(), a.goalCommand(), a.statsCommand()})
	section(cmd, "Interviews", []*cobra.Command{a.mockCommand(), a.recordCommand(), a.archiveCommand()})
	section(cmd, "Organise",
		[]*cobra.Command{a.addCommand(), a.listCommand(), a.searchCommand(), a.editCommand(), a.removeCommand(), a.restoreCommand()},
		a.bulkCommands())
	section(cmd, "Your data", a.transferCommands(), []*cobra.Command{a.settingsCommand(), a.wipeCommand()})
	return cmd
}

// section adds children that the parent's help lists under a heading.
func section(parent *cobra.Command, title string, children ...[]*cobra.Command) {
	parent.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, child := range slices.Concat(children...) {
		child.GroupID = title
		parent.AddCommand(child)
	}
}

func (a *app) cadenceCommand() *cobra.Command {
	return group(&cobra.Command{
		Use:   "cadence",
		Short: "Sit practice interviews on a cadence service",
		Example: `  coach cadence login
  coach cadence practice`,
	}, a.loginCommands(), a.practiceCommands(), a.interviewCommands())
}

// group makes cmd a parent, which prints its help when run bare and refuses an unknown child.
func group(cmd *cobra.Command, children ...[]*cobra.Command) *cobra.Command {
	cmd.AddCommand(slices.Concat(children...)...)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		return errUnknownCommand(cmd, args[0])
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	return cmd
}
