package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cli/mock"
	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/text"
)

func (a *app) mockCommand() *cobra.Command {
	var goal, resume string
	var in interview.MockInput
	cmd := &cobra.Command{
		Use:   "mock [STUDY]",
		Short: "Sit a timed mock interview on your own items",
		Long: `Sit a timed mock interview on your own items: by default, the rounds of your next
goal. Type each answer, then score yourself against the key points of its rubric.
It is saved as you go. With --json it prints the questions, and asks none.

  Enter   new line         Ctrl-O  write in $EDITOR
  Ctrl-D  next question    Ctrl-X  end early, and score`,
		Example: `  coach prep mock
  coach prep mock --goal Acme --minutes 60
  coach prep mock Behavioural --type story
  coach prep mock --resume last`,
		Args: func(cmd *cobra.Command, args []string) error {
			planned := len(args) > 0 || slices.ContainsFunc([]string{"goal", "type", "minutes", "json"}, cmd.Flags().Changed)
			switch {
			case resume != "" && planned:
				return usagef("--resume scores an interview as it was asked, so it takes no STUDY, --goal, --type, --minutes or --json")
			case in.Minutes == 0:
				return usagef("--minutes must be above 0")
			}
			return cobra.MaximumNArgs(1)(cmd, args)
		},
		ValidArgsFunction: a.completePath(prep.KindStudy),
	}
	cmd.Flags().StringVar(&goal, "goal", "", "on this `goal`'s rounds")
	cmd.Flags().StringVar((*string)(&in.Type), "type", "", "only this `type`: fact, concept, story, problem or design")
	cmd.Flags().Float64Var(&in.Minutes, "minutes", interview.MockMinutes, "at most `N` minutes long")
	cmd.Flags().StringVar(&resume, "resume", "", "score what was left unscored in the mock with this `id`, or the last")
	_ = cmd.RegisterFlagCompletionFunc("goal", a.completeGoals) // it fails only for an unknown flag

	run := a.withStore(func(ctx context.Context, s *prep.Service, args []string) (err error) {
		if resume != "" {
			return a.resumeMock(ctx, s, resume)
		}
		in.StudyID, err = optionalStudy(ctx, s, args)
		if err == nil && goal != "" {
			in.GoalID, err = s.ResolveGoal(ctx, goal)
		}
		if err != nil {
			return err
		}
		plan, err := interview.PlanMock(ctx, s, in)
		if err != nil || a.json || len(plan.Questions) == 0 {
			return a.say(plan, plan.Summary, err)
		}
		outcome, err := mock.Run(ctx, a.Streams, s, plan)
		return a.afterMock(ctx, outcome, err)
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if a.json {
			return run(cmd, args)
		}
		return a.withScreen("Use --json for the questions, and `coach prep record` for the answers.", run)(cmd, args)
	}
	return cmd
}

// savedInterview reads the interview that an id, the start of one, or "last" means.
func savedInterview(ctx context.Context, s *prep.Service, id string) (interview.Transcript, error) {
	archive := interview.NewArchive(s)
	ref, err := archive.Resolve(ctx, id)
	if err != nil {
		return interview.Transcript{}, err
	}
	return archive.Get(ctx, interview.GetInput{Ref: ref})
}

func (a *app) resumeMock(ctx context.Context, s *prep.Service, id string) error {
	transcript, err := savedInterview(ctx, s, id)
	if err != nil {
		return err
	}
	outcome, err := mock.Resume(ctx, a.Streams, s, transcript)
	return a.afterMock(ctx, outcome, err)
}

// afterMock prints how far an interview got, and what to do next.
func (a *app) afterMock(ctx context.Context, outcome mock.Outcome, err error) error {
	outcome.Print(a.Streams)
	id := shortID(outcome.SessionID)
	switch {
	case outcome.SessionID == "":
		a.Say("Nothing was recorded.")
	case outcome.Unscored > 0:
		a.Say("The interview is saved, with " + text.Count(outcome.Unscored, "question") + " still to score:")
		fmt.Fprintln(a.Out, "  coach prep mock --resume", id)
	default:
		a.Say("The interview is saved, and its scores count as reviews. Read it with:")
		fmt.Fprintln(a.Out, "  coach prep interviews", id)
	}
	if outcome.SessionID != "" {
		audited(ctx, outcome.Ref)
	}
	if errors.Is(err, screen.ErrLeft) {
		return nil
	}
	return err
}
