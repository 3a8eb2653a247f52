package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cli/practice"
	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/interview/relay"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
)

func (a *app) practiceCommands() []*cobra.Command {
	var setup practice.Setup
	var resume string
	cmd := &cobra.Command{
		Use:   "practice [ROLE]",
		Short: "Sit a whole interview in the terminal",
		Long: `Sit a whole interview in the terminal, from the first question to the scorecard.
Without a role it asks for one, or offers to resume an unfinished interview.

  Enter   new line                Ctrl-O  write in $EDITOR
  Ctrl-D  send the answer         Ctrl-X  finish and be scored
  PgUp    read earlier answers    Ctrl-C  leave, to resume later`,
		Example: `  coach cadence practice
  coach cadence practice "Backend Engineer" --seniority senior --study Backend
  coach cadence practice --resume last`,
		Args: func(cmd *cobra.Command, args []string) error {
			if resume != "" && (len(args) > 0 || cmd.Flags().Changed("study") || cmd.Flags().Changed("seniority")) {
				return usagef("--resume goes on with an interview as it was started, so it takes no ROLE, --study or --seniority")
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	study := a.addStudyFlag(cmd, "aim at this `study`'s weakest items, and file the gaps there")
	cmd.RunE = a.withScreen("Use `coach cadence start`, `ask`, `answer` and `finish` instead.",
		a.withInterviews(func(ctx context.Context, s *relay.Service, args []string) (err error) {
			setup.Start.RoleTitle = strings.Join(args, " ")
			setup.Start.StudyID, err = study(ctx)
			if err != nil {
				return err
			}
			audited(ctx, setup.Start)
			if resume != "" {
				setup.Resume, err = s.Resolve(ctx, resume)
			} else if len(args) == 0 && setup.Start.StudyID == 0 && setup.Start.Seniority == "" {
				var recent interview.Listing
				recent, err = s.List(ctx, interview.ListInput{})
				setup.Recent = recent.Items
			}
			if err != nil {
				return err
			}
			return a.practise(ctx, s, setup)
		}))
	cmd.Flags().StringVar(&setup.Start.Seniority, "seniority", "", "the `level`: "+strings.Join(cadence.Seniorities(), ", "))
	cmd.Flags().StringVar(&resume, "resume", "", "go on with the interview that has this `id`, or the last")
	_ = cmd.RegisterFlagCompletionFunc("seniority", cobra.FixedCompletions(cadence.Seniorities(), cobra.ShellCompDirectiveNoFileComp))
	return []*cobra.Command{cmd}
}

func (a *app) practise(ctx context.Context, s *relay.Service, setup practice.Setup) error {
	studies, err := a.store.ListStudies(ctx, prep.Page{Limit: new(prep.Everything)})
	if err != nil {
		return err
	}
	setup.Studies = studies.Items
	outcome, err := practice.Run(ctx, a.Streams, s, setup)

	a.GiveBack("What you had typed was not sent:", outcome.Draft)
	if outcome.SessionID != "" {
		audited(ctx, outcome.Ref)
	}
	switch {
	case outcome.Finished != nil && err == nil:
		return a.offerDebrief(ctx, s, *outcome.Finished, studies.Items)
	case outcome.Finished != nil:
		return a.drawFinished(*outcome.Finished)
	case outcome.Undelivered:
		a.Say("Your last answer is kept on this computer, and is delivered when you resume.")
		fallthrough
	case outcome.SessionID != "":
		a.Say("The interview is saved. Go on with:")
		fmt.Fprintln(a.Out, "  coach cadence practice --resume", text.Line(shortID(outcome.SessionID)))
	}
	if errors.Is(err, screen.ErrLeft) {
		return nil
	}
	return err
}

// offerDebrief draws the scorecard, then asks for what finishing could not know:
// the study for the gaps, or the person's own grades for the items in focus.
func (a *app) offerDebrief(ctx context.Context, s *relay.Service, f relay.Finished, studies []prep.ListedStudy) (err error) {
	in := interview.DebriefInput{SessionID: f.SessionID}
	a.drawScorecard(f.Scorecard)
	fmt.Fprintln(a.Out)
	switch {
	case f.Scripted:
		a.Say(interview.ScriptedNote + " Nothing from it is filed or charted.")
		return nil
	case f.StudyID != 0:
		a.Say(f.Summary)
		in.Grades, err = a.askGrades(ctx, f.Chosen)
		if err != nil || len(in.Grades) == 0 {
			return err
		}
	case len(f.Scorecard.Gaps) == 0:
		return nil
	default:
		in.StudyID, err = a.askStudy(ctx, f, studies)
		if err != nil || in.StudyID == 0 {
			a.Note("File them later with `coach cadence debrief " + shortID(f.SessionID) + " --study STUDY`.")
			return err
		}
	}
	debriefed, err := s.Debrief(ctx, in)
	if err != nil {
		return err
	}
	if in.Grades == nil {
		a.Say(debriefed.Summary + " Study them with `coach prep review`.")
	}
	for _, grade := range debriefed.Grades {
		a.Say(cmp.Or(grade.Summary, "One of those had been scored for this interview already."))
	}
	return nil
}

// askStudy returns the study that the gaps go in, or 0 for none. Someone with
// no study is offered one named for the role.
func (a *app) askStudy(ctx context.Context, f relay.Finished, studies []prep.ListedStudy) (int64, error) {
	gaps := text.Count(len(f.Scorecard.Gaps), "gap")
	if len(studies) > 1 {
		a.Say("Debrief: which study should " + gaps + " go in, to review today?")
		for i, study := range studies {
			fmt.Fprintf(a.Out, "%3d  %s\n", i+1, ui.Truncate(text.Line(study.Name), a.Width()-5))
		}
		n, err := a.askNumber(ctx, "Number, or Enter for none: ", len(studies))
		if n == 0 {
			return 0, err
		}
		return studies[n-1].ID, nil
	}

	name, where := f.RoleTitle, "a new study, %q,"
	if len(studies) == 1 {
		name, where = studies[0].Name, "%q,"
	}
	if agreed, err := a.Confirm(ctx, fmt.Sprintf("Debrief: file %s in "+where+" to review today?", gaps, name)); !agreed {
		return 0, err
	}
	study, err := a.store.CreateStudy(ctx, prep.CreateStudyInput{Name: name}) // or find it
	return study.ID, err
}

func (a *app) askGrades(ctx context.Context, chosen []interview.Chosen) (grades []interview.Grade, err error) {
	if len(chosen) > 0 {
		fmt.Fprintln(a.Out)
		a.Say("Debrief: score yourself from 1 (blackout) to 5 (fluent) on what came up. Enter skips.")
	}
	for _, item := range chosen {
		score, err := a.askNumber(ctx, "  "+text.Line(item.Name)+": ", sm2.MaxScore)
		if err != nil {
			return nil, err
		}
		if score > 0 {
			grades = append(grades, interview.Grade{SubtopicID: item.SubtopicID, Score: score})
		}
	}
	return grades, nil
}

// askNumber returns a number from 1 to most, or 0 for an empty line.
func (a *app) askNumber(ctx context.Context, prompt string, most int) (int, error) {
	for {
		typed, err := a.Ask(ctx, prompt)
		if typed == "" {
			return 0, err
		}
		if n, err := strconv.Atoi(typed); err == nil && n >= 1 && n <= most {
			return n, nil
		}
		fmt.Fprintf(a.Err, "Type a number from 1 to %d, or nothing.\n", most)
	}
}
