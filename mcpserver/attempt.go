package mcpserver

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/coach/coach/mcpserver/limit"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
)

func attemptTools() []tool {
	return []tool{{
		name:  "log_attempt",
		title: "Log a graded answer",
		description: "Record how well the person answered on a subtopic, which schedules its next review. " +
			"Call once per answer, grading their own words before any hint. An answer before the due day may be logged as practice, " +
			"which leaves the schedule as it is. To correct a score, call undo_attempt first.",
		effect: writes,
		once:   hasNotes,
		use:    handle(logAttempt),
	}, {
		name:        "undo_attempt",
		title:       "Undo the latest attempt",
		description: "Void the latest attempt and restore the schedule before it. Then log the right score. Correct an interview's with record_interview.",
		effect:      writes | overwrites,
		use:         handle(undoAttempt),
	}, {
		name:  "get_subtopic_history",
		title: "A subtopic and its attempts",
		description: "A subtopic in full, with its schedule and attempts, newest first. " +
			"Text that a list cut (marked by a *_chars field) is whole here, continuing over next_cursor.",
		effect: reads,
		use:    handle(history),
	}}
}

// hasNotes reports whether an attempt has words that a second, real attempt would
// hardly repeat. Two bare scores in a row may well both be meant.
func hasNotes(arguments json.RawMessage) bool {
	var in struct {
		Notes string `json:"model_notes"`
	}
	return json.Unmarshal(arguments, &in) == nil && strings.TrimSpace(in.Notes) != ""
}

// history is where the texts that lists cut can be read whole.
func history(ctx context.Context, c *call, in prep.HistoryInput) (limit.Continued, error) {
	texts := []string{"model_notes", "question_asked", "answer", "text"}
	for _, field := range item.Fields {
		if field.IsLongText() {
			texts = append(texts, field.Name)
		}
	}
	result, err := c.prep.History(ctx, in)
	return limit.Continued{Result: result, Cursor: in.Cursor, List: "attempts", Texts: texts}, err
}
