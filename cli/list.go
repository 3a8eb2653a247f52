package cli

import (
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/coach/coach/cli/nextstep"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
)

func (a *app) listCommand() *cobra.Command {
	var deleted bool
	cmd := &cobra.Command{
		Use:     "ls [STUDY [TOPIC]]",
		Aliases: []string{"list"},
		Short:   "List studies, a study's topics, or a topic's subtopics",
		Example: `  coach prep ls
  coach prep ls Backend Databases
  coach prep ls --deleted`,
		Args:              cobra.MaximumNArgs(2),
		ValidArgsFunction: a.completePath(prep.KindStudy, prep.KindTopic),
		RunE: a.withStore(func(ctx context.Context, s *prep.Service, args []string) error {
			var topicID int64
			studyID, err := optionalStudy(ctx, s, args)
			if err == nil && len(args) == 2 {
				topicID, err = s.Resolve(ctx, prep.Reference{Kind: prep.KindTopic, Text: args[1], Study: args[0]})
			}
			switch {
			case err != nil:
				return err
			case deleted:
				list, err := s.ListDeleted(ctx, prep.ListDeletedInput{StudyID: studyID, TopicID: topicID})
				return show(a, list, err, a.drawDeleted)
			case topicID != 0:
				return a.listSubtopics(ctx, s, topicID)
			case studyID != 0:
				list, err := s.ListTopics(ctx, prep.ListTopicsInput{StudyID: studyID})
				return show(a, list, err, a.drawTopics)
			}
			list, err := s.ListStudies(ctx, prep.Page{})
			return show(a, list, err, a.drawStudies)
		}),
	}
	cmd.Flags().BoolVar(&deleted, "deleted", false, "list what can be restored instead")
	return cmd
}

// drawList prints a list as a table, or if it is empty its summary and a hint.
func drawList[T any](a *app, list prep.List[T], hint string, row func(T) []string, columns ...ui.Column) error {
	if len(list.Items) == 0 {
		a.Tell(strings.TrimSpace(nextstep.Summary(list.Summary) + " " + hint))
		return nil
	}
	table := a.Table(columns...)
	for _, item := range list.Items {
		table.Row(row(item)...)
	}
	return table.Flush()
}

func (a *app) drawStudies(list prep.List[prep.ListedStudy]) error {
	return drawList(a, list, "", func(s prep.ListedStudy) []string {
		interview := ""
		if s.InterviewDate != nil {
			interview = s.InterviewDate.String()
		}
		return []string{itoa(s.ID), s.Name, itoa(s.Topics), itoa(s.Subtopics), itoa(s.Due), itoa(s.New), interview}
	}, idColumn, ui.Column{Title: "STUDY", Style: ui.Bold}, ui.Column{Title: "TOPICS", Right: true},
		ui.Column{Title: "SUBTOPICS", Right: true}, ui.Column{Title: "DUE", Right: true, Style: ui.Yellow},
		ui.Column{Title: "NEW", Right: true}, ui.Column{Title: "INTERVIEW"})
}

const addHint = "Add some with `coach prep add STUDY TOPIC SUBTOPIC`."

func (a *app) drawTopics(list prep.List[prep.Topic]) error {
	return drawList(a, list, addHint, func(t prep.Topic) []string { return []string{itoa(t.ID), t.Name, itoa(t.Subtopics)} },
		idColumn, ui.Column{Title: "TOPIC", Style: ui.Bold}, ui.Column{Title: "SUBTOPICS", Right: true})
}

func (a *app) listSubtopics(ctx context.Context, s *prep.Service, topicID int64) error {
	settings, err := s.UpdateSettings(ctx, prep.SettingsInput{})
	if err != nil {
		return err
	}
	list, err := s.ListSubtopics(ctx, prep.ListSubtopicsInput{TopicID: topicID})
	return show(a, list, err, func(list prep.List[prep.ListedSubtopic]) error {
		return drawList(a, list, addHint, func(s prep.ListedSubtopic) []string {
			due := a.dueCell(s.Due, int(s.Due-settings.Today))
			if !a.OutTerminal {
				return []string{itoa(s.ID), s.Name, due, itoa(s.Mastery), a.recallCell(s.Recall)}
			}
			switch {
			case s.Paused:
				due = "paused"
			case s.Recall == nil:
				due = "new"
			}
			return []string{itoa(s.ID), s.Name, due, string(s.Type), a.recallCell(s.Recall)}
		}, idColumn, ui.Column{Title: "SUBTOPIC", Style: ui.Bold}, ui.Column{Title: "DUE"},
			ui.Column{Title: "TYPE"}, ui.Column{Title: "RECALL", Right: true})
	})
}

func (a *app) drawDeleted(list prep.List[prep.DeletedItem]) error {
	return drawList(a, list, "", func(d prep.DeletedItem) []string {
		when := d.DeletedAt.Format(time.RFC3339)
		if a.OutTerminal {
			when = d.DeletedAt.Local().Format("2006-01-02 15:04")
		}
		return []string{itoa(d.ID), string(d.Kind), d.Name, d.TopicName, d.StudyName, when}
	}, idColumn, ui.Column{Title: "KIND"}, ui.Column{Title: "NAME", Style: ui.Bold}, ui.Column{Title: "TOPIC"}, ui.Column{Title: "STUDY"}, ui.Column{Title: "DELETED"})
}
