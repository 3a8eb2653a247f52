package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cli/credentials"
	"github.com/coach/coach/cli/doctor"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep/text"
)

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check the database, cadence and each assistant's entry",
		Long: `Check the database and its permissions, the study day, cadence and its login,
and each assistant's entry. Every failure comes with its fix, and makes the exit
code 1. Having no database, cadence or assistant yet is not a failure.`,
		Example: `  coach doctor
  coach doctor --json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			database, err := filepath.Abs(a.dbPath())
			if err != nil {
				return err
			}
			report := doctor.Run(cmd.Context(), doctor.Installation{
				Version: version(), Database: database, AuditLog: a.auditLog().Path(), Clock: clock, Vault: credentials.Default(),
			})
			// An interrupted check has not failed, so its report is not shown.
			if err := show(a, report, cmd.Context().Err(), a.drawReport); err != nil || report.OK {
				return err
			}
			return errReported
		},
	}
}

func (a *app) drawReport(report doctor.Report) error {
	defer a.Note("coach " + report.Version + ": " + report.Summary)
	if !a.OutTerminal {
		table := a.Table(make([]ui.Column, 4)...)
		for _, c := range report.Checks {
			table.Row(string(c.Status), c.Name, c.Detail, c.Fix)
		}
		return table.Flush()
	}

	// Not a table, which would shorten the paths and commands that a fix needs whole.
	styles := map[doctor.Status]ui.Style{doctor.OK: ui.Green, doctor.Skip: ui.Dim, doctor.Warn: ui.Yellow, doctor.Fail: ui.Red}
	const statusWidth, nameWidth = 6, 16
	margin := ui.Pad("", statusWidth+nameWidth)
	for _, c := range report.Checks {
		lead := a.Paint(styles[c.Status], ui.Pad(string(c.Status), statusWidth)) + ui.Pad(c.Name, nameWidth)
		for _, line := range wrapWords(c.Detail, a.Width()-len(margin)) {
			fmt.Fprintln(a.Out, lead+line)
			lead = margin
		}
		for _, line := range wrapWords(c.Fix, a.Width()-len(margin)) {
			fmt.Fprintln(a.Out, margin+a.Paint(ui.Bold, line))
		}
	}
	_, err := fmt.Fprintln(a.Out)
	return err
}

// wrapWords is [ui.Wrap] for sentences that hold paths and `commands`, which stay whole for copying.
func wrapWords(sentence string, width int) (lines []string) {
	var word string
	for part := range strings.FieldsSeq(text.Line(sentence)) {
		word += part
		if strings.Count(word, "`")%2 == 1 {
			word += " "
			continue
		}
		if last := len(lines) - 1; last >= 0 && ui.Cells(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
		word = ""
	}
	if word != "" {
		lines = append(lines, word)
	}
	return lines
}
