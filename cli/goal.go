package cli

import (
	"context"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cli/nextstep"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
)

// goalFlags are the flags of the goal command.
type goalFlags struct {
	cmd                          *cobra.Command
	on, role, job, outcome, name string
	rounds                       []string
	perDay                       int
	clear, remove                bool
}

func (a *app) goalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "goal [NAME]",
		Short: "List, set or change your real interviews",
		Long: `List your real interviews, or set or change one and see whether the work fits.

Until a goal's day, the queue is one plan a day for all goals, within the minutes
of "coach prep settings". Goals share material: a round is a study, a topic, or
STUDY/TOPIC,TOPIC. If NAME is a study's, that study is the one round.`,
		Example: `  coach prep goal
  coach prep goal Backend --on "in 3 weeks"
  coach prep goal Acme --on 2030-03-25 --round Coding/Graphs,Trees --round Stories
  coach prep goal Acme --role "Staff engineer" --job posting.txt
  coach prep goal Acme --outcome passed
  coach prep goal Backend --per-day 30`,
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			goals, _ := a.completeGoals(cmd, args, typed)
			studies, directive := a.completeStudies(cmd, args, typed)
			return slices.Compact(slices.Sorted(slices.Values(append(goals, studies...)))), directive
		},
		PreRunE: eitherFlag("on", "clear"),
	}
	f := &goalFlags{cmd: cmd}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(f.rounds) > 0 { // more arguments are more rounds
			return nil
		}
		return cobra.MaximumNArgs(1)(cmd, args)
	}
	cmd.RunE = a.withStore(func(ctx context.Context, s *prep.Service, args []string) error { return a.runGoal(ctx, s, f, args) })

	flags := cmd.Flags()
	flags.StringVar(&f.on, "on", "", "the interview's `DATE`, such as 2030-03-25, \"25 March\" or \"in 3 weeks\"")
	flags.StringArrayVar(&f.rounds, "round", nil, "a study, a topic, or STUDY/TOPIC,TOPIC; give one `REF` for each round")
	flags.StringVar(&f.role, "role", "", "the job's `title`")
	flags.StringVar(&f.job, "job", "", "read the job description from `FILE`, or with - from standard input")
	flags.StringVar(&f.outcome, "outcome", "", "the `result`: passed, rejected, offer or withdrawn")
	flags.StringVar(&f.name, "name", "", "rename the goal to `NEW`")
	flags.IntVar(&f.perDay, "per-day", 0, "limit the study NAME to `N` items a day, with or without a date; 0 lifts it")
	flags.BoolVar(&f.clear, "clear", false, "remove the date")
	flags.BoolVar(&f.remove, "remove", false, "remove the goal, and keep its studies")
	// These fail only for an unknown flag.
	_ = cmd.RegisterFlagCompletionFunc("round", a.completeStudies)
	_ = cmd.RegisterFlagCompletionFunc("outcome", cobra.FixedCompletions(prep.Outcomes, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (f *goalFlags) has(names ...string) bool {
	return slices.ContainsFunc(names, f.cmd.Flags().Changed)
}

// forStudy and forGoal report whether a flag is given that a study takes, or that only a goal does.
func (f *goalFlags) forStudy() bool { return f.has("on", "clear", "per-day") }
func (f *goalFlags) forGoal() bool  { return f.has("round", "role", "job", "outcome", "name", "remove") }

func (f *goalFlags) date() *string {
	if f.clear {
		return new("")
	}
	return given(f.cmd, "on", f.on)
}

func (a *app) runGoal(ctx context.Context, s *prep.Service, f *goalFlags, args []string) error {
	switch {
	case f.has("on") && strings.TrimSpace(f.on) == "":
		return usagef("--on needs a date; --clear removes the one that is set")
	case f.has("per-day") && f.forGoal():
		return usagef("--per-day limits a study, so give it in a command of its own")
	case len(args) == 0 && (f.forStudy() || f.forGoal()):
		return usagef("give the NAME of the goal")
	case len(args) == 0:
		goals, err := s.ListGoals(ctx)
		return show(a, goals, err, a.drawGoals)
	}

	name := args[0]
	goal, goalErr := s.ShowGoal(ctx, name)
	study, studyErr := findStudy(ctx, s, name)
	if fault.Is(goalErr, fault.NotFound) && studyErr == nil { // it may be the study's id
		name = study.Name
		goal, goalErr = s.ShowGoal(ctx, name)
	}
	if goalErr != nil && !fault.Is(goalErr, fault.NotFound) {
		return goalErr
	}

	isStudys := studyErr == nil && (goalErr != nil || len(goal.Rounds) == 1 && goal.StudyID == study.ID)
	switch {
	case f.has("per-day") && studyErr != nil:
		return studyErr
	case f.has("per-day"), isStudys && f.forStudy() && !f.forGoal():
		in := prep.UpdateStudyInput{StudyID: study.ID, InterviewDate: f.date(), DailyReviews: given(f.cmd, "per-day", f.perDay)}
		updated, err := s.UpdateStudy(ctx, in)
		return a.say(updated, updated.Summary, err)
	case f.forGoal(), f.forStudy() && goalErr == nil:
		return a.setGoal(ctx, s, f, name, args[1:])
	case isStudys && goal.Outcome == "":
		return a.say(study, study.Summary, nil)
	case f.has("on") && fault.Is(studyErr, fault.NotFound):
		// This is more likely a mistyped study than a goal with nothing to prepare.
		missing := nextstep.Fault(studyErr)
		return fault.New(fault.NotFound, "%s", missing.Message).Then("%s To add a goal of that name, give its --round.", missing.Next)
	}
	return show(a, goal, goalErr, a.drawGoal)
}

func findStudy(ctx context.Context, s *prep.Service, ref string) (prep.UpdatedStudy, error) {
	id, err := s.Resolve(ctx, prep.Reference{Kind: prep.KindStudy, Text: ref})
	if err != nil {
		return prep.UpdatedStudy{}, err
	}
	return s.StudyGoal(ctx, id)
}

func (a *app) setGoal(ctx context.Context, s *prep.Service, f *goalFlags, name string, moreRounds []string) error {
	in := prep.GoalInput{
		Name: name, Date: f.date(), Role: given(f.cmd, "role", f.role),
		Outcome: given(f.cmd, "outcome", f.outcome), NewName: given(f.cmd, "name", f.name), Remove: f.remove,
	}
	for _, ref := range slices.Concat(f.rounds, moreRounds) {
		round, err := s.ResolveRound(ctx, ref)
		if err != nil {
			return err
		}
		in.Rounds = append(in.Rounds, round)
	}
	if f.has("job") {
		description, err := a.readJob(f.job)
		if err != nil {
			return err
		}
		in.JobDescription = &description
	}
	goal, err := s.SetGoal(ctx, in)
	return show(a, goal, err, a.drawGoal)
}

// readJob reads a job description. No path clears it.
func (a *app) readJob(path string) (string, error) {
	from := a.In
	switch path {
	case "":
		return "", nil
	case "-":
	default:
		file, err := os.Open(path)
		if err != nil {
			return "", fault.New(fault.NotFound, "The job description cannot be read: %v.", err).Then("Give the path of a text file, or - for standard input.")
		}
		defer file.Close()
		from = file
	}
	const mostBytes = 4 * prep.MaxJobDescription
	description, err := io.ReadAll(io.LimitReader(from, mostBytes+1))
	switch {
	case err != nil:
		return "", fault.New(fault.Invalid, "The job description cannot be read: %v.", err).Then("Give the path of a text file.")
	case len(description) > mostBytes:
		return "", fault.New(fault.Invalid, "The job description is over the limit of %d characters.", prep.MaxJobDescription).Then("Shorten it.")
	}
	return string(description), nil
}
