package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/coach/coach/prep"
)

func (a *app) bulkCommands() []*cobra.Command {
	return []*cobra.Command{
		a.verbCommand(prep.VerbPause, &cobra.Command{
			Short:   "Take subtopics out of every queue and plan",
			Long:    "Take subtopics out of every queue and plan until you resume them. They are still listed, searched and exported.",
			Example: `  coach prep pause topic "Dynamic programming"`,
		}),
		a.verbCommand(prep.VerbResume, &cobra.Command{
			Short:   "Put paused subtopics back",
			Long:    "Put paused subtopics back in the queue, with the schedules that they had.",
			Example: `  coach prep resume study Coding`,
		}),
		a.verbCommand(prep.VerbKnown, &cobra.Command{
			Short:   "Say that you know subtopics already",
			Long:    "Put subtopics out of the way for a month, without logging an attempt.",
			Example: `  coach prep known subtopic "Two Sum" "Valid Parentheses"`,
		}),
		a.verbCommand(prep.VerbReset, &cobra.Command{
			Short:   "Make subtopics new again",
			Long:    "Give subtopics the schedule of a new one. Their attempts stay in the history.",
			Example: `  coach prep reset topic Graphs`,
		}),
	}
}

func (a *app) verbCommand(verb prep.Verb, cmd *cobra.Command) *cobra.Command {
	cmd.Use = string(verb)
	return a.onNodes(cmd, func(ctx context.Context, s *prep.Service, nodes []prep.NodeID) error {
		updated, err := s.UpdateAllIn(ctx, nodes, prep.BulkChange{Verb: verb})
		return a.say(updated, updated.Summary, err)
	})
}
