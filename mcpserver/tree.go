package mcpserver

import (
	"context"

	"github.com/coach/coach/prep"
)

func treeTools() []tool {
	return []tool{{
		"list_topics", "List topics",
		"List a study's topics in order.",
		reads, method((*prep.Service).ListTopics),
	}, {
		"list_subtopics", "List subtopics",
		"List a topic's subtopics with their descriptions and schedules.",
		reads, method((*prep.Service).ListSubtopics),
	}, {
		"search_study", "Search",
		"Find ids by searching names, descriptions, past notes and questions, and saved interviews. Ignores case and accents, and skips deleted items.",
		reads, method((*prep.Service).Search),
	}, {
		"create_topic", "Create a topic",
		"Add a topic to a study, or return the one of that name.",
		writes | repeatable, method((*prep.Service).CreateTopic),
	}, {
		"create_subtopic", "Create a subtopic",
		"Add one question or skill to a topic, due today, or return the one of that name unchanged.",
		writes | repeatable, method((*prep.Service).CreateSubtopic),
	}, {
		"update_topic", "Rename a topic",
		"Rename a topic.",
		writes | repeatable | overwrites, method((*prep.Service).UpdateTopic),
	}, {
		"update_subtopic", "Change a subtopic",
		"Edit or move a subtopic. Fields left out, its history and its schedule stay as they are.",
		writes | repeatable | overwrites, method((*prep.Service).UpdateSubtopic),
	},
		deleteTool(prep.KindStudy, "Hide a study and all in it."),
		deleteTool(prep.KindTopic, "Hide a topic and its subtopics."),
		deleteTool(prep.KindSubtopic, "Hide a subtopic."),
		{
			"restore_item", "Restore a deleted item",
			"Bring back a deleted study, topic or subtopic with its history. list_studies with deleted: true gives the ids.",
			writes | repeatable, method((*prep.Service).Restore),
		}}
}

func deleteTool(kind prep.Kind, description string) tool {
	type input struct {
		ID int64 `json:"id"`
	}
	return tool{
		"delete_" + string(kind), "Delete a " + string(kind),
		description + " History is kept, and restore_item brings it back.",
		writes | repeatable | overwrites,
		handle(func(ctx context.Context, c *call, in input) (prep.Visibility, error) {
			return c.prep.Delete(ctx, prep.Target{Kind: kind, ID: in.ID})
		}),
	}
}
