package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/coach/coach/prep"
)

func (a *app) wipeCommand() *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use:     "wipe",
		Short:   "Erase all your data, for good",
		Long:    "Erase all your studies, attempts, settings and local copies of interviews. It cannot be undone.",
		Example: `  coach prep export -o coach.json && coach prep wipe`,
		Args:    cobra.NoArgs,
		RunE: a.withStore(func(ctx context.Context, s *prep.Service, _ []string) error {
			in := prep.WipeInput{Confirmation: prep.WipePhrase}
			consequences, err := s.WipeConsequences(ctx, in)
			if err != nil {
				return err
			}
			if err := a.confirm(ctx, consequences, yes); err != nil {
				return err
			}
			wiped, err := s.Wipe(ctx, in)
			return a.say(wiped, wiped.Summary, err)
		}),
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask")
	return cmd
}
