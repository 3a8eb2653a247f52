package mcpserver

import (
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
)

// nextSteps words the steps that use cases suggest, for an assistant: with the
// tools that take them, or as something to tell the person.
var nextSteps = fault.Wording{
	prep.AskForMore:      "If they want to go on, ask again with minutes.",
	prep.GiveOutcome:     "Ask how it went, and give that as its outcome.",
	prep.RestoreDatabase: "Tell the person: they must move it aside, then import a backup or an export.",
}
