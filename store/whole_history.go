package store

// WholeAttempt is an attempt with its uid, which is 0 for one from format 1 or another product.
type WholeAttempt struct {
	Attempt
	UID int64
}

const wholeAttemptColumns = attemptColumns + `, uid`

func (a *WholeAttempt) fields() []any { return append(a.Attempt.fields(), &a.UID) }

// WholeAdjustment is an adjustment, void or not, with its uid.
type WholeAdjustment struct {
	Adjustment
	UID  int64
	Void bool
}

const wholeAdjustmentColumns = `id, subtopic_id, at, day, action, saved, uid, void`

func (a *WholeAdjustment) fields() []any { return append(a.Adjustment.fields(), &a.UID, &a.Void) }

// WholeAttempts lists all of a subtopic's attempts, in the order in which they were stored.
func (tx *Tx) WholeAttempts(subtopicID int64) ([]WholeAttempt, error) {
	return all[WholeAttempt](tx, `SELECT `+wholeAttemptColumns+` FROM attempts WHERE subtopic_id = ? AND +owner_id = ? ORDER BY id`,
		subtopicID, tx.Owner.ID)
}

// WholeAdjustments lists all of a subtopic's adjustments, in the order in which they were stored.
func (tx *Tx) WholeAdjustments(subtopicID int64) ([]WholeAdjustment, error) {
	return all[WholeAdjustment](tx, `SELECT `+wholeAdjustmentColumns+` FROM adjustments WHERE subtopic_id = ? AND +owner_id = ? ORDER BY id`,
		subtopicID, tx.Owner.ID)
}

// WholeState returns the state of a subtopic, deleted or not.
func (tx *Tx) WholeState(subtopicID int64) (State, error) {
	return one[State](tx, `SELECT `+stateColumns+` FROM subtopic_state WHERE subtopic_id = ? AND owner_id = ?`, subtopicID, tx.Owner.ID)
}

// AddAdjustment stores an adjustment of one of the owner's subtopics under the id that it has.
func (tx *Tx) AddAdjustment(a *WholeAdjustment) error {
	_, err := tx.exec(`INSERT INTO adjustments (`+wholeAdjustmentColumns+`, owner_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		append(a.fields(), tx.Owner.ID)...)
	return err
}

// SaveAdjustmentOutcome replaces the schedule that an adjustment saved for undo.
func (tx *Tx) SaveAdjustmentOutcome(a Adjustment) error {
	return tx.update(`UPDATE adjustments SET saved = ? WHERE id = ? AND owner_id = ?`, a.Saved, a.ID, tx.Owner.ID)
}

// CountPredicted returns the number of the owner's attempts that have a prediction.
func (tx *Tx) CountPredicted() (int, error) {
	return tx.count(`SELECT count(*) FROM attempts WHERE owner_id = ? AND NOT void AND predicted IS NOT NULL`, tx.Owner.ID)
}
