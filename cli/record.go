package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cli/nextstep"
	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/interview/form"
	"github.com/coach/coach/prep/text"
)

func (a *app) recordCommand() *cobra.Command {
	var id string
	var template bool
	cmd := &cobra.Command{
		Use:   "record [FILE | -]",
		Short: "Write down a real interview, and study what you missed",
		Long: `Write down a real interview, in your editor or from a file. Each question begins with "Q:", and
may have "A:", "Score:" (1 to 5), "Notes:" and "Key points:". A scored question that you have no
item for becomes one, and those scored 1 or 2 come first in your next plan. If it was not today,
begin with a line such as "Date: yesterday".`,
		Example: `  coach prep record
  coach prep record --template > acme.md
  coach prep record acme.md
  echo "Outcome: offer" | coach prep record --id last`,
		Args: cobra.MaximumNArgs(1),
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if template {
			_, err := fmt.Fprint(a.Out, form.Template)
			return err
		}
		s, err := a.open(cmd.Context())
		if err != nil {
			return err
		}
		return a.record(cmd.Context(), s, id, args)
	}
	cmd.Flags().StringVar(&id, "id", "", "add to or correct the interview with this `ID`, or last")
	cmd.Flags().BoolVar(&template, "template", false, "print the blank form, and record nothing")
	return cmd
}

func (a *app) record(ctx context.Context, s *prep.Service, id string, args []string) error {
	var earlier interview.Heading
	if id != "" {
		transcript, err := savedInterview(ctx, s, id)
		if err != nil {
			return err
		}
		earlier = transcript.Heading
	}
	typed, inEditor, err := a.readForm(ctx, args)
	if err != nil {
		return err
	}
	recorded, err := recordForm(ctx, s, typed, earlier)
	if err != nil && inEditor && strings.TrimSpace(typed) != strings.TrimSpace(form.Template) {
		return a.keepForm(typed, err)
	}
	return show(a, recorded, err, a.drawRecorded)
}

// readForm takes the form from a file, from a pipe, or else from the person's editor.
func (a *app) readForm(ctx context.Context, args []string) (typed string, inEditor bool, err error) {
	if len(args) == 1 && args[0] != "-" {
		file, err := os.Open(args[0])
		if err == nil {
			defer file.Close()
			typed, err = readTextFrom(ctx, file, "interview", form.MaxChars)
		}
		if failure, ok := errors.AsType[*os.PathError](err); ok {
			err = fault.New(fault.Invalid, "%q cannot be read: %v.", args[0], failure.Err).Then("Check the path.")
		}
		return typed, false, err
	}
	if len(args) == 1 || !a.InTerminal {
		typed, err = a.readText(ctx, "interview", form.MaxChars)
		hasEditor := os.Getenv("VISUAL")+os.Getenv("EDITOR") != ""
		if err != nil || typed != "" || len(args) == 1 || !hasEditor {
			return typed, false, err
		}
	}
	typed, err = screen.RunEditor(a.Streams, "interview.md", form.Template)
	return typed, true, err
}

// recordForm stores a typed interview, as more of an earlier one if that has an id.
func recordForm(ctx context.Context, s *prep.Service, typed string, earlier interview.Heading) (out interview.Recorded, err error) {
	f, err := form.Parse(typed)
	if err != nil {
		return out, err
	}
	if f.IsBlank() && (earlier.SessionID == "" || f.Goal+f.Study+f.Input.Date == "") {
		return out, fault.New(fault.Invalid, "Nothing was filled in, so nothing was recorded.").Then("`coach prep record --template` shows the form.")
	}
	in := f.Input
	if earlier.SessionID != "" {
		in.SessionID = earlier.SessionID
		if earlier.Source == interview.SourceMock {
			in.Source = earlier.Source
		}
	}
	if f.Goal != "" {
		in.GoalID, err = s.ResolveGoal(ctx, f.Goal)
		if err != nil {
			return out, err
		}
	}
	if f.Study != "" {
		in.StudyID, err = s.Resolve(ctx, prep.Reference{Kind: prep.KindStudy, Text: f.Study})
		if err != nil {
			return out, err
		}
	}
	for i, name := range f.Items {
		if name == "" {
			continue
		}
		in.Turns[i].SubtopicID, err = s.Resolve(ctx, prep.Reference{Kind: prep.KindSubtopic, Text: name})
		if err != nil {
			return out, err
		}
	}
	return interview.Record(ctx, s, in)
}

// keepForm saves what was typed in the editor and could not be recorded.
func (a *app) keepForm(typed string, failure error) error {
	file, err := os.CreateTemp("", "interview-*.md") // readable by its owner alone
	if err == nil {
		_, err = file.WriteString(typed + "\n")
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		a.Note("What you typed could not be kept in a file, so here it is:")
		fmt.Fprintln(a.Err, text.Safe(typed))
		return failure
	}
	f := nextstep.Fault(failure)
	return f.Then("%s What you typed is in %s: correct it there, and give that file to `coach prep record`.", f.Next, file.Name())
}

func (a *app) drawRecorded(r interview.Recorded) error {
	a.Say(nextstep.Summary(r.Summary))
	for _, similar := range r.Similar {
		line := fmt.Sprintf("%q is like %q", similar.New, similar.Existing)
		if similar.SubtopicID != 0 {
			line += fmt.Sprintf(" (id:%d)", similar.SubtopicID)
		}
		a.passage(2, ui.Plain, line)
	}
	a.Note("See it with `coach prep interviews " + shortID(r.SessionID) + "`.")
	return nil
}
