package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
)

func (a *app) searchCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "search QUERY",
		Short: "Search your subtopics, attempts and interviews",
		Long:  "Search names, descriptions, questions, answers, notes and interviews. Every word must occur; case,\naccents and punctuation are ignored, and there are no operators.",
		Example: `  coach prep search b-tree
  coach prep search "C++ templates"`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: a.withStore(func(ctx context.Context, s *prep.Service, args []string) error {
			hits, err := s.Search(ctx, prep.SearchInput{Query: strings.Join(args, " ")})
			return show(a, hits, err, a.drawHits)
		}),
	}
}

func (a *app) drawHits(hits prep.List[prep.Hit]) error {
	return drawList(a, hits, "Try fewer or shorter words.", func(h prep.Hit) []string {
		id := itoa(h.ID)
		if h.Kind == prep.KindInterview {
			id = shortID(h.SessionID)
		}
		return []string{id, string(h.Kind), h.Name, h.StudyName, h.Excerpt}
	}, idColumn, ui.Column{Title: "KIND"}, ui.Column{Title: "NAME", Style: ui.Bold}, ui.Column{Title: "STUDY"}, ui.Column{Title: "MATCH", Style: ui.Dim})
}
