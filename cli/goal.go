package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coach/coach/prep"
)

func (a *app) goalCommand() *cobra.Command {
	var on string
	var perDay int
	var unset bool
	cmd := &cobra.Command{
		Use:   "goal STUDY",
		Short: "Aim a study at an interview date",
		Long: `Aim a study at an interview date, and see whether the work fits.

Until that day the study's queue is a daily plan: new items are paced so that
all are seen in time, and spare budget goes to reviews ahead of schedule.
Without flags, this shows the present goal.`,
		Example: `  coach prep goal Backend --on "in 3 weeks"
  coach prep goal Backend --on 2030-03-25 --per-day 30
  coach prep goal Backend --clear`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completePath(prep.KindStudy),
	}
	cmd.RunE = a.withStore(func(ctx context.Context, s *prep.Service, args []string) error {
		in := prep.UpdateStudyInput{InterviewDate: given(cmd, "on", on), DailyReviews: given(cmd, "per-day", perDay)}
		if in.InterviewDate != nil && strings.TrimSpace(on) == "" {
			return usagef("--on needs a date; --clear removes the one that is set")
		}
		if unset {
			in.InterviewDate = new("")
		}
		var err error
		if in.StudyID, err = optionalStudy(ctx, s, args); err != nil {
			return err
		}
		var study prep.UpdatedStudy
		if in.InterviewDate == nil && in.DailyReviews == nil {
			study, err = s.StudyGoal(ctx, in.StudyID)
		} else {
			study, err = s.UpdateStudy(ctx, in)
		}
		return a.say(study, study.Summary, err)
	})
	cmd.Flags().StringVar(&on, "on", "", "the interview's `DATE`, such as 2030-03-25, \"25 March\" or \"in 3 weeks\"")
	cmd.Flags().IntVar(&perDay, "per-day", 0, "study `N` items a day until then (at first 20)")
	cmd.Flags().BoolVar(&unset, "clear", false, "remove the date, and return to plain spaced repetition")
	cmd.PreRunE = eitherFlag("on", "clear")
	return cmd
}
