package store

import "cmp"

// InterviewAttempt returns the attempt that an interview logged on an item, unless it was undone.
func (tx *Tx) InterviewAttempt(interviewID, subtopicID int64) (Attempt, error) {
	return one[Attempt](tx, `SELECT `+attemptColumns+` FROM attempts
		WHERE subtopic_id = ? AND void = 0 AND +interview_id = ? AND +owner_id = ? ORDER BY id DESC LIMIT 1`, subtopicID, interviewID, tx.Owner.ID)
}

// FillFromInterview gives an attempt what was asked and answered in its interview, if it has
// one. It keeps no copy of them, so erasing the interview erases them.
func (tx *Tx) FillFromInterview(a *Attempt) error {
	if a.InterviewID == nil {
		return nil
	}
	var turns []Turn
	err := tx.each([]any{asJSON(&turns)}, func() error { return nil },
		`SELECT turns FROM interviews WHERE id = ? AND owner_id = ?`, *a.InterviewID, tx.Owner.ID)
	var question, answer string
	onItem := false
	for _, turn := range turns {
		said := &answer
		if turn.Speaker == SpeakerInterviewer {
			said, onItem = &question, turn.SubtopicID == a.SubtopicID
		}
		if !onItem {
			continue
		}
		if *said != "" {
			*said += "\n\n"
		}
		*said += turn.Content
	}
	a.Question, a.Answer = cmp.Or(a.Question, question), cmp.Or(a.Answer, answer)
	return err
}
