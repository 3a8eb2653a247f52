package store

// InterviewAttempt returns the attempt that an interview logged on an item, unless it was undone.
func (tx *Tx) InterviewAttempt(interviewID, subtopicID int64) (Attempt, error) {
	return one[Attempt](tx, `SELECT `+attemptColumns+` FROM attempts
		WHERE subtopic_id = ? AND void = 0 AND +interview_id = ? AND +owner_id = ? ORDER BY id DESC LIMIT 1`, subtopicID, interviewID, tx.Owner.ID)
}

// SaidInInterview returns what was asked on an item in an interview, and what was
// answered. Its attempt keeps no copy of them, so erasing the interview erases them.
func (tx *Tx) SaidInInterview(interviewID, subtopicID int64) (question, answer string, err error) {
	var turns []Turn
	err = tx.each([]any{asJSON(&turns)}, func() error { return nil },
		`SELECT turns FROM interviews WHERE id = ? AND owner_id = ?`, interviewID, tx.Owner.ID)
	onItem := false
	for _, turn := range turns {
		said := &answer
		if turn.Speaker == SpeakerInterviewer {
			said, onItem = &question, turn.SubtopicID == subtopicID
		}
		if !onItem {
			continue
		}
		if *said != "" {
			*said += "\n\n"
		}
		*said += turn.Content
	}
	return question, answer, err
}
