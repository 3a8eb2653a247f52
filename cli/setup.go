package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cli/clients"
	"github.com/coach/coach/cli/credentials"
	"github.com/coach/coach/cli/doctor"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

func (a *app) setupCommands() []*cobra.Command {
	return []*cobra.Command{a.setupCommand(), a.doctorCommand()}
}

func (a *app) setupCommand() *cobra.Command {
	var printOnly, remove bool
	cmd := &cobra.Command{
		Use:   "setup [CLIENT]",
		Short: "Connect an assistant to coach",
		Long: `Add coach to an assistant's configuration, on the database that this terminal
uses. The file is backed up first, and the rest of it stays as it is. With no
argument, list the assistants that are installed.

Quit Claude Desktop first: while it runs, it writes over changes to its file.

CLIENT is one of ` + strings.Join(clients.Names(), ", ") + ".",
		Example: `  coach setup
  coach setup claude-desktop
  coach setup codex --print
  coach setup cursor --remove`,
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: clients.Names(),
		PreRunE:   eitherFlag("print", "remove"),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 && (printOnly || remove) {
				return usagef("name a client: %s", strings.Join(clients.Names(), ", "))
			}
			if len(args) == 0 {
				return a.listClients()
			}
			client, err := clients.Named(args[0])
			switch {
			case fault.Is(err, fault.NotFound):
				return usageError{err}
			case err != nil:
				return err
			case remove:
				return a.removeEntry(client)
			}
			launch, err := clients.NewLaunch(a.dbPath(), a.auditLog().Path())
			switch {
			case err != nil:
				return err
			case printOnly:
				return a.printEntry(client, launch)
			}
			return a.installEntry(client, launch)
		},
	}
	cmd.Flags().BoolVar(&printOnly, "print", false, "print the entry and change nothing")
	cmd.Flags().BoolVar(&remove, "remove", false, "take coach out of the client's configuration")
	return cmd
}

// setupResult is what setup did to a client's file, or with --print would put in it.
type setupResult struct {
	Summary  string          `json:"summary"`
	Client   string          `json:"client"`
	Path     string          `json:"path"`
	Outcome  clients.Outcome `json:"outcome"`
	Backup   string          `json:"backup,omitempty"`
	Command  string          `json:"command,omitempty"`
	Database string          `json:"database,omitempty"`
	Config   string          `json:"config,omitempty"`
	Notes    []string        `json:"notes,omitempty"`
}

func (r *setupResult) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *setupResult) noteQuitFirst(c clients.Client) {
	if c.Rewrites {
		r.note("%s must be quit first, or it undoes this change; closing its window is not enough. If it is running, quit it and run this command again.", c.Title)
	}
}

func (a *app) installEntry(c clients.Client, launch clients.Launch) error {
	installed := c.Found() // before its file is made
	change, err := c.Install(launch)
	if err != nil {
		return err
	}
	r := setupResult{
		Client: c.Name, Path: c.Path, Outcome: change.Outcome, Backup: change.Backup,
		Command: launch.Command, Database: launch.Database,
	}
	r.Summary = fmt.Sprintf(map[clients.Outcome]string{
		clients.Added:     "Added coach to %s.",
		clients.Updated:   "Updated coach in %s.",
		clients.Unchanged: "coach is already set up in %s.",
	}[change.Outcome], c.Title)

	if old := change.Before; old != nil && !clients.SameFile(old.Database(), launch.Database) {
		r.note("It used the database %s until now, which is untouched. To go back to that one, set COACH_DB to it and run setup again.", old.Database())
	}
	if old := change.Before; old != nil && old.Zone() != "" && old.Zone() != os.Getenv("TZ") {
		r.note("It had TZ=%s, and now follows this terminal. To fix one zone for both, run `coach prep settings --timezone ZONE`.", old.Zone())
	}
	if check := doctor.Client(c, launch.Database); check.Fix != "" {
		r.note("%s %s", check.Detail, check.Fix)
	}
	if credentials.Default().Overrides() != nil && (change.Before == nil || change.Before.Env[credentials.EnvURL] == "") {
		r.note("This shell's CADENCE_* variables were not copied. `coach cadence login` connects assistants too, with no password in a file.")
	}
	if !installed {
		r.note("%s does not seem to be installed; it will find coach once it is.", c.Title)
	} else if change.Outcome != clients.Unchanged {
		r.noteQuitFirst(c)
		r.note("%s, then ask it: \"Make me a study plan\" or \"Quiz me on what is due\".", c.Reload)
	}
	return show(a, r, nil, a.drawSetup)
}

func (a *app) removeEntry(c clients.Client) error {
	change, err := c.Remove()
	r := setupResult{Summary: c.Title + " has no entry for coach.", Client: c.Name, Path: c.Path, Outcome: change.Outcome, Backup: change.Backup}
	if change.Outcome == clients.Removed {
		r.Summary = "Removed coach from " + c.Title + "; your studies are untouched."
		r.noteQuitFirst(c)
	}
	return show(a, r, err, a.drawSetup)
}

func (a *app) printEntry(c clients.Client, launch clients.Launch) error {
	config, err := c.Snippet(launch)
	r := setupResult{
		Summary: "Merge this into " + c.Path + ".", Client: c.Name, Path: c.Path, Outcome: clients.Unchanged,
		Command: launch.Command, Database: launch.Database, Config: config,
	}
	if c.Rewrites {
		r.Summary = "Quit " + c.Title + " first. " + r.Summary
	}
	return show(a, r, err, func(r setupResult) error {
		defer a.Note(r.Summary)
		_, err := io.WriteString(a.Out, text.Safe(r.Config))
		return err
	})
}

func (a *app) drawSetup(r setupResult) error {
	a.Say(r.Summary)
	for _, row := range [][2]string{{"file", r.Path}, {"backup", r.Backup}, {"command", r.Command}, {"database", r.Database}} {
		if row[1] != "" {
			fmt.Fprintf(a.Out, "  %s%s\n", a.Paint(ui.Dim, ui.Pad(row[0], 10)), text.Line(row[1]))
		}
	}
	for _, note := range r.Notes {
		fmt.Fprintln(a.Out, strings.Join(wrapWords(note, a.Width()), "\n"))
	}
	return nil
}

// foundClient is a row of `coach setup`.
type foundClient struct {
	Client string `json:"client"`
	State  string `json:"state"`
	Path   string `json:"path"`
}

func (a *app) listClients() error {
	all, err := clients.All()
	if err != nil {
		return err
	}
	database, err := filepath.Abs(a.dbPath())
	list := prep.List[foundClient]{Items: []foundClient{}}
	for _, c := range all {
		if !c.Found() {
			continue
		}
		state := "set up"
		if doctor.Client(c, database).Fix != "" {
			state = "see coach doctor"
		} else if entry, _ := c.Entry(); entry == nil {
			state = "not set up"
		}
		list.Items = append(list.Items, foundClient{c.Name, state, c.Path})
	}
	list.Total = len(list.Items)
	list.Summary = fmt.Sprintf("Found %s. `coach setup CLIENT` takes %s.", text.Count(list.Total, "assistant"), strings.Join(clients.Names(), ", "))
	return show(a, list, err, func(list prep.List[foundClient]) error {
		defer a.Note(list.Summary)
		table := a.Table(ui.Column{Title: "CLIENT"}, ui.Column{Title: "STATE"}, ui.Column{Title: "FILE", Style: ui.Dim})
		for _, c := range list.Items {
			table.Row(c.Client, c.State, c.Path)
		}
		return table.Flush()
	})
}
