package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/coach/coach/prep"
)

func (a *app) settingsCommand() *cobra.Command {
	var timezone string
	var dayStart, weekday, weekend int
	var daysOff []string
	cmd := &cobra.Command{
		Use:   "settings",
		Short: "Show or set your study time, and when your day turns",
		Long: `Show or set your minutes a day, your days off, and when your study day turns.
The settings are in the database, so assistants use them too.

The minutes hold for all studies and goals together. If you set only one, it
stands for both; 0 for both lifts the limit.`,
		Example: `  coach prep settings
  coach prep settings --weekday-minutes 75 --weekend-minutes 180
  coach prep settings --days-off sunday,2030-03-14
  coach prep settings --timezone Europe/Lisbon --day-start 5`,
		Args: cobra.NoArgs,
	}
	cmd.RunE = a.withStore(func(ctx context.Context, s *prep.Service, _ []string) error {
		settings, err := s.UpdateSettings(ctx, prep.SettingsInput{
			Timezone:       given(cmd, "timezone", timezone),
			DayStart:       given(cmd, "day-start", dayStart),
			WeekdayMinutes: given(cmd, "weekday-minutes", weekday),
			WeekendMinutes: given(cmd, "weekend-minutes", weekend),
			DaysOff:        given(cmd, "days-off", daysOff),
		})
		return a.say(settings, settings.Summary, err)
	})
	cmd.Flags().IntVar(&weekday, "weekday-minutes", 0, "study `N` minutes a day from Monday to Friday")
	cmd.Flags().IntVar(&weekend, "weekend-minutes", 0, "study `N` minutes on Saturday and on Sunday")
	cmd.Flags().StringSliceVar(&daysOff, "days-off", nil, "all of your `DAYS` off: dates, or weekdays for every week; \"\" for none")
	cmd.Flags().StringVar(&timezone, "timezone", "", "an IANA `zone`, or \"system\" to follow the machine")
	cmd.Flags().IntVar(&dayStart, "day-start", 0, "the local `hour`, 0 to 23, at which a study day begins")
	return cmd
}
