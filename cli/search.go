package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
)

func (a *app) searchCommand() *cobra.Command {
	const firstPage = 50
	var all bool
	cmd := &cobra.Command{
		Use:   "search QUERY",
		Short: "Search your subtopics, attempts and interviews",
		Long:  "Search names, descriptions, questions, answers, notes and interviews. Every word must occur; case,\naccents and punctuation are ignored, and there are no operators.",
		Example: `  coach prep search b-tree
  coach prep search "C++ templates"`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: a.withStore(func(ctx context.Context, s *prep.Service, args []string) error {
			in := prep.SearchInput{Query: strings.Join(args, " ")}
			if a.OutTerminal && !a.json && !all { // scripts count on getting every match
				in.Limit = new(firstPage)
			}
			hits, err := s.Search(ctx, in)
			return show(a, hits, err, a.drawHits)
		}),
	}
	cmd.Flags().BoolVar(&all, "all", false, fmt.Sprintf("list every match on a terminal too, not the best %d", firstPage))
	return cmd
}

func (a *app) drawHits(hits prep.List[prep.Hit]) error {
	err := drawList(a, hits, "Try fewer or shorter words.", func(h prep.Hit) []string {
		id := itoa(h.ID)
		if h.Kind == prep.KindInterview {
			id = shortID(h.SessionID)
		}
		return []string{id, string(h.Kind), h.Name, h.StudyName, h.Excerpt}
	}, idColumn, ui.Column{Title: "KIND"}, ui.Column{Title: "NAME", Style: ui.Bold}, ui.Column{Title: "STUDY"}, ui.Column{Title: "MATCH", Style: ui.Dim})
	if err == nil && len(hits.Items) < hits.Total {
		a.Note(fmt.Sprintf("%s Showing %d; --all shows every one.", hits.Summary, len(hits.Items)))
	}
	return err
}
