package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cli/nextstep"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
)

func (a *app) dueCommand() *cobra.Command {
	var limit int
	var all bool
	cmd := &cobra.Command{
		Use:   "due [STUDY]",
		Short: "List what to study now",
		Long: `List what to study now: the day's plan, then what is due in studies that have no
goal or limit. With a filter there is more to do even when the day is done.
Descriptions may be answers, so the table leaves them out.`,
		Example: `  coach prep due
  coach prep due --minutes 20 --type story
  coach prep due --goal Acme
  coach prep due Backend --limit 5`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completePath(prep.KindStudy),
	}
	flags := a.addFilter(cmd)
	cmd.RunE = a.withStore(func(ctx context.Context, s *prep.Service, args []string) error {
		filter, err := flags.resolve(ctx, s, args)
		if err != nil {
			return err
		}
		if all {
			limit = prep.Everything
		}
		queue, err := s.Due(ctx, prep.DueInput{Filter: filter, Limit: &limit})
		return show(a, queue, err, a.drawQueue)
	})
	cmd.Flags().IntVarP(&limit, "limit", "n", prep.QueueLimit, "list at most `N` items")
	cmd.Flags().BoolVar(&all, "all", false, "list every item")
	cmd.PreRunE = eitherFlag("limit", "all")
	return cmd
}

func (a *app) drawQueue(q prep.Queue) error {
	if len(q.Items) == 0 {
		a.Tell(nextstep.Summary(q.Summary))
		return nil
	}

	columns := []ui.Column{
		idColumn, {Title: "SUBTOPIC", Style: ui.Bold}, {Title: "TOPIC"}, {Title: "STUDY"},
		{Title: "DUE", Style: ui.Yellow}, {Title: "LAST", Right: true}, {Title: "RECALL", Right: true},
	}
	if a.OutTerminal { // scripts count on the columns of a pipe; --json has the rest
		columns = append(columns, ui.Column{Title: "TIME", Right: true})
	}
	table := a.Table(columns...)
	for _, item := range q.Items {
		cells := []string{
			itoa(item.SubtopicID), item.Name, item.TopicName, item.StudyName,
			a.reasonCell(item), optionalCell(item.LastScore), a.recallCell(item.Recall), prep.Duration(item.Minutes),
		}
		table.Row(cells[:len(columns)]...)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	if len(q.Items) < q.Total {
		a.Note(fmt.Sprintf("%s Showing %d; --all shows every one.", q.Summary, len(q.Items)))
	} else if a.OutTerminal {
		a.Note(q.Summary)
	}
	return nil
}

// reasonCell is an item's due day, or on a terminal why else it is in the queue.
func (a *app) reasonCell(item prep.DueItem) string {
	switch {
	case a.OutTerminal && item.Gap:
		return "gap"
	case a.OutTerminal && item.Reason != prep.ReasonDue:
		return string(item.Reason)
	}
	return a.dueCell(item.Due, -item.OverdueDays)
}
