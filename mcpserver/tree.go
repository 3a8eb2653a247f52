package mcpserver

import (
	"context"

	"github.com/coach/coach/prep"
)

func treeTools() []tool {
	return []tool{{
		name:        "list_topics",
		title:       "List topics",
		description: "List a study's topics in order.",
		effect:      reads,
		use:         method((*prep.Service).ListTopics),
	}, {
		name:        "list_subtopics",
		title:       "List subtopics",
		description: "List a topic's subtopics with their descriptions and schedules.",
		effect:      reads,
		use:         method((*prep.Service).ListSubtopics),
	}, {
		name:        "search_study",
		title:       "Search",
		description: "Find ids by searching names, descriptions, past notes and questions, and saved interviews. Ignores case and accents, and skips deleted items.",
		effect:      reads,
		use:         method((*prep.Service).Search),
	}, {
		name:        "create_topic",
		title:       "Create a topic",
		description: "Add a topic to a study, or return the one of that name.",
		effect:      writes | repeatable,
		use:         method((*prep.Service).CreateTopic),
	}, {
		name:        "create_subtopic",
		title:       "Create a subtopic",
		description: "Add one question or skill to a topic, due today, or return the one of that name unchanged.",
		effect:      writes | repeatable,
		use:         method((*prep.Service).CreateSubtopic),
	}, {
		name:        "update_topic",
		title:       "Rename a topic",
		description: "Rename a topic.",
		effect:      writes | repeatable | overwrites,
		use:         method((*prep.Service).UpdateTopic),
	}, {
		name:        "update_subtopic",
		title:       "Change a subtopic",
		description: "Edit or move a subtopic, or save the person's own story or best answer as my_answer. Fields left out, its history and its schedule stay as they are.",
		effect:      writes | repeatable | overwrites,
		use:         method((*prep.Service).UpdateSubtopic),
	}, {
		name:        "update_subtopics",
		title:       "Change many subtopics",
		description: "Change the given subtopics, or all in a topic or study. known puts them off for weeks; reset makes them new.",
		effect:      writes | overwrites,
		use:         method((*prep.Service).UpdateSubtopics),
	},
		deleteTool(prep.KindStudy, "Hide a study and all in it."),
		deleteTool(prep.KindTopic, "Hide a topic and its subtopics."),
		deleteTool(prep.KindSubtopic, "Hide a subtopic."),
		{
			name:        "restore_item",
			title:       "Restore a deleted item",
			description: "Bring back a deleted study, topic or subtopic with its history. list_studies with deleted: true gives the ids.",
			effect:      writes | repeatable,
			use:         method((*prep.Service).Restore),
		}}
}

func deleteTool(kind prep.Kind, description string) tool {
	type input struct {
		ID int64 `json:"id"`
	}
	return tool{
		name:        "delete_" + string(kind),
		title:       "Delete a " + string(kind),
		description: description + " History is kept, and restore_item brings it back.",
		effect:      writes | repeatable | overwrites,
		use: handle(func(ctx context.Context, c *call, in input) (prep.Visibility, error) {
			return c.prep.Delete(ctx, prep.NodeID{Kind: kind, ID: in.ID})
		}),
	}
}
