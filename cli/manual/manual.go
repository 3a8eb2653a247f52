// Package manual writes the man pages and shell completions that ship in
// coach's packages. Only the release imports it, which keeps a Markdown
// renderer out of the binary. Start at [Write].
package manual

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"
)

// Write fills the folders completions and man inside folder. It rewrites the
// tree's help texts, so root is of no use afterwards.
func Write(root *cobra.Command, folder, version string, date time.Time) error {
	completions, man := filepath.Join(folder, "completions"), filepath.Join(folder, "man")
	name := root.Name()
	return errors.Join(
		os.MkdirAll(completions, 0o755),
		os.MkdirAll(man, 0o755),
		root.GenBashCompletionFileV2(filepath.Join(completions, name+".bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "_"+name)),
		root.GenFishCompletionFile(filepath.Join(completions, name+".fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(completions, name+".ps1")),
		writePages(root, man, doc.GenManHeader{Section: "1", Date: &date, Source: name + " " + version, Manual: "User Commands"}),
	)
}

// writePages writes a page for cmd and for each command below it.
func writePages(cmd *cobra.Command, folder string, header doc.GenManHeader) error {
	cmd.DisableAutoGenTag = true
	cmd.Long = literal(cmd.Long)
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		_, usage := pflag.UnquoteUsage(flag)
		flag.Usage = literal(usage)
	})

	var page bytes.Buffer
	packed, own := gzip.NewWriter(&page), header // GenMan puts the page's title in the header
	if err := errors.Join(doc.GenMan(cmd, &own, packed), packed.Close()); err != nil {
		return err
	}
	name := strings.ReplaceAll(cmd.CommandPath(), " ", "-") + ".1.gz"
	err := os.WriteFile(filepath.Join(folder, name), page.Bytes(), 0o644)
	for _, child := range cmd.Commands() {
		if child.IsAvailableCommand() {
			err = errors.Join(err, writePages(child, folder, header))
		}
	}
	return err
}

// literal keeps help text, which cobra takes for Markdown, from losing its
// <brackets> and *stars*. Code spans and indented blocks are literal already.
func literal(help string) string {
	escape := strings.NewReplacer(`\`, `\\`, "<", `\<`, "*", `\*`)
	var out strings.Builder
	for line := range strings.Lines(help) {
		if strings.HasPrefix(line, "\t") || strings.HasPrefix(line, "  ") {
			out.WriteString("\t" + strings.TrimPrefix(line, "\t"))
			continue
		}
		spans := strings.Split(line, "`")
		for i := 0; i < len(spans); i += 2 {
			spans[i] = escape.Replace(spans[i])
		}
		out.WriteString(strings.Join(spans, "`"))
	}
	return out.String()
}
