package cli

import (
	"context"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
)

func (a *app) logCommand() *cobra.Command {
	var in prep.AttemptInput
	cmd := a.onSubtopic(&cobra.Command{
		Use:   "log SUBTOPIC SCORE",
		Short: "Record how well you answered",
		Long: `Record how well you answered, which schedules the next review.
Scores: 1 blackout, 2 wrong but familiar, 3 right with effort, 4 mostly right, 5 fluent.`,
		Example: `  coach prep log MVCC 4 --notes "Forgot wraparound"`,
		Args:    cobra.ExactArgs(2),
	}, func(ctx context.Context, s *prep.Service, id int64, args []string) (err error) {
		in.Score, err = strconv.Atoi(args[1])
		if err != nil {
			return fault.New(fault.Invalid, "The score must be a whole number from 1 to 5, not %q.", args[1]).Then("Give the subtopic first, then the score.")
		}
		in.SubtopicID = id
		logged, err := s.LogAttempt(ctx, in)
		return a.say(logged, logged.Summary, err)
	})
	cmd.Flags().StringVar(&in.Notes, "notes", "", "what you got and missed; shown at the next review")
	cmd.Flags().StringVar(&in.Question, "question", "", "the question that you answered")
	cmd.Flags().StringVar(&in.Answer, "answer", "", "your answer, as you gave it")
	cmd.Flags().Float64Var(&in.Minutes, "minutes", 0, "how long it took; your times correct the estimates")
	return cmd
}

func (a *app) undoCommand() *cobra.Command {
	return a.onSubtopic(&cobra.Command{
		Use:   "undo [SUBTOPIC]",
		Short: "Take back the latest attempt",
		Long:  "Take back the attempt logged last, or a subtopic's latest, and restore the schedule before it.",
		Example: `  coach prep undo
  coach prep undo MVCC`,
		Args: cobra.MaximumNArgs(1),
	}, func(ctx context.Context, s *prep.Service, id int64, _ []string) error {
		undone, err := s.UndoAttempt(ctx, prep.UndoInput{SubtopicID: id})
		return a.say(undone, undone.Summary, err)
	})
}
