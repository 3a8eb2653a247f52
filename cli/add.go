package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
)

func (a *app) addCommand() *cobra.Command {
	var content item.Content
	cmd := &cobra.Command{
		Use:   "add STUDY [TOPIC [SUBTOPIC...]]",
		Short: "Add a study, a topic or subtopics",
		Long: `Add a study, a topic in it, or subtopics in that, making whatever is missing on the way.
What exists is left as it is. With --json, one addition gives its id, and several give the plan.`,
		Example: `  coach prep add Backend Databases MVCC "B-tree indexes"
  coach prep add Backend Networking TCP/IP --description "Handshake, congestion control"`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: a.completePath(prep.KindStudy, prep.KindTopic),
		RunE: a.withStore(func(ctx context.Context, s *prep.Service, args []string) error {
			if content != (item.Content{}) && len(args) != 3 {
				return usagef("--description and --url go with exactly one SUBTOPIC")
			}
			in := prep.StudyPlanInput{Name: args[0]}
			if len(args) > 1 {
				topic := prep.NewTopic{Name: args[1]}
				for _, content.Name = range args[2:] {
					topic.Subtopics = append(topic.Subtopics, content)
				}
				in.Topics = append(in.Topics, topic)
			}
			plan, err := s.AddPath(ctx, in)
			if one, ok := plan.Single(); ok {
				return a.say(one, one.Summary, err)
			}
			return a.say(plan, plan.Summary, err)
		}),
	}
	cmd.Flags().StringVar((*string)(&content.Description), "description", "", "the answer, or what a strong one covers")
	cmd.Flags().StringVar((*string)(&content.URL), "url", "", "a link to the problem or its source")
	return cmd
}
