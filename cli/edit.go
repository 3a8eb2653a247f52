package cli

import (
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
)

func (a *app) editCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:        "edit",
		SuggestFor: []string{"rename", "move", "mv"},
		Short:      "Rename something, or edit or move subtopics",
		Long: `Rename a study, topic or subtopic, or edit a subtopic: with no flags, in your editor.
An empty value clears a field. History and schedules stay.

--type, --minutes and --move-to also apply to several subtopics, or to all of a topic's or a study's.
A subtopic moves within its study, unless --move-to is the id of a topic elsewhere.`,
		Example: `  coach prep edit study Backend --name "Backend engineering"
  coach prep edit subtopic MVCC
  coach prep edit subtopic MVCC --description "Snapshots, visibility, vacuum"
  coach prep edit subtopic MVCC WAL --move-to PostgreSQL
  coach prep edit topic Graphs --type problem --minutes 30`,
	}
	flags := addItemFlags(cmd, item.Fields)
	moveTo := cmd.Flags().String("move-to", "", "move subtopics to this `topic`")
	return a.onNodes(cmd, func(ctx context.Context, s *prep.Service, nodes []prep.NodeID) error {
		in, err := editInput(ctx, s, flags, *moveTo, nodes)
		if err != nil {
			return err
		}
		return a.edit(ctx, s, nodes, in)
	})
}

// editInput reads the flags as if for one subtopic.
func editInput(ctx context.Context, s *prep.Service, flags *itemFlags, moveTo string, nodes []prep.NodeID) (in prep.UpdateSubtopicInput, err error) {
	in.Edit, err = flags.edit()
	if err != nil {
		return in, err
	}
	in.StoryIDs, err = flags.storyIDs(ctx, s)
	if err != nil || moveTo == "" {
		return in, err
	}
	in.TopicID, err = s.ResolveDestination(ctx, moveTo, nodes)
	return in, err
}

func (a *app) edit(ctx context.Context, s *prep.Service, nodes []prep.NodeID, in prep.UpdateSubtopicInput) error {
	first, single := nodes[0], len(nodes) == 1
	noFlags := in == prep.UpdateSubtopicInput{}
	onlyName := !noFlags && in == prep.UpdateSubtopicInput{Name: in.Name}
	oneSubtopic := single && first.Kind == prep.KindSubtopic

	switch {
	case noFlags && oneSubtopic && a.canEdit():
		return a.editInEditor(ctx, s, first.ID)
	case noFlags:
		return usagef("nothing to change: give --name, --type, --minutes or another flag")
	case oneSubtopic:
		in.SubtopicID = first.ID
		subtopic, err := s.UpdateSubtopic(ctx, in)
		return a.say(subtopic, subtopic.Summary, err)
	case onlyName && single && first.Kind == prep.KindStudy:
		study, err := s.UpdateStudy(ctx, prep.UpdateStudyInput{StudyID: first.ID, Name: in.Name})
		return a.say(study, study.Summary, err)
	case onlyName && single:
		topic, err := s.UpdateTopic(ctx, prep.UpdateTopicInput{TopicID: first.ID, Name: *in.Name})
		return a.say(topic, topic.Summary, err)
	case !sharable(in.Edit) || in.StoryIDs != nil:
		return usagef("only --name, by itself, applies to one %s; --type, --minutes and --move-to apply to many subtopics", first.Kind)
	}
	updated, err := s.UpdateAllIn(ctx, nodes, prep.BulkChange{MoveTo: in.TopicID, Type: in.Type, Minutes: in.Minutes})
	return a.say(updated, updated.Summary, err)
}

// canEdit reports whether there is a person to open an editor for, or a script has named one.
func (a *app) canEdit() bool {
	return a.InTerminal || os.Getenv("VISUAL") != "" || os.Getenv("EDITOR") != ""
}

// editInEditor opens a subtopic in the editor. Text that is refused is printed, so that it is not lost.
func (a *app) editInEditor(ctx context.Context, s *prep.Service, id int64) error {
	history, err := s.History(ctx, prep.HistoryInput{SubtopicID: id, Limit: new(1)})
	if err != nil {
		return err
	}
	old := history.Subtopic
	saved, err := screen.RunEditor(a.Streams, "item.md", item.Template(old.Content))
	if err != nil {
		return err
	}

	edit, err := item.ParseTemplate(saved, old.Content)
	updated := prep.UpdatedSubtopic{Summary: "Nothing was changed.", PlacedSubtopic: old}
	if err == nil && edit != (item.Edit{}) {
		updated, err = s.UpdateSubtopic(ctx, prep.UpdateSubtopicInput{SubtopicID: id, Edit: edit})
	}
	if err != nil {
		a.Note("What you wrote was not stored:\n\n" + saved + "\n")
	}
	return a.say(updated, updated.Summary, err)
}
