package cli

import (
	"fmt"
	"strings"

	"github.com/coach/coach/cli/nextstep"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/prep/transfer"
)

// listed is how many lines of one sort an import's report shows.
const listed = 5

func (a *app) drawImport(r transfer.Report) error {
	a.drawBranches(r.Tree, 0)
	if len(r.Tree) > 0 {
		fmt.Fprintln(a.Out)
	}
	a.Say(r.Summary)
	a.drawReading(r)
	a.drawRemarks("Left out", r.Omissions)
	a.drawRemarks("Note", r.Notes)
	if len(r.Gone) > 0 {
		a.Say(fmt.Sprintf("No longer in the file (%s): kept here; `coach prep rm subtopic ID` deletes one", text.Number(len(r.Gone))))
		a.drawFirst(len(r.Gone), func(i int) string {
			return fmt.Sprintf("id %d: %s / %s", r.Gone[i].ID, r.Gone[i].Topic, r.Gone[i].Name)
		})
	}
	if !r.DryRun && r.Added > 0 && a.OutTerminal {
		a.Note("Next: `coach prep review`, or ask your assistant to quiz you.")
	}
	return nil
}

// drawReading shows what was taken for an item, so that a misreading does not pass in silence.
func (a *app) drawReading(r transfer.Report) {
	if r.Reading == "" {
		return
	}
	var types []string
	for _, t := range item.Types {
		if n := r.Types[t]; n > 0 {
			types = append(types, text.Count(n, string(t)))
		}
	}
	a.Say(r.Reading)
	a.drawFirst(len(r.Files), func(i int) string { return r.Files[i].File + ": " + r.Files[i].Reason })
	if skipped := r.Skipped.String(); skipped != "" {
		a.Say(skipped)
	}
	if r.Added == 0 && !r.DryRun {
		return
	}
	a.Say("As " + strings.Join(types, ", ") + " (--type sets another), such as:")
	for _, sample := range r.Samples {
		fmt.Fprintln(a.Out, "  "+a.oneLine(sample.Topic+" / "+sample.Name, 2))
		for _, part := range [][2]string{{"question", sample.Question}, {"description", string(sample.Description)}, {"link", string(sample.URL)}} {
			if part[1] != "" {
				fmt.Fprintln(a.Out, "    "+a.Paint(ui.Dim, a.oneLine(part[0]+": "+part[1], 4)))
			}
		}
	}
}

// oneLine makes a file's text safe, and short enough for a line with an indent.
func (a *app) oneLine(s string, indent int) string {
	if a.OutTerminal {
		return ui.Truncate(text.Line(s), a.Width()-indent)
	}
	return text.Cut(text.Line(s), 160)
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
		a.drawFirst(len(group), func(i int) string {
			place := group[i].File
			if group[i].Line > 0 {
				place = format.JoinFilled(", ", place, fmt.Sprintf("line %d", group[i].Line))
			}
			return format.JoinFilled(": ", place, group[i].Text)
		})
	}
}

// drawFirst shows the first few of n lines.
func (a *app) drawFirst(n int, line func(i int) string) {
	for i := range min(listed, n) {
		if shown := a.oneLine(line(i), 2); shown != "" {
			fmt.Fprintln(a.Out, "  "+a.Paint(ui.Dim, shown))
		}
	}
	if n > listed {
		fmt.Fprintln(a.Out, "  "+a.Paint(ui.Dim, fmt.Sprintf("and %s more, which --json lists", text.Number(n-listed))))
	}
}
