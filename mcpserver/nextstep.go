package mcpserver

import (
	"reflect"
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/starter"
	"github.com/coach/coach/prep/transfer"
)

// nextSteps words the steps that use cases suggest, for an assistant: with the
// tools that take them, or as something to tell the person.
var nextSteps = fault.Wording{
	prep.AskForMore:   "If they want to go on, ask again with the minutes that they have now.",
	prep.GiveOutcome:  "Ask how it went, and give that as its outcome.",
	interview.RunMock: "Ask one at a time, keep each description (the rubric) hidden, and end with record_interview.",
	prep.AddMaterial: "Offer to build a plan from a job description or from a list that they paste, " +
		"or to load a starter plan (" + strings.Join(starter.Names(), ", ") + "). " +
		"Call add_study_plan with the questions, then set_goal, which also takes starters and their minutes.",
	transfer.AskFirst:  "Ask first_item now, hiding its description, and call log_attempt; get_due_subtopics has the rest.",
	prep.RecordOutcome: "Ask the person, then call record_interview with source real, its goal_id and the outcome.",

	prep.RestoreDatabase: "Tell the person: they must move it aside, then import a backup or an export.",
}

// reworded returns a result whose summary gives its next step in the words
// above, followed by the remark. A result without a Summary stays as it is.
func reworded(result any, remark string) any {
	original := reflect.ValueOf(result)
	if original.Kind() != reflect.Struct || !original.FieldByName("Summary").IsValid() {
		return result
	}
	copied := reflect.New(original.Type()).Elem()
	copied.Set(original)
	summary := copied.FieldByName("Summary")
	summary.SetString(nextSteps.Summary(summary.String()) + remark)
	return copied.Interface()
}
