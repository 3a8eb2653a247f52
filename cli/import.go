package cli

import (
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/format/markdown"
	"github.com/coach/coach/prep/starter"
	"github.com/coach/coach/prep/transfer"
)

func (a *app) importCommand() *cobra.Command {
	var in transfer.ImportInput
	var formatName string
	cmd := &cobra.Command{
		Use:   "import PATH...|-",
		Short: "Bring in a list, a sheet, a deck, a folder, an export or a backup",
		Long: `Bring in Markdown, plain text, CSV, Excel, Anki, a JSON list, a folder of them
(an Obsidian vault, a Notion export, a cloned repository), an export of coach or
of Interview Prep MCP, a backup, or a built-in plan.

An import is all or nothing. Importing a file again adds what is new and updates
what was edited, moved or renamed there; your history and your own renames, edits
and deletions are kept. The report says how the file was read.`,
		Example: `  coach prep import blind75.csv --study "Blind 75"
  coach prep import roadmap.md --dry-run
  coach prep import ~/vault designs.md --study Onsite
  coach prep import stories.txt --type story
  coach prep import --starter backend`,
		Args: func(_ *cobra.Command, args []string) (err error) {
			if (len(args) > 0) == (in.Starter != "") || len(args) > 1 && slices.Contains(args, "-") {
				return usagef("give files or folders, or only - for standard input, or --starter %s", strings.Join(starter.Names(), "|"))
			}
			in.Format, err = formatNamed(formatName)
			return err
		},
		RunE: a.withStore(func(ctx context.Context, s *prep.Service, args []string) error {
			switch {
			case len(args) != 1:
				in.Paths = args
			case args[0] == "-":
				in.Reader = a.stdin(ctx)
			default:
				in.Path = args[0]
			}
			meter := meter{out: a.Err, next: time.Now().Add(300 * time.Millisecond)}
			if a.ErrTerminal {
				in.Progress = meter.show
			}
			report, err := transfer.Import(ctx, s, in)
			meter.clear()
			return show(a, report, err, a.drawImport)
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&in.Study, "study", "", "the `name` of the study to fill; of an export with several, the one to take")
	flags.StringVar(&in.Starter, "starter", "", "a built-in `plan`: "+strings.Join(starter.Names(), ", "))
	flags.BoolVar(&in.DryRun, "dry-run", false, "show the tree that it would make, and change nothing")
	flags.StringVar(&formatName, "format", "", "markdown, text, csv, tsv, xlsx, anki, apkg, json or backup (default: by its look)")
	flags.StringVar(&in.Items, "items", "", "the `unit` of Markdown or plain text that is an item: "+strings.Join(markdown.Units(), ", "))
	flags.StringVar((*string)(&in.Type), "type", "", "the `type` of every item: fact, concept, story, problem or design (default: by its look)")
	flags.StringVar(&in.Encoding, "encoding", "", "the `name` of an encoding other than UTF-8, such as windows-1252")
	flags.StringVar(&in.Columns.Header, "header", "", "the number of a sheet's header `row`, or none")
	flags.StringVar(&in.Columns.Name, "name-column", "", "the `column` of names, by heading or number")
	flags.StringVar(&in.Columns.Topic, "topic-column", "", "the `column` of topics, or all if each heading is a topic")
	flags.StringVar(&in.Columns.Description, "description-column", "", "the `column` of descriptions")
	flags.StringVar(&in.Columns.URL, "url-column", "", "the `column` of links")
	_ = cmd.RegisterFlagCompletionFunc("study", a.completeStudies) // it fails only for an unknown flag
	offer(cmd, "starter", starter.Names()...)
	offer(cmd, "items", markdown.Units()...)
	offer(cmd, "type", "fact", "concept", "story", "problem", "design")
	offer(cmd, "format", "markdown", "text", "csv", "tsv", "xlsx", "anki", "apkg", "json", "backup")
	return cmd
}

// stdin returns standard input as a reader that Ctrl-C ends, even while it waits.
func (a *app) stdin(ctx context.Context) io.Reader {
	r, w := io.Pipe()
	context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(w, a.In)
		w.CloseWithError(err)
	}()
	return r
}
