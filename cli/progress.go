package cli

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
	"github.com/spf13/cobra"

	"github.com/coach/coach/cli/stats"
	"github.com/coach/coach/mcpserver/view/report"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
)

// drawnTopics keeps the rest of the report on the screen.
const drawnTopics = 20

func (a *app) statsCommand() *cobra.Command {
	var page, goal string
	var all bool
	cmd := &cobra.Command{
		Use:        "stats [STUDY]",
		SuggestFor: []string{"progress"},
		Short:      "Show how ready you are",
		Long: `Show how ready you are: each goal's rounds, today's minutes, topics, the coming
workload, weak spots and interview scores. The report ends with what solid,
learning and weak mean.`,
		Example: `  coach prep stats
  coach prep stats --goal Acme
  coach prep stats Backend --html progress.html`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completePath(prep.KindStudy),
	}
	cmd.RunE = a.withStore(func(ctx context.Context, s *prep.Service, args []string) error {
		var in prep.ProgressInput
		var err error
		in.StudyID, err = optionalStudy(ctx, s, args)
		if err == nil && cmd.Flags().Changed("goal") {
			in.GoalID, err = s.ResolveGoal(ctx, goal)
		}
		if err != nil {
			return err
		}
		if cmd.Flags().Changed("html") {
			r, err := report.Read(ctx, s, prep.Filter{StudyID: in.StudyID, GoalID: in.GoalID})
			if err != nil {
				return err
			}
			return a.writePage(page, r)
		}
		progress, err := s.Progress(ctx, in)
		return show(a, progress, err, func(p prep.Progress) error {
			if !all {
				p.KeepTopics(drawnTopics)
			}
			return stats.Draw(a.Streams, a.Width(), p)
		})
	})
	cmd.Flags().StringVar(&goal, "goal", "", "report only on the material of the goal with this `NAME`")
	_ = cmd.RegisterFlagCompletionFunc("goal", a.completeGoals) // it fails only for an unknown flag
	cmd.Flags().StringVar(&page, "html", "", "write the report as one self-contained page to `FILE`, or with - to standard output")
	cmd.Flags().BoolVar(&all, "all", false, "draw every topic, not only the 20 with the most work left")
	return cmd
}

func (a *app) writePage(path string, r report.Report) error {
	switch {
	case path == "" || path == "-" && a.json:
		return usagef("--html needs the name of a file")
	case path == "-":
		return r.WriteFile(a.Out)
	}
	path = expandHome(path)
	if _, err := os.Stat(path); err == nil && !strings.HasPrefix(strings.ToLower(filepath.Ext(path)), ".htm") {
		return fault.New(fault.Conflict, "%q exists and is not an .html file, so it was left untouched.", path).Then("Name a file that ends in .html.")
	}
	var page bytes.Buffer
	if err := r.WriteFile(&page); err != nil {
		return err
	}
	if err := atomic.WriteFile(path, &page); err != nil {
		return fault.New(fault.Unavailable, "The page %q could not be written.", path).Because(err).Then("Check that its folder exists and is writable.")
	}
	return a.say(r.Progress, "Wrote "+path+".", nil)
}
