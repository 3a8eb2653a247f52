package cli

import (
	"context"
	"fmt"
	"io"
	"runtime/debug"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cli/nextstep"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/starter"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/prep/transfer"
)

func (a *app) importCommand() *cobra.Command {
	var in transfer.ImportInput
	var formatName string
	cmd := &cobra.Command{
		Use:   "import FILE|-",
		Short: "Bring in a list, a sheet, a deck, an export or a backup",
		Long: `Bring in Markdown, plain text, CSV, Excel, Anki, an export of coach or of
Interview Prep MCP, a backup, or a built-in plan.

An import is all or nothing. Importing a file again adds what is new and updates
what changed; your history and your own renames, edits and deletions are kept.`,
		Example: `  coach prep import blind75.csv --study "Blind 75"
  coach prep import roadmap.md --dry-run
  coach prep import --starter backend`,
		Args: func(_ *cobra.Command, args []string) (err error) {
			if len(args) > 1 || (len(args) == 1) == (in.Starter != "") {
				return usagef("give one FILE, or - for standard input, or --starter %s", strings.Join(starter.Names(), "|"))
			}
			in.Format, err = formatNamed(formatName)
			return err
		},
		RunE: a.withStore(func(ctx context.Context, s *prep.Service, args []string) error {
			if len(args) > 0 && args[0] == "-" {
				in.Reader = a.stdin(ctx)
			} else if len(args) > 0 {
				in.Path = args[0]
			}
			meter := meter{out: a.Err, next: time.Now().Add(300 * time.Millisecond)}
			if a.ErrTerminal {
				in.Progress = meter.show
			}
			debug.SetGCPercent(50) // a large file's tree is live throughout, and the usual 100 would double it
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
	flags.StringVar(&in.Encoding, "encoding", "", "the `name` of an encoding other than UTF-8, such as windows-1252")
	flags.StringVar(&in.Columns.Header, "header", "", "the number of a sheet's header `row`, or none")
	flags.StringVar(&in.Columns.Name, "name-column", "", "the `column` of names, by heading or number")
	flags.StringVar(&in.Columns.Topic, "topic-column", "", "the `column` of topics, or all if each heading is a topic")
	flags.StringVar(&in.Columns.Description, "description-column", "", "the `column` of descriptions")
	flags.StringVar(&in.Columns.URL, "url-column", "", "the `column` of links")
	_ = cmd.RegisterFlagCompletionFunc("study", a.completeStudies) // it fails only for an unknown flag
	offer(cmd, "starter", starter.Names()...)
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

// A meter keeps one line of a terminal up to date.
type meter struct {
	out   io.Writer
	next  time.Time // a short import shows nothing
	step  string
	shown bool
}

func (m *meter) show(p transfer.Progress) {
	now := time.Now()
	if now.Before(m.next) && (!m.shown || p.Step == m.step) {
		return
	}
	m.next, m.step, m.shown = now.Add(100*time.Millisecond), p.Step, true
	line := p.Step + "…"
	if p.Total > 0 {
		const width = 24
		share := min(1, float64(p.Done)/float64(p.Total))
		filled := int(share * width)
		line = fmt.Sprintf("%-16s %s%s %3.0f%%", p.Step, strings.Repeat("█", filled), strings.Repeat("░", width-filled), 100*share)
	} else if p.Done > 0 {
		line += " " + text.Number(p.Done)
	}
	fmt.Fprint(m.out, "\r", line, "\x1b[K")
}

func (m *meter) clear() {
	if m.shown {
		fmt.Fprint(m.out, "\r\x1b[K")
	}
}

func (a *app) drawImport(r transfer.Report) error {
	a.drawBranches(r.Tree, 0)
	if len(r.Tree) > 0 {
		fmt.Fprintln(a.Out)
	}
	a.Say(r.Summary)
	a.drawRemarks("Left out", r.Omissions)
	a.drawRemarks("Note", r.Notes)
	if !r.DryRun && r.Added > 0 && a.OutTerminal {
		a.Note("Next: `coach prep review`, or ask your assistant to quiz you.")
	}
	return nil
}

func (a *app) drawBranches(branches []*transfer.Branch, depth int) {
	marks := map[transfer.Outcome]string{
		transfer.Added: a.Paint(ui.Green, "+"), transfer.Updated: a.Paint(ui.Yellow, "~"),
		transfer.Unchanged: " ", transfer.LeftOut: a.Paint(ui.Red, "-"),
	}
	for _, b := range branches {
		name := text.Line(b.Name)
		if b.Deleted {
			name += " (deleted)"
		}
		if a.OutTerminal {
			name = ui.Truncate(name, a.Width()-2*depth-2)
		}
		if depth < 2 {
			name = a.Paint(ui.Bold, name)
		}
		fmt.Fprintf(a.Out, "%s %s%s\n", marks[b.Outcome], strings.Repeat("  ", depth), name)
		if len(b.Children) > 0 {
			a.drawBranches(b.Children, depth+1)
		}
	}
}

// drawRemarks groups remarks by reason, with the first few of each.
func (a *app) drawRemarks(title string, remarks []format.Remark) {
	const shown = 5
	var reasons []string
	groups := map[string][]format.Remark{}
	for _, r := range remarks {
		if groups[r.Reason] == nil {
			reasons = append(reasons, r.Reason)
		}
		groups[r.Reason] = append(groups[r.Reason], r)
	}
	for _, reason := range reasons {
		group := groups[reason]
		a.Say(fmt.Sprintf("%s (%s): %s", title, text.Number(len(group)), nextstep.Summary(reason)))
		for _, r := range group[:min(shown, len(group))] {
			line := text.Line(r.Text)
			if r.Line > 0 {
				line = strings.TrimSuffix(fmt.Sprintf("line %d: %s", r.Line, line), ": ")
			}
			if line != "" {
				fmt.Fprintln(a.Out, "  "+a.Paint(ui.Dim, line))
			}
		}
		if more := len(group) - shown; more > 0 {
			fmt.Fprintln(a.Out, "  "+a.Paint(ui.Dim, fmt.Sprintf("and %s more, which --json lists", text.Number(more))))
		}
	}
}
