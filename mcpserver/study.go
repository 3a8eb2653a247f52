package mcpserver

import (
	"context"

	"github.com/coach/coach/prep"
)

func studyTools() []tool {
	return []tool{{
		"list_studies", "List studies",
		"List the person's studies with their ids and due counts. A study holds topics, and a topic holds the subtopics that are quizzed.",
		reads, handle(listStudies),
	}, {
		"create_study", "Create a study",
		"Create an empty study, or return the one of that name. To add content too, use add_study_plan.",
		writes | repeatable, method((*prep.Service).CreateStudy),
	}, {
		"add_study_plan", "Add a study plan",
		"Create a study with its topics and up to 2,000 subtopics in one call, or add to the study of that name. " +
			"What exists is left unchanged. Make each subtopic one askable question or skill.",
		writes | repeatable, method((*prep.Service).AddStudyPlan),
	}, {
		"update_study", "Change a study",
		"Rename a study or set its interview date. Until that day its queue is a daily plan; the reply says whether the work fits.",
		writes | repeatable | overwrites, method((*prep.Service).UpdateStudy),
	}}
}

type listStudiesInput struct {
	Deleted bool `json:"deleted,omitempty" doc:"List the deleted studies, topics and subtopics instead, for restore_item"`
	prep.Page
}

// listStudies also lists what was deleted, as `prep ls` does, to spare a tool.
func listStudies(ctx context.Context, c *call, in listStudiesInput) (any, error) {
	if in.Deleted {
		return c.prep.ListDeleted(ctx, prep.ListDeletedInput{Page: in.Page})
	}
	return c.prep.ListStudies(ctx, in.Page)
}
