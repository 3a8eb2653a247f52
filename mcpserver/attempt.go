package mcpserver

import "github.com/coach/coach/prep"

func attemptTools() []tool {
	return []tool{{
		"log_attempt", "Log a graded answer",
		"Record how well the person answered on a subtopic, which schedules its next review. " +
			"Call once per answer, grading their own words before any hint. An answer before the due day may be logged as practice, " +
			"which leaves the schedule as it is. To correct a score, call undo_attempt first.",
		writes, method((*prep.Service).LogAttempt),
	}, {
		"undo_attempt", "Undo the latest attempt",
		"Void the latest attempt and restore the schedule before it. Use it to correct a wrong score, then log again.",
		writes | overwrites, method((*prep.Service).UndoAttempt),
	}, {
		"get_subtopic_history", "A subtopic and its attempts",
		"A subtopic in full, with its schedule and attempts, newest first. " +
			"Text that a list cut (marked by a *_chars field) is whole here, continuing over next_cursor.",
		reads, method((*prep.Service).History),
	}}
}
