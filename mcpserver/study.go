package mcpserver

import (
	"context"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/transfer"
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
		description: "Add up to 2,000 subtopics, or a starter plan, to the study of that name, creating what is missing. " +
			"A subtopic is one askable question: question has what to show with it, description the rubric. Returns ids in order.",
		effect: writes | repeatable | overwrites,
		use:    handle(addStudyPlan),
	}, {
		name:        "update_study",
		title:       "Change a study",
		description: "Rename a study, limit its items a day, or give it an interview date (a goal with this one round).",
		effect:      writes | repeatable | overwrites,
		use:         method((*prep.Service).UpdateStudy),
	}}
}

func addStudyPlan(ctx context.Context, c *call, in transfer.StudyPlanInput) (prep.StudyPlan, error) {
	return transfer.AddStudyPlan(ctx, c.prep, in)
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
