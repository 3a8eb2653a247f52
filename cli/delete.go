package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/coach/coach/prep"
)

func (a *app) removeCommand() *cobra.Command {
	return a.onNode(&cobra.Command{
		Use:        "rm",
		SuggestFor: []string{"delete", "remove"},
		Short:      "Delete a study, topic or subtopic; it can be restored",
		Long:       "Hide a study, topic or subtopic and all below it. History is kept, and restore brings it back.",
		Example:    `  coach prep rm subtopic MVCC`,
	}, false, func(ctx context.Context, s *prep.Service, node prep.NodeID) error {
		deleted, err := s.Delete(ctx, node)
		return a.say(deleted, deleted.Summary, err)
	})
}

func (a *app) restoreCommand() *cobra.Command {
	return a.onNode(&cobra.Command{
		Use:   "restore",
		Short: "Bring back something deleted",
		Long:  "Bring back a deleted study, topic or subtopic, with its history.",
		Example: `  coach prep ls --deleted
  coach prep restore subtopic MVCC`,
	}, true, func(ctx context.Context, s *prep.Service, node prep.NodeID) error {
		restored, err := s.Restore(ctx, node)
		return a.say(restored, restored.Summary, err)
	})
}
