package cli

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
)

// completeStudies offers study names, for a flag.
func (a *app) completeStudies(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return a.complete(cmd, prep.Reference{Kind: prep.KindStudy, Text: typed})
}

// completePath offers names for arguments that walk down the tree as far as the given kinds.
func (a *app) completePath(kinds ...prep.Kind) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) >= len(kinds) {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		ref := prep.Reference{Kind: kinds[len(args)], Text: typed}
		if len(args) > 0 {
			ref.Study = args[0]
		}
		return a.complete(cmd, ref)
	}
}

// completeFirst offers names of one kind for a command's first argument.
func (a *app) completeFirst(kind prep.Kind, n *narrowing, deleted bool) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		ref := n.reference(kind, typed)
		ref.Deleted = deleted
		return a.complete(cmd, ref)
	}
}

func (a *app) complete(cmd *cobra.Command, ref prep.Reference) (names []string, _ cobra.ShellCompDirective) {
	if _, err := os.Stat(a.dbPath()); err != nil { // pressing Tab must not create a database
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	s, err := a.open(cmd.Context())
	if err == nil {
		ref.Text = strings.TrimLeft(ref.Text, `"'`)
		names, err = s.Complete(cmd.Context(), ref)
	}
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	for i, name := range names {
		names[i] = text.Line(name)
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
