package mcpserver

import (
	"context"

	"github.com/coach/coach/prep"
)

func studyTools() []tool {
	return []tool{{
		name:        "list_studies",
		title:       "List studies",
		description: "List the person's studies with their ids and due counts. A study holds topics, and a topic holds the subtopics that are quizzed.",
		effect:      reads,
		use:         handle(listStudies),
	}, {
		name:        "create_study",
		title:       "Create a study",
		description: "Create an empty study, or return the one of that name. To add content too, use add_study_plan.",
		effect:      writes | repeatable,
		use:         method((*prep.Service).CreateStudy),
	}, {
		name:  "add_study_plan",
		title: "Add a study plan",
		description: "Create a study with its topics and up to 2,000 subtopics in one call, or add to the study of that name. " +
			"What exists is left unchanged. Make each subtopic one askable question or skill.",
		effect: writes | repeatable,
		use:    method((*prep.Service).AddStudyPlan),
	}, {
		name:        "update_study",
		title:       "Change a study",
		description: "Rename a study, limit its items a day, or give it an interview date (a goal with this one round).",
		effect:      writes | repeatable | overwrites,
		use:         method((*prep.Service).UpdateStudy),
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
