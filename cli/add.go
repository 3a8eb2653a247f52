package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
)

func (a *app) addCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add STUDY [TOPIC [SUBTOPIC...]]",
		Short: "Add a study, a topic or subtopics",
		Long: `Add a study, a topic in it, or subtopics in that, making whatever is missing on the way.
What exists is left as it is. With --json, one addition gives its id, and several give the plan.`,
		Example: `  coach prep add Backend Databases MVCC "B-tree indexes"
  coach prep add Backend Networking TCP/IP --description "Handshake, congestion control"
  coach prep add Coding Graphs "Course schedule" "Word ladder" --type problem --minutes 30`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: a.completePath(prep.KindStudy, prep.KindTopic),
	}
	flags := addItemFlags(cmd, item.Fields[1:]) // the names are arguments
	cmd.RunE = a.withStore(func(ctx context.Context, s *prep.Service, args []string) error {
		subtopics, err := newSubtopics(ctx, s, flags, args[min(2, len(args)):])
		if err != nil {
			return err
		}
		in := prep.StudyPlanInput{Name: args[0]}
		if len(args) > 1 {
			in.Topics = []prep.NewTopic{{Name: args[1], Subtopics: subtopics}}
		}
		added, err := s.AddPath(ctx, in)
		if added.One != nil {
			return a.say(added.One, added.One.Summary, err)
		}
		return a.say(added.Plan, added.Plan.Summary, err)
	})
	return cmd
}

func newSubtopics(ctx context.Context, s *prep.Service, flags *itemFlags, names []string) ([]prep.NewSubtopic, error) {
	edit, err := flags.edit()
	if err != nil {
		return nil, err
	}
	switch {
	case len(names) != 1 && (!sharable(edit) || len(flags.stories) > 0):
		return nil, usagef("a subtopic's text and stories go with exactly one SUBTOPIC")
	case len(names) == 0 && edit != (item.Edit{}):
		return nil, usagef("--type and --minutes go with a SUBTOPIC")
	}
	storyIDs, err := flags.storyIDs(ctx, s)
	if err != nil {
		return nil, err
	}

	var subtopics []prep.NewSubtopic
	for _, name := range names {
		sub := prep.NewSubtopic{Content: edit.Apply(item.Content{Name: name})}
		if storyIDs != nil {
			sub.StoryIDs = *storyIDs
		}
		subtopics = append(subtopics, sub)
	}
	return subtopics, nil
}
