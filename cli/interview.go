package cli

import (
	"cmp"
	"context"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/interview/relay"
)

func (a *app) interviewCommands() []*cobra.Command {
	return []*cobra.Command{
		a.startCommand(), a.askCommand(), a.answerCommand(), a.finishCommand(), a.debriefCommand(),
		a.interviewsCommand(), a.showCommand(), a.budgetCommand(), a.toolCallsCommand(), a.deleteInterviewCommand(),
	}
}

// onInterview completes a command whose first argument is an interview.
func (a *app) onInterview(cmd *cobra.Command, act func(ctx context.Context, s *relay.Service, ref interview.Ref, rest []string) error) *cobra.Command {
	cmd.Long = cmp.Or(cmd.Long, cmd.Short+".") + "\n\n" + whatIDIs
	if cmd.Args == nil {
		cmd.Args = cobra.ExactArgs(1)
	}
	cmd.ValidArgsFunction = completeInterview
	cmd.RunE = a.withInterviews(func(ctx context.Context, s *relay.Service, args []string) error {
		ref, err := s.Resolve(ctx, args[0])
		if err != nil {
			return err
		}
		return act(ctx, s, audited(ctx, ref), args[1:])
	})
	return cmd
}

// onceConfirmed is onInterview for what a person must agree to, unless it has no consequences.
func (a *app) onceConfirmed(
	cmd *cobra.Command,
	consequences func(*relay.Service, context.Context, interview.Ref) (string, error),
	act func(context.Context, *relay.Service, interview.Ref) error,
) *cobra.Command {
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask")
	return a.onInterview(cmd, func(ctx context.Context, s *relay.Service, ref interview.Ref, _ []string) error {
		question, err := consequences(s, ctx, ref)
		if err == nil && question != "" {
			err = a.confirm(ctx, question, *yes)
		}
		if err != nil {
			return err
		}
		return act(ctx, s, ref)
	})
}

// addStudyFlag adds --study, and returns the way to its id, which is 0 if it was not given.
func (a *app) addStudyFlag(cmd *cobra.Command, usage string) func(context.Context) (int64, error) {
	study := cmd.Flags().String("study", "", usage)
	_ = cmd.RegisterFlagCompletionFunc("study", a.completeStudies) // it fails only for an unknown flag
	return func(ctx context.Context) (int64, error) {
		if !cmd.Flags().Changed("study") {
			return 0, nil
		}
		return a.store.Resolve(ctx, prep.Reference{Kind: prep.KindStudy, Text: *study})
	}
}

func (a *app) interviewsCommand() *cobra.Command {
	var in interview.ListInput
	cmd := &cobra.Command{
		Use:     "list",
		Aliases: []string{"ls"},
		Short:   "List your interviews, newest first",
		Long:    "List your interviews, newest first. If cadence is down, the local copies are listed.",
		Example: `  coach cadence list --limit 5`,
		Args:    cobra.NoArgs,
		RunE: a.withInterviews(func(ctx context.Context, s *relay.Service, _ []string) error {
			in.Source = interview.SourceCadence
			list, err := s.List(ctx, audited(ctx, in))
			return show(a, list, err, a.drawInterviews)
		}),
	}
	addListFlags(cmd, &in)
	return cmd
}

