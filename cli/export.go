package cli

import (
	"bytes"
	"context"
	"io"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/prep/transfer"
	"github.com/coach/coach/sm2"
)

func (a *app) exportCommand() *cobra.Command {
	var in transfer.ExportInput
	var formatName, study, since, path string
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Take your data out as JSON, CSV, Markdown, Anki text or a calendar",
		Long: `Take your data out. JSON is complete and imports back exactly; CSV, Markdown and
Anki text import back without the history; ICS has the coming review days and
interview dates.`,
		Example: `  coach prep export -o coach.json
  coach prep export --format csv --table attempts --since 2027-01-01
  coach prep export --study Backend -o backend.md`,
		Args: cobra.MatchAll(cobra.NoArgs, func(*cobra.Command, []string) (err error) {
			if path == "-" || path == "/dev/stdout" {
				path = ""
			}
			in.Format, err = formatNamed(formatName)
			if err != nil {
				return err
			}
			if since != "" {
				day, err := sm2.ParseDay(since)
				if err != nil {
					return usagef("--since: %w", err)
				}
				in.Since = &day
			}
			in, err = in.Settled(path)
			if err == nil && a.json && path == "" && in.Format != format.JSON {
				return usagef("--json and %s cannot both go to standard output; add -o FILE", in.Format)
			}
			return err
		}),
		RunE: a.withExistingStore(func(ctx context.Context, s *prep.Service, _ []string) error {
			return a.export(ctx, s, in, study, path)
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&formatName, "format", "", "json, csv, markdown, anki or ics (default: by the file's extension, else json)")
	flags.StringVarP(&path, "output", "o", "", "write to this `file`, replacing it only once the export is complete")
	flags.StringVar(&study, "study", "", "export only this `study`")
	flags.StringVar((*string)(&in.Table), "table", "", "for CSV: subtopics (the default), attempts or interviews")
	flags.StringVar(&since, "since", "", "for attempts: the first study `day`, as YYYY-MM-DD")
	_ = cmd.RegisterFlagCompletionFunc("study", a.completeStudies) // it fails only for an unknown flag
	offer(cmd, "format", "json", "csv", "markdown", "anki", "ics")
	offer(cmd, "table", string(transfer.Subtopics), string(transfer.Attempts), string(transfer.Interviews))
	return cmd
}

// export writes to a file, or with no path to standard output.
func (a *app) export(ctx context.Context, s *prep.Service, in transfer.ExportInput, study, path string) (err error) {
	if study != "" {
		in.StudyID, err = s.Resolve(ctx, prep.Reference{Kind: prep.KindStudy, Text: study})
		if err != nil {
			return err
		}
	}
	debug.SetGCPercent(300) // next to nothing stays live, so the usual 100 would collect every few milliseconds
	export := func(w io.Writer) error { return transfer.Export(ctx, s, w, in) }
	switch {
	case path != "":
		written, err := transfer.ExportFile(ctx, s, path, in)
		return a.say(written, written.Summary, err)
	case a.OutTerminal:
		return spooled(&safeLines{out: a.Out}, export)
	}
	signal.Ignore(syscall.SIGPIPE) // so that `| head` closes the database and is no failure under pipefail
	return spooled(a.Out, export)
}

// safeLines keeps an export on a terminal from controlling it. It passes on
// whole lines, so that no character is cut in two; every format ends with one.
type safeLines struct {
	out     io.Writer
	pending []byte
}

func (s *safeLines) Write(p []byte) (int, error) {
	s.pending = append(s.pending, p...)
	end := bytes.LastIndexByte(s.pending, '\n') + 1
	_, err := io.WriteString(s.out, text.Safe(string(s.pending[:end])))
	s.pending = s.pending[end:]
	return len(p), err
}
