package cli

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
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
		if in.Score, err = strconv.Atoi(args[1]); err != nil {
			return fault.New(fault.Invalid, "The score must be a whole number from 1 to 5, not %q.", args[1]).Then("Give the subtopic first, then the score.")
		}
		in.SubtopicID = id
		logged, err := s.LogAttempt(ctx, in)
		return a.say(logged, logged.Summary, err)
	})
	cmd.Flags().StringVar(&in.Notes, "notes", "", "what you got and missed; shown at the next review")
	cmd.Flags().StringVar(&in.Question, "question", "", "the question that you answered")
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

func (a *app) historyCommand() *cobra.Command {
	return a.onSubtopic(&cobra.Command{
		Use:     "history SUBTOPIC",
		Short:   "Show a subtopic and its attempts",
		Long:    "Show a subtopic with its description, its schedule and its attempts, newest first.",
		Example: `  coach prep history MVCC`,
		Args:    cobra.ExactArgs(1),
	}, func(ctx context.Context, s *prep.Service, id int64, _ []string) error {
		history, err := s.History(ctx, prep.HistoryInput{SubtopicID: id})
		return show(a, history, err, a.drawHistory)
	})
}

func (a *app) drawHistory(h prep.History) error {
	if !a.OutTerminal {
		a.Note(h.Summary)
		table := a.Table()
		for _, at := range h.Attempts {
			table.Row(itoa(at.ID), at.Timestamp.Format(time.RFC3339), at.Day.String(), itoa(at.Score), strconv.FormatBool(at.Practice), string(at.Question), at.Notes)
		}
		return table.Flush()
	}

	sub := h.Subtopic
	a.paragraph(0, ui.Bold, sub.Name)
	a.paragraph(0, ui.Dim, fmt.Sprintf("%s > %s, id %d", sub.StudyName, sub.TopicName, sub.ID))
	a.paragraph(0, ui.Cyan, string(sub.URL))
	a.paragraph(0, ui.Plain, string(sub.Description))
	fmt.Fprintln(a.Out)
	a.Say(h.Summary)
	if h.State.Recall != nil {
		a.Note(fmt.Sprintf("Recall %s, mastery %d, streak %d, ease %g, interval %s.",
			a.recallCell(h.State.Recall), h.State.Mastery, h.State.Streak, h.State.Ease, text.Count(h.State.Interval, "day")))
	}
	for _, at := range h.Attempts {
		score := a.Paint([]ui.Style{ui.Red, ui.Red, ui.Yellow, ui.Green, ui.Green}[at.Score-1], fmt.Sprintf("%d/5", at.Score))
		if at.Practice {
			score += a.Paint(ui.Dim, "  practice")
		}
		fmt.Fprintf(a.Out, "\n%s  %s\n", at.Day, score)
		a.paragraph(2, ui.Dim, string(at.Question))
		a.paragraph(2, ui.Plain, at.Notes)
	}
	return nil
}
