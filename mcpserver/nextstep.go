package mcpserver

import (
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
)

// nextSteps words the steps that use cases suggest, for an assistant: with the
// tools that take them, or as something to tell the person.
var nextSteps = fault.Wording{
	prep.AskForMore:      "If they want to go on, ask again with minutes.",
	prep.GiveOutcome:     "Ask how it went, and give that as its outcome.",
	interview.RunMock:    "Ask one at a time, keep each description (the rubric) hidden, and end with record_interview.",
	prep.RestoreDatabase: "Tell the person: they must move it aside, then import a backup or an export.",
}
