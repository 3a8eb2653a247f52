package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
)

func (a *app) dueCommand() *cobra.Command {
	var limit int
	var all bool
	cmd := &cobra.Command{
		Use:   "due [STUDY]",
		Short: "List what to study now",
		Long:  "List what to study now: the day's plan for each study with an interview date, then\nreviews, most overdue at the top, then new items.\nDescriptions may be answers, so the table leaves them out.",
		Example: `  coach prep due
  coach prep due Backend --limit 5`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completePath(prep.KindStudy),
		RunE: a.withStore(func(ctx context.Context, s *prep.Service, args []string) error {
			studyID, err := optionalStudy(ctx, s, args)
			if err != nil {
				return err
			}
			if all {
				limit = prep.Everything
			}
			queue, err := s.Due(ctx, prep.DueInput{StudyID: studyID, Page: prep.Page{Limit: &limit}})
			return show(a, queue, err, a.drawQueue)
		}),
	}
	cmd.Flags().IntVarP(&limit, "limit", "n", prep.QueueLimit, "list at most `N` items")
	cmd.Flags().BoolVar(&all, "all", false, "list every item")
	cmd.PreRunE = eitherFlag("limit", "all")
	return cmd
}

func (a *app) drawQueue(q prep.Queue) error {
	if len(q.Items) == 0 {
		a.Tell(q.Summary)
		if q.Subtopics == 0 {
			a.Tell(emptyStoreHint)
		}
		return nil
	}

	table := a.Table(idColumn, ui.Column{Title: "SUBTOPIC", Style: ui.Bold}, ui.Column{Title: "TOPIC"}, ui.Column{Title: "STUDY"},
		ui.Column{Title: "DUE", Style: ui.Yellow}, ui.Column{Title: "LAST", Right: true}, ui.Column{Title: "RECALL", Right: true})
	for _, item := range q.Items {
		due := a.dueCell(item.Due, -item.OverdueDays)
		if a.OutTerminal && item.Reason != prep.ReasonDue {
			due = string(item.Reason)
		}
		table.Row(itoa(item.SubtopicID), item.Name, item.TopicName, item.StudyName, due, optionalCell(item.LastScore), a.recallCell(item.Recall))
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
