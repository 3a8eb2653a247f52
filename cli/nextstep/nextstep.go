// Package nextstep words the next steps that use cases suggest, for a person at
// a shell: with the commands and flags that take them. Show an error through
// [Fault], and a summary through [Summary].
package nextstep

import (
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
)

// Fault returns err as a fault whose next step names a command or a flag, if one applies.
func Fault(err error) *fault.Error { return wording.Fault(err) }

// Summary does the same for the step that a summary ends with.
func Summary(summary string) string { return wording.Summary(summary) }

var wording = fault.Wording{
	// The database.
	prep.RestoreDatabase: "Move it aside, then restore a backup or an export with `coach prep import FILE`.",
	prep.RescueDatabase:  "Save what is readable with `coach prep export -o rescue.json`, move the database aside, and `coach prep import` that file or a backup.",

	// Studies, topics and items.
	prep.ListAll:        "See what there is with `coach prep ls`.",
	prep.ListDeleted:    "See what is deleted with `coach prep ls --deleted`.",
	prep.NarrowTopic:    "Give one as id:%d, or narrow it with --study.",
	prep.NarrowSubtopic: "Give one as id:%d, or narrow it with --study or --topic.",

	// Goals and the day's plan.
	prep.RaiseBudget: "To go on today, raise daily_reviews (`coach prep goal STUDY --per-day N`).",

	// Interviews.

	// Reading files.

	// Exports and backups.

	// Tokens.
}
