package cli

import (
	"context"
	"errors"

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
				return a.review(ctx, s, review.Options{Queue: prep.DueInput{Filter: prep.Filter{StudyID: studyID}, Page: prep.Page{Limit: &limit}}})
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

func (a *app) review(ctx context.Context, s *prep.Service, options review.Options) error {
	queue, err := s.Due(ctx, options.Queue)
	options.OfferStarter = queue.Subtopics == 0 && options.Queue.StudyID == 0
	if err != nil || queue.Total == 0 && !options.OfferStarter {
		return show(a, queue, err, a.drawQueue)
	}
	outcome, err := review.Run(ctx, a.Streams, s, options)
	if !outcome.Begun {
		if errors.Is(err, screen.ErrLeft) {
			return a.drawQueue(queue)
		}
		return err
	}

	outcome.Print(a.Streams)
	if err != nil {
		return err
	}
	queue, err = s.Due(ctx, options.Queue)
	if err == nil {
		a.Note(queue.Summary)
	}
	return err
}
