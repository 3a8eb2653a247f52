package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
)

// itemFlags are a flag for each of the given fields of an item, and --story.
type itemFlags struct {
	cmd     *cobra.Command
	fields  []item.Field
	stories []string
}

func flagName(field item.Field) string { return strings.ReplaceAll(field.Name, "_", "-") }

func addItemFlags(cmd *cobra.Command, fields []item.Field) *itemFlags {
	f := &itemFlags{cmd: cmd, fields: fields}
	for _, field := range fields {
		cmd.Flags().String(flagName(field), "", field.Help)
	}
	cmd.Flags().StringArrayVar(&f.stories, "story", nil, "a story `subtopic` that answers this question; may be repeated")

	var types []string
	for _, itemType := range item.Types {
		types = append(types, string(itemType))
	}
	_ = cmd.RegisterFlagCompletionFunc("type", cobra.FixedCompletions(types, cobra.ShellCompDirectiveNoFileComp)) // it fails only for an unknown flag
	return f
}

// edit returns the fields whose flags were given.
func (f *itemFlags) edit() (item.Edit, error) {
	var edit item.Edit
	for _, field := range f.fields {
		flag := f.cmd.Flag(flagName(field))
		if !flag.Changed {
			continue
		}
		if err := field.SetInEdit(&edit, flag.Value.String()); err != nil {
			return edit, err
		}
	}
	return edit, nil
}

// storyIDs resolves the --story flags. It returns nil if there are none, and an empty list for --story "".
func (f *itemFlags) storyIDs(ctx context.Context, s *prep.Service) (*[]int64, error) {
	if len(f.stories) == 0 {
		return nil, nil
	}
	ids := []int64{}
	for _, story := range f.stories {
		if story == "" {
			continue
		}
		id, err := s.Resolve(ctx, prep.Reference{Kind: prep.KindSubtopic, Text: story})
		if err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	return &ids, nil
}

// sharable reports whether an edit sets only what many items may have alike.
func sharable(edit item.Edit) bool {
	return edit == item.Edit{Type: edit.Type, Minutes: edit.Minutes}
}
