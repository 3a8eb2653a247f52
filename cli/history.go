package cli

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
)

func (a *app) historyCommand() *cobra.Command {
	return a.onSubtopic(&cobra.Command{
		Use:     "history SUBTOPIC",
		Short:   "Show a subtopic and its attempts",
		Long:    "Show a subtopic in full, its attempts, and the earlier versions of its text, newest first.",
		Example: `  coach prep history MVCC`,
		Args:    cobra.ExactArgs(1),
	}, func(ctx context.Context, s *prep.Service, id int64, _ []string) error {
		history, err := s.History(ctx, prep.HistoryInput{SubtopicID: id})
		return show(a, history, err, a.drawHistory)
	})
}

func (a *app) drawHistory(h prep.History) error {
	if !a.OutTerminal {
		return a.drawAttemptRows(h)
	}
	a.drawSubtopic(h.Subtopic)
	fmt.Fprintln(a.Out)
	a.Say(h.Summary)
	if h.State.Recall != nil {
		a.Note(fmt.Sprintf("Recall %s.", a.recallCell(h.State.Recall)))
	}
	for _, attempt := range h.Attempts {
		a.drawAttempt(attempt)
	}
	for _, earlier := range h.Earlier {
		label := fmt.Sprintf("%s until %s", fieldLabel(earlier.Field), earlier.ReplacedAt.Local().Format(time.DateOnly))
		if earlier.Conflict {
			label += ", when an edit on another machine replaced it"
		}
		fmt.Fprintln(a.Out)
		a.paragraph(0, ui.Dim, label)
		a.paragraph(2, ui.Plain, earlier.Text)
	}
	return nil
}

func (a *app) drawAttemptRows(h prep.History) error {
	a.Note(h.Summary)
	if len(h.Earlier) > 0 {
		a.Note("The earlier versions of its text are in --json.")
	}
	table := a.Table()
	for _, at := range h.Attempts {
		table.Row(itoa(at.ID), at.Timestamp.Format(time.RFC3339), at.Day.String(), itoa(at.Score), strconv.FormatBool(at.Practice), string(at.Question), at.Notes)
	}
	return table.Flush()
}

func (a *app) drawSubtopic(sub prep.PlacedSubtopic) {
	about := fmt.Sprintf("%s > %s, id %d, %s", sub.StudyName, sub.TopicName, sub.ID, sub.Type)
	if sub.Minutes > 0 {
		about += fmt.Sprintf(", %g min", sub.Minutes)
	}
	for _, id := range sub.StoryIDs {
		about += fmt.Sprintf(", story id %d", id)
	}
	a.paragraph(0, ui.Bold, sub.Name)
	a.paragraph(0, ui.Dim, about)
	a.paragraph(0, ui.Cyan, string(sub.URL))
	for _, field := range item.Fields {
		value := field.Get(sub.Content)
		if field.IsLongText() && value != "" {
			fmt.Fprintln(a.Out)
			a.paragraph(0, ui.Dim, fieldLabel(field.Name))
			a.paragraph(2, ui.Plain, value)
		}
	}
}

func (a *app) drawAttempt(at prep.Attempt) {
	colour := []ui.Style{ui.Red, ui.Red, ui.Yellow, ui.Green, ui.Green}[at.Score-1]
	line := at.Day.String() + "  " + a.Paint(colour, fmt.Sprintf("%d/5", at.Score))
	if at.Minutes > 0 {
		line += a.Paint(ui.Dim, fmt.Sprintf("  %.3g min", at.Minutes))
	}
	if at.Practice {
		line += a.Paint(ui.Dim, "  practice")
	}
	fmt.Fprintf(a.Out, "\n%s\n", line)
	a.paragraph(2, ui.Dim, string(at.Question))
	a.paragraph(4, ui.Cyan, at.Answer)
	a.paragraph(2, ui.Plain, at.Notes)
}

// fieldLabel writes my_answer as "My answer".
func fieldLabel(name string) string {
	return strings.ToUpper(name[:1]) + strings.ReplaceAll(name[1:], "_", " ")
}
