package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cli/credentials"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/interview/relay"
)

const whatIDIs = "ID is an interview's id, a unique start of one, or `last` for the newest."

// withCatalog runs an action on the interviews of every source, through cadence if it is connected.
// The action gets the interview that its argument names, or the zero Ref if there is none.
func (a *app) withCatalog(act func(context.Context, interview.Catalog, interview.Ref) error) func(*cobra.Command, []string) error {
	return a.withAudit(func(ctx context.Context, args []string) error {
		s, err := a.open(ctx)
		if err != nil {
			return err
		}
		catalog, err := catalogOf(s)
		if err != nil {
			return err
		}
		var ref interview.Ref
		if len(args) > 0 {
			ref, err = interview.NewArchive(s).Resolve(ctx, args[0])
		}
		if err != nil {
			return err
		}
		return act(ctx, catalog, audited(ctx, ref))
	})
}

func catalogOf(s *prep.Service) (interview.Catalog, error) {
	client, err := cadenceClient(true)
	if errors.Is(err, credentials.ErrNotConfigured) {
		return interview.NewArchive(s), nil
	}
	if err != nil {
		return nil, err
	}
	return relay.New(s, client), nil
}

func (a *app) archiveCommand() *cobra.Command {
	var in interview.ListInput
	cmd := &cobra.Command{
		Use:   "interviews [ID]",
		Short: "List your mock, real and cadence interviews, or show one",
		Long:  "List your mock, real and cadence interviews, newest first, or show one's transcript and scorecard.\n\n" + whatIDIs,
		Example: `  coach prep interviews
  coach prep interviews last
  coach prep interviews rm 3f2b`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeInterview,
		RunE: a.withCatalog(func(ctx context.Context, catalog interview.Catalog, ref interview.Ref) error {
			if ref.SessionID == "" {
				list, err := catalog.List(ctx, audited(ctx, in))
				return show(a, list, err, a.drawArchive)
			}
			transcript, err := catalog.Get(ctx, interview.GetInput{Ref: ref})
			return show(a, transcript, err, a.drawTranscript)
		}),
	}
	addListFlags(cmd, &in)
	cmd.AddCommand(a.eraseInterviewCommand())
	return cmd
}

func (a *app) eraseInterviewCommand() *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use:               "rm ID",
		Aliases:           []string{"delete"},
		Short:             "Erase an interview, for good",
		Long:              "Erase an interview, on cadence too if it was sat there. Study items and grades that came from it are kept.\n\n" + whatIDIs,
		Example:           `  coach prep interviews rm 3f2b`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeInterview,
		RunE: a.withCatalog(func(ctx context.Context, catalog interview.Catalog, ref interview.Ref) error {
			consequences, err := catalog.DeleteConsequences(ctx, ref)
			if err != nil {
				return err
			}
			if err := a.confirm(ctx, consequences, yes); err != nil {
				return err
			}
			deleted, err := catalog.Delete(ctx, ref)
			return a.say(deleted, deleted.Summary, err)
		}),
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask")
	return cmd
}

func addListFlags(cmd *cobra.Command, in *interview.ListInput) {
	in.Limit = cmd.Flags().Int("limit", 20, "show at most `N`, up to 100")
	cmd.Flags().StringVar(&in.Cursor, "cursor", "", "go on from the `cursor` that the page before gave")
}

func completeInterview(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return []string{interview.Last}, cobra.ShellCompDirectiveNoFileComp
}

func (a *app) drawArchive(list interview.Listing) error {
	defer a.noteListing(list)
	return drawList(a, list.List, "Sit one with `coach prep mock`, or write a real one down with `coach prep record`.", func(h interview.Heading) []string {
		id, date := a.idAndDate(h)
		status := h.Outcome
		if h.Source == interview.SourceCadence {
			status = h.Status
		}
		return []string{id, string(h.Source), h.RoleTitle, status, optionalCell(h.Overall), date}
	}, ui.Column{Title: "ID", Style: ui.Dim}, ui.Column{Title: "SOURCE"}, ui.Column{Title: "ROLE", Style: ui.Bold},
		ui.Column{Title: "STATUS"}, ui.Column{Title: "SCORE", Right: true}, ui.Column{Title: "DATE", Style: ui.Dim})
}

// noteListing says what a list of interviews leaves out.
func (a *app) noteListing(list interview.Listing) {
	if list.LocalCopy {
		a.Note(list.Summary)
	}
	if list.NextCursor != "" {
		a.Note(fmt.Sprintf("%d of %d shown; add --cursor %s for more.", len(list.Items), list.Total, list.NextCursor))
	}
}
