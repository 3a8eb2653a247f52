package mcpserver

import (
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/starter"
)

// nextSteps words the steps that use cases suggest, for an assistant: with the
// tools that take them, or as something to tell the person.
var nextSteps = fault.Wording{
	prep.AskForMore:   "If they want to go on, ask again with minutes.",
	prep.GiveOutcome:  "Ask how it went, and give that as its outcome.",
	interview.RunMock: "Ask one at a time, keep each description (the rubric) hidden, and end with record_interview.",
	prep.AddMaterial: "Offer to build a plan from a job description or from a list that they paste, " +
		"or to load a starter plan (" + strings.Join(starter.Names(), ", ") + "). add_study_plan does each; then set_goal if they have a date.",
	prep.RecordOutcome: "Ask the person, then call record_interview with source real, its goal_id and the outcome.",

	prep.RestoreDatabase: "Tell the person: they must move it aside, then import a backup or an export.",
}
