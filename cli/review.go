package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cli/nextstep"
	"github.com/coach/coach/cli/review"
	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
)

func (a *app) reviewCommands() []*cobra.Command {
	options := review.Options{Queue: prep.DueInput{Page: prep.Page{Limit: new(int)}}}
	cmd := &cobra.Command{
		Use:   "review [STUDY]",
		Short: "Review what is due, from the keyboard",
		Long: `Review what is due, from the keyboard. Each score is saved at once, with the time
that it took, and what you fail comes round again as practice.

  Space, Enter  reveal the answer        n  write a note   e  edit in $EDITOR
  1 to 5        score it (5 is fluent)   s  skip           o  open the link
  t             type your answer first   u  undo           p  pause the item
  q             quit                                       m  mark it known`,
		Example: `  coach prep review
  coach prep review --minutes 20
  coach prep review --goal Acme --type story --shuffle
  coach prep review Backend --limit 10`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completePath(prep.KindStudy),
	}
	filter := a.addFilter(cmd)
	cmd.Flags().IntVarP(options.Queue.Limit, "limit", "n", prep.QueueLimit, "review in rounds of `N` items")
	cmd.Flags().BoolVar(&options.Shuffle, "shuffle", false, "review in random order")
	cmd.RunE = a.withScreen("Use `coach prep due` and `coach prep log SUBTOPIC SCORE` instead.",
		a.withStore(func(ctx context.Context, s *prep.Service, args []string) (err error) {
			options.Queue.Filter, err = filter.resolve(ctx, s, args)
			if err != nil {
				return err
			}
			return a.review(ctx, s, options)
		}))
	return []*cobra.Command{cmd}
}

// withScreen refuses a full-window command where it cannot be shown, and says what to do instead.
func (a *app) withScreen(instead string, run func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case a.json:
			return fault.New(fault.Invalid, "`%s` is interactive and prints no JSON.", cmd.CommandPath()).Then("%s", instead)
		case !screen.Possible(a.Streams):
			return fault.New(fault.Invalid, "`%s` needs a terminal.", cmd.CommandPath()).Then("%s", instead)
		}
		return run(cmd, args)
	}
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
		a.Note(nextstep.Summary(queue.Summary))
	}
	return err
}
