package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

// filterFlags narrow the queue of a command whose argument, if it has one, is a study.
type filterFlags struct {
	cmd                   *cobra.Command
	goal, topic, itemType string
	minutes               float64
}

func (a *app) addFilter(cmd *cobra.Command) *filterFlags {
	f := &filterFlags{cmd: cmd}
	cmd.Flags().StringVar(&f.goal, "goal", "", "only what this `goal` covers")
	cmd.Flags().StringVar(&f.topic, "topic", "", "only this `topic`")
	cmd.Flags().StringVar(&f.itemType, "type", "", "only this `type`: fact, concept, story, problem or design")
	cmd.Flags().Float64Var(&f.minutes, "minutes", 0, "only what fits in `N` minutes")

	// These fail only for an unknown flag.
	_ = cmd.RegisterFlagCompletionFunc("goal", a.completeGoals)
	_ = cmd.RegisterFlagCompletionFunc("topic", func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		return a.complete(cmd, topicIn(args, typed))
	})
	var types []string
	for _, t := range item.Types {
		types = append(types, string(t))
	}
	_ = cmd.RegisterFlagCompletionFunc("type", cobra.FixedCompletions(types, cobra.ShellCompDirectiveNoFileComp))
	return f
}

func topicIn(studyArg []string, topic string) prep.Reference {
	ref := prep.Reference{Kind: prep.KindTopic, Text: topic}
	if len(studyArg) > 0 {
		ref.Study = studyArg[0]
	}
	return ref
}

// resolve turns the flags and the command's arguments into a filter.
func (f *filterFlags) resolve(ctx context.Context, s *prep.Service, args []string) (filter prep.Filter, err error) {
	if f.cmd.Flags().Changed("minutes") && f.minutes <= 0 {
		return filter, usagef("--minutes must be above 0")
	}
	filter = prep.Filter{Type: item.Type(f.itemType), Minutes: f.minutes}
	filter.StudyID, err = optionalStudy(ctx, s, args)
	if err == nil && f.goal != "" {
		filter.GoalID, err = s.ResolveGoal(ctx, f.goal)
	}
	if err == nil && f.topic != "" {
		filter.TopicID, err = s.Resolve(ctx, topicIn(args, f.topic))
	}
	return filter, err
}

// completeGoals offers the goals' names.
func (a *app) completeGoals(cmd *cobra.Command, _ []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	if _, err := os.Stat(a.dbPath()); err != nil { // pressing Tab must not create a database
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	s, err := a.open(cmd.Context())
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	goals, err := s.ListGoals(cmd.Context())
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	for _, goal := range goals.Items {
		names = append(names, text.Line(goal.Name))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
