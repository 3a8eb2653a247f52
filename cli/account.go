package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/coach/coach/prep"
)

func (a *app) settingsCommand() *cobra.Command {
	var timezone string
	var dayStart int
	cmd := &cobra.Command{
		Use:   "settings",
		Short: "Show or set when your study day turns",
		Long:  "Show or set when your study day turns. The settings are in the database, so assistants use them too.",
		Example: `  coach prep settings
  coach prep settings --timezone Europe/Lisbon --day-start 5`,
		Args: cobra.NoArgs,
	}
	cmd.RunE = a.withStore(func(ctx context.Context, s *prep.Service, _ []string) error {
		settings, err := s.UpdateSettings(ctx, prep.SettingsInput{Timezone: given(cmd, "timezone", timezone), DayStart: given(cmd, "day-start", dayStart)})
		return a.say(settings, settings.Summary, err)
	})
	cmd.Flags().StringVar(&timezone, "timezone", "", "an IANA `zone`, or \"system\" to follow the machine")
	cmd.Flags().IntVar(&dayStart, "day-start", 0, "the local `hour`, 0 to 23, at which a study day begins")
	return cmd
}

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
