package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cli/review"
	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
)

func (a *app) reviewCommands() []*cobra.Command {
	var limit int
	cmd := &cobra.Command{
		Use:   "review [STUDY]",
		Short: "Review what is due, from the keyboard",
		Long: `Review what is due, from the keyboard. Each score is saved at once, and what you
fail comes round again as practice.

  Space, Enter  reveal the answer        n  write a note     u  undo
  1 to 5        score it (5 is fluent)   s  skip             q  quit`,
		Example: `  coach prep review
  coach prep review Backend --limit 10`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completePath(prep.KindStudy),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := a.needScreen(cmd, "Use `coach prep due` and `coach prep log SUBTOPIC SCORE` instead."); err != nil {
				return err
			}
			return a.withStore(func(ctx context.Context, s *prep.Service, args []string) error {
				studyID, err := optionalStudy(ctx, s, args)
				if err != nil {
					return err
				}
				return a.review(ctx, s, prep.DueInput{StudyID: studyID, Page: prep.Page{Limit: &limit}})
			})(cmd, args)
		},
	}
	cmd.Flags().IntVarP(&limit, "limit", "n", prep.QueueLimit, "review in rounds of `N` items")
	return []*cobra.Command{cmd}
}

// needScreen refuses a full-window command where it cannot be shown.
func (a *app) needScreen(cmd *cobra.Command, instead string) error {
	switch {
	case a.json:
		return fault.New(fault.Invalid, "`%s` is interactive and prints no JSON.", cmd.CommandPath()).Then("%s", instead)
	case !screen.Possible(a.Streams):
		return fault.New(fault.Invalid, "`%s` needs a terminal.", cmd.CommandPath()).Then("%s", instead)
	}
	return nil
}

func (a *app) review(ctx context.Context, s *prep.Service, ask prep.DueInput) error {
	queue, err := s.Due(ctx, ask)
	empty := queue.Subtopics == 0 && ask.StudyID == 0
	if err != nil || queue.Total == 0 && !empty {
		return show(a, queue, err, a.drawQueue)
	}
	var added string
	var summary *review.Summary
	err = screen.Show(a.Streams, func(display *screen.Screen) (err error) {
		if empty {
			if added, err = review.OfferStarter(ctx, display, s); err != nil {
				return err
			}
		}
		summary, err = review.Run(ctx, display, s, ask)
		return err
	})
	if summary == nil {
		if errors.Is(err, screen.ErrLeft) {
			return a.drawQueue(queue)
		}
		return err
	}

	if added != "" {
		a.Say(added)
	}
	fmt.Fprintf(a.Out, "%s\n\n", strings.Join(summary.Lines(a.Streams, a.Width()), "\n"))
	if err != nil {
		return err
	}
	if queue, err = s.Due(ctx, ask); err == nil {
		a.Note(queue.Summary)
	}
	return err
}
