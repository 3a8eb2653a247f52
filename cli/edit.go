package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
)

func (a *app) editCommand() *cobra.Command {
	var name, description, url, toTopic string
	cmd := &cobra.Command{
		Use:        "edit",
		SuggestFor: []string{"rename", "move", "mv"},
		Short:      "Rename something, or edit or move a subtopic",
		Long:       "Rename a study, topic or subtopic, or edit or move a subtopic. History and schedules stay.",
		Example: `  coach prep edit study Backend --name "Backend engineering"
  coach prep edit subtopic MVCC --description "Snapshots, visibility, vacuum"
  coach prep edit subtopic MVCC --move-to PostgreSQL`,
	}
	a.onTarget(cmd, false, func(ctx context.Context, s *prep.Service, target prep.Target) (err error) {
		in := prep.UpdateSubtopicInput{
			Edit: item.Edit{Name: given(cmd, "name", name), Description: given(cmd, "description", description), URL: given(cmd, "url", url)},
		}
		switch beyondName := in.Description != nil || in.URL != nil || toTopic != ""; {
		case beyondName && target.Kind != prep.KindSubtopic:
			return usagef("only --name applies to a %s", target.Kind)
		case !beyondName && in.Name == nil:
			return usagef("nothing to change: give --name, or for a subtopic --description, --url or --move-to")
		case target.Kind == prep.KindStudy:
			study, err := s.UpdateStudy(ctx, prep.UpdateStudyInput{StudyID: target.ID, Name: in.Name})
			return a.say(study, study.Summary, err)
		case target.Kind == prep.KindTopic:
			topic, err := s.UpdateTopic(ctx, prep.UpdateTopicInput{TopicID: target.ID, Name: name})
			return a.say(topic, topic.Summary, err)
		}

		if in.SubtopicID = target.ID; toTopic != "" {
			if in.TopicID, err = s.Resolve(ctx, prep.Reference{Kind: prep.KindTopic, Text: toTopic, Beside: target.ID}); err != nil {
				return err
			}
		}
		subtopic, err := s.UpdateSubtopic(ctx, in)
		return a.say(subtopic, subtopic.Summary, err)
	})
	cmd.Flags().StringVar(&name, "name", "", "the new name")
	cmd.Flags().StringVar(&description, "description", "", "a subtopic's new description; empty clears it")
	cmd.Flags().StringVar(&url, "url", "", "a subtopic's new link; empty clears it")
	cmd.Flags().StringVar(&toTopic, "move-to", "", "move a subtopic to this `topic`")
	return cmd
}
