package store

import "github.com/coach/coach/sm2"

// Action is what an adjustment does to a schedule.
type Action string

// The actions.
const (
	Reopen Action = "reopen" // an interview showed a gap: it is due today
	Known  Action = "known"  // the person knows it: it is out of the way for weeks
	Reset  Action = "reset"  // it is new again
)

// Adjustment is a change to a subtopic's schedule that is not an attempt.
type Adjustment struct {
	SubtopicID int64
	At         Unix
	Day        sm2.Day
	Action     Action
}

func (a *Adjustment) fields() []any {
	return []any{&a.SubtopicID, (*int64)(&a.At), (*int)(&a.Day), (*string)(&a.Action)}
}

// InsertAdjustment appends an adjustment to the log.
func (tx *Tx) InsertAdjustment(a Adjustment) error {
	_, err := tx.exec(`INSERT INTO adjustments (owner_id, subtopic_id, at, day, action)
		VALUES (?1, (SELECT id FROM subtopics WHERE id = ?2 AND owner_id = ?1), ?3, ?4, ?5)`,
		tx.Owner.ID, a.SubtopicID, a.At, a.Day, a.Action)
	return err
}

// Adjustments lists a subtopic's adjustments from an instant on, oldest first.
func (tx *Tx) Adjustments(subtopicID int64, since Unix) ([]Adjustment, error) {
	return all[Adjustment](tx, `SELECT subtopic_id, at, day, action FROM adjustments
		WHERE subtopic_id = ? AND at >= ? AND owner_id = ? ORDER BY at, action`, subtopicID, since, tx.Owner.ID)
}
