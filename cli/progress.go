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
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
)

// drawnTopics keeps the rest of the report on the screen.
const drawnTopics = 20

func (a *app) statsCommand() *cobra.Command {
	var page string
	var all bool
	cmd := &cobra.Command{
		Use:        "stats [STUDY]",
		SuggestFor: []string{"progress"},
		Short:      "Show how ready you are",
		Long: `Show how ready you are: topics, streak, the coming workload, weak spots and
interview scores. An item is solid if it is on a streak and at least 85% likely
to be recalled a week from now.`,
		Example: `  coach prep stats
  coach prep stats Backend --html progress.html`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: a.completePath(prep.KindStudy),
	}
	cmd.RunE = a.withStore(func(ctx context.Context, s *prep.Service, args []string) error {
		studyID, err := optionalStudy(ctx, s, args)
		if err != nil {
			return err
		}
		progress, err := s.Progress(ctx, prep.ProgressInput{StudyID: studyID})
		if err == nil && cmd.Flags().Changed("html") {
			return a.writePage(page, progress)
		}
		return show(a, progress, err, func(p prep.Progress) error {
			if !all {
				p.KeepTopics(drawnTopics)
			}
			err := stats.Draw(a.Streams, a.Width(), p)
			if p.Total() == 0 {
				a.Say(emptyStoreHint)
			}
			return err
		})
	})
	cmd.Flags().StringVar(&page, "html", "", "write the report as one self-contained page to `FILE`, or with - to standard output")
	cmd.Flags().BoolVar(&all, "all", false, "draw every topic, not only the 20 with the most work left")
	return cmd
}

func (a *app) writePage(path string, p prep.Progress) error {
	switch {
	case path == "" || path == "-" && a.json:
		return usagef("--html needs the name of a file")
	case path == "-":
		return stats.Page(a.Out, p)
	}
	path = expandHome(path)
	if _, err := os.Stat(path); err == nil && !strings.HasPrefix(strings.ToLower(filepath.Ext(path)), ".htm") {
		return fault.New(fault.Conflict, "%q exists and is not an .html file, so it was left untouched.", path).Then("Name a file that ends in .html.")
	}
	var page bytes.Buffer
	if err := stats.Page(&page, p); err != nil {
		return err
	}
	if err := atomic.WriteFile(path, &page); err != nil {
		return fault.New(fault.Unavailable, "The page %q could not be written.", path).Because(err).Then("Check that its folder exists and is writable.")
	}
	return a.say(p, "Wrote "+path+".", nil)
}
