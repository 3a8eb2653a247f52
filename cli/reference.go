package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coach/coach/prep"
)

// referenceHelp ends the help of a command that takes a reference.
const referenceHelp = `Give a name or an id. If it could mean several things, narrow it with --study
or --topic, or write the id as id:7.`

// narrowing is the --study and --topic flags.
type narrowing struct{ study, topic string }

func (a *app) addNarrowing(cmd *cobra.Command, n *narrowing) {
	cmd.Flags().StringVar(&n.study, "study", "", "look only in this `study`")
	cmd.Flags().StringVar(&n.topic, "topic", "", "look only in this `topic`")
	_ = cmd.RegisterFlagCompletionFunc("study", a.completeStudies) // it fails only for an unknown flag
	_ = cmd.RegisterFlagCompletionFunc("topic", func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return a.complete(cmd, prep.Reference{Kind: prep.KindTopic, Text: typed, Study: n.study})
	})
}

func (n narrowing) reference(kind prep.Kind, ref string) prep.Reference {
	return prep.Reference{Kind: kind, Text: ref, Study: n.study, Topic: n.topic}
}

// optionalStudy resolves a command's [STUDY] argument; without one it returns 0.
func optionalStudy(ctx context.Context, s *prep.Service, args []string) (int64, error) {
	if len(args) == 0 {
		return 0, nil
	}
	return s.Resolve(ctx, prep.Reference{Kind: prep.KindStudy, Text: args[0]})
}

// onSubtopic completes a command whose first argument, if it has one, is a subtopic. Without one the id is 0.
func (a *app) onSubtopic(cmd *cobra.Command, act func(ctx context.Context, s *prep.Service, id int64, args []string) error) *cobra.Command {
	var within narrowing
	a.addNarrowing(cmd, &within)
	cmd.Long += "\n\n" + referenceHelp
	cmd.ValidArgsFunction = a.completeFirst(prep.KindSubtopic, &within, false)
	cmd.RunE = a.withStore(func(ctx context.Context, s *prep.Service, args []string) (err error) {
		var id int64
		if len(args) > 0 {
			id, err = s.Resolve(ctx, within.reference(prep.KindSubtopic, args[0]))
		} else if within != (narrowing{}) {
			err = usagef("--study and --topic narrow a SUBTOPIC, and none was given")
		}
		if err != nil {
			return err
		}
		return act(ctx, s, id, args)
	})
	return cmd
}

var kinds = []string{string(prep.KindStudy), string(prep.KindTopic), string(prep.KindSubtopic)}

// onNode completes a command whose arguments are KIND REF.
func (a *app) onNode(cmd *cobra.Command, deleted bool, act func(context.Context, *prep.Service, prep.NodeID) error) *cobra.Command {
	a.onReferences(cmd, deleted, cobra.ExactArgs(2), func(ctx context.Context, s *prep.Service, nodes []prep.NodeID) error {
		return act(ctx, s, nodes[0])
	})
	return cmd
}

// onNodes completes a command whose arguments are KIND REF...
func (a *app) onNodes(cmd *cobra.Command, act func(context.Context, *prep.Service, []prep.NodeID) error) *cobra.Command {
	a.onReferences(cmd, false, cobra.MinimumNArgs(2), act)
	cmd.Use += "..."
	return cmd
}

func (a *app) onReferences(cmd *cobra.Command, deleted bool, count cobra.PositionalArgs, act func(context.Context, *prep.Service, []prep.NodeID) error) {
	var within narrowing
	a.addNarrowing(cmd, &within)
	cmd.Use += " " + strings.Join(kinds, "|") + " REF"
	cmd.Long += "\n\n" + referenceHelp
	cmd.Args = cobra.MatchAll(count, func(_ *cobra.Command, args []string) error {
		if !slices.Contains(kinds, args[0]) {
			return usagef("%q is not study, topic or subtopic", args[0])
		}
		return nil
	})
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 0 {
			return kinds, cobra.ShellCompDirectiveNoFileComp
		}
		if count(cmd, append(args, typed)) != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return a.completeFirst(prep.Kind(args[0]), &within, deleted)(cmd, nil, typed)
	}
	cmd.RunE = a.withStore(func(ctx context.Context, s *prep.Service, args []string) error {
		var nodes []prep.NodeID
		for _, arg := range args[1:] {
			ref := within.reference(prep.Kind(args[0]), arg)
			ref.Deleted = deleted
			id, err := s.Resolve(ctx, ref)
			if err != nil {
				return err
			}
			nodes = append(nodes, prep.NodeID{Kind: ref.Kind, ID: id})
		}
		return act(ctx, s, nodes)
	})
}