func (a *app) startCommand() *cobra.Command {
	var in relay.StartInput
	cmd := &cobra.Command{
		Use:   "start ROLE",
		Short: "Start an interview for a role",
		Long: "Start an interview for a role. With --study, the free focus slots are filled from that study's\n" +
			"weakest items, and finishing files the scorecard's gaps there.",
		Example: `  coach cadence start "Backend Engineer" --seniority senior --focus PostgreSQL --focus "API design"
  coach cadence start SRE --study Backend --job-description - < posting.txt`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	study := a.addStudyFlag(cmd, "aim at this `study`'s weakest items")
	cmd.RunE = a.withInterviews(func(ctx context.Context, s *relay.Service, args []string) (err error) {
		in.RoleTitle = strings.Join(args, " ")
		in.StudyID, err = study(ctx)
		if err != nil {
			return err
		}
		if in.JobDescription == "-" {
			in.JobDescription, err = a.readText(ctx, "job description", cadence.MaxJobDescription)
			if err != nil {
				return err
			}
		}
		started, err := s.Start(ctx, audited(ctx, in))
		return show(a, started, err, a.drawStarted)
	})
	cmd.Flags().StringVar(&in.Seniority, "seniority", "mid", "the `level`: "+strings.Join(cadence.Seniorities(), ", "))
	cmd.Flags().StringArrayVar(&in.FocusAreas, "focus", nil, "a `topic` to dwell on; give it up to 6 times")
	cmd.Flags().StringVar(&in.JobDescription, "job-description", "", "the posting's `text`, or - to read it from stdin")
	_ = cmd.RegisterFlagCompletionFunc("seniority", cobra.FixedCompletions(cadence.Seniorities(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (a *app) askCommand() *cobra.Command {
	return a.onInterview(&cobra.Command{
		Use:     "ask ID",
		Short:   "Get the next question",
		Long:    "Get the next question. While one is unanswered it is shown again, and nothing is spent.",
		Example: `  coach cadence ask last`,
	}, func(ctx context.Context, s *relay.Service, ref interview.Ref, _ []string) error {
		typed := typewriter{app: a}
		question, err := s.Ask(ctx, ref, typed.onToken())
		typed.end()
		return show(a, question, err, typed.drawQuestion)
	})
}

func (a *app) answerCommand() *cobra.Command {
	var number int
	cmd := a.onInterview(&cobra.Command{
		Use:   "answer ID [TEXT | -]",
		Short: "Answer the last question",
		Long: "Answer the last question, from the arguments or from stdin. If cadence cannot be reached, the\n" +
			"answer is kept, and is delivered at the next ask, answer or finish. Put -- before text that\n" +
			"starts with a dash.",
		Example: `  coach cadence answer last "I would start from the query plan."
  coach cadence answer 3f2b < answer.txt`,
		Args: cobra.MinimumNArgs(1),
	}, func(ctx context.Context, s *relay.Service, ref interview.Ref, words []string) (err error) {
		in := relay.AnswerInput{Ref: ref, Answer: strings.Join(words, " "), Number: number}
		if len(words) == 0 || in.Answer == "-" {
			in.Answer, err = a.readText(ctx, "answer", cadence.MaxAnswer)
			if err != nil {
				return err
			}
		}
		answered, err := s.Answer(ctx, audited(ctx, in))
		return a.say(answered, answered.Summary, err)
	})
	cmd.Flags().IntVar(&number, "question", 0, "answer question `N`, and never one that was asked elsewhere since")
	return cmd
}

func (a *app) showCommand() *cobra.Command {
	return a.onInterview(&cobra.Command{
		Use:     "show ID",
		Short:   "Show an interview's transcript and scorecard",
		Long:    "Show an interview's transcript and scorecard. If cadence is down, the local copy is shown.",
		Example: `  coach cadence show last`,
	}, func(ctx context.Context, s *relay.Service, ref interview.Ref, _ []string) error {
		transcript, err := s.Get(ctx, interview.GetInput{Ref: ref})
		return show(a, transcript, err, a.drawTranscript)
	})
}

func (a *app) budgetCommand() *cobra.Command {
	return a.onInterview(&cobra.Command{
		Use:     "budget ID",
		Short:   "Show what an interview has spent",
		Example: `  coach cadence budget last`,
	}, func(ctx context.Context, s *relay.Service, ref interview.Ref, _ []string) error {
		budget, err := s.Budget(ctx, ref)
		return a.say(budget, budget.Summary, err)
	})
}

func (a *app) toolCallsCommand() *cobra.Command {
	return a.onInterview(&cobra.Command{
		Use:     "tool-calls ID",
		Short:   "Show what the interviewer's own tools did",
		Example: `  coach cadence tool-calls last`,
	}, func(ctx context.Context, s *relay.Service, ref interview.Ref, _ []string) error {
		calls, err := s.ToolCalls(ctx, interview.GetInput{Ref: ref})
		return show(a, calls, err, func(calls relay.ToolCalls) error {
			_, err := io.WriteString(a.Out, calls.Text()+"\n")
			return err
		})
	})
}

func (a *app) finishCommand() *cobra.Command {
	return a.onceConfirmed(&cobra.Command{
		Use:   "finish ID",
		Short: "Close an interview and get its scorecard",
		Long: "Close an interview for good and have it scored, which is charged to its budget. If it was\n" +
			"started from a study, the scorecard's gaps are filed there, due today.",
		Example: `  coach cadence finish last`,
	}, (*relay.Service).FinishConsequences, func(ctx context.Context, s *relay.Service, ref interview.Ref) error {
		finished, err := s.Finish(ctx, ref)
		return show(a, finished, err, a.drawFinished)
	})
}

func (a *app) debriefCommand() *cobra.Command {
	var grades []string
	cmd := &cobra.Command{
		Use:   "debrief ID",
		Short: "File a scored interview's gaps in a study",
		Long: "File a scored interview's gaps in a study, due today, and log grades for the subtopics that you\n" +
			"answered on. Each gap and each subtopic's grade counts once per interview.",
		Example: `  coach cadence debrief last --study Backend
  coach cadence debrief last --grade MVCC=4 --grade "B-tree indexes=2:mixed up page splits"`,
	}
	study := a.addStudyFlag(cmd, "the `study` to file in (default: the one it was started from)")
	cmd.Flags().StringArrayVar(&grades, "grade", nil, "log `SUBTOPIC=SCORE[:NOTES]`, with a score from 1 to 5; may be repeated")
	return a.onInterview(cmd, func(ctx context.Context, s *relay.Service, ref interview.Ref, _ []string) (err error) {
		in := interview.DebriefInput{Ref: ref}
		in.StudyID, err = study(ctx)
		if err != nil {
			return err
		}
		for _, flag := range grades {
			subtopic, grade, ok := parseGrade(flag)
			if !ok {
				return usagef("--grade takes SUBTOPIC=SCORE or SUBTOPIC=SCORE:NOTES, not %q", flag)
			}
			within := narrowing{study: cmd.Flag("study").Value.String()}
			grade.SubtopicID, err = a.store.Resolve(ctx, within.reference(prep.KindSubtopic, subtopic))
			if err != nil {
				return err
			}
			in.Grades = append(in.Grades, grade)
		}
		debriefed, err := s.Debrief(ctx, audited(ctx, in))
		return show(a, debriefed, err, a.drawDebriefed)
	})
}

// parseGrade splits at the first = that a score follows, since a name may hold one too.
func parseGrade(flag string) (subtopic string, grade interview.Grade, ok bool) {
	for i := range len(flag) {
		if flag[i] != '=' {
			continue
		}
		digits, notes, _ := strings.Cut(flag[i+1:], ":")
		if score, err := strconv.Atoi(strings.TrimSpace(digits)); err == nil {
			return flag[:i], interview.Grade{Score: score, Notes: notes}, true
		}
	}
	return "", grade, false
}

func (a *app) deleteInterviewCommand() *cobra.Command {
	return a.onceConfirmed(&cobra.Command{
		Use:     "delete ID",
		Aliases: []string{"rm"},
		Short:   "Delete an interview, for good",
		Long:    "Delete an interview from cadence and from this computer. Study items that came from it are kept.",
		Example: `  coach cadence delete 3f2b`,
	}, (*relay.Service).DeleteConsequences, func(ctx context.Context, s *relay.Service, ref interview.Ref) error {
		deleted, err := s.Delete(ctx, ref)
		return a.say(deleted, deleted.Summary, err)
	})
}
