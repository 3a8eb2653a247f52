package store

import (
	"time"

	"github.com/coach/coach/sm2"
)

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
	ID         int64
	SubtopicID int64
	At         Unix
	Day        sm2.Day
	Action     Action
	Saved      *string // the packed schedule before it; nil if it came from a file
}

func (a *Adjustment) fields() []any {
	return []any{&a.ID, &a.SubtopicID, (*int64)(&a.At), (*int)(&a.Day), (*string)(&a.Action), &a.Saved}
}

// InsertAdjustment appends an adjustment to the log.
func (tx *Tx) InsertAdjustment(a Adjustment) error {
	_, err := tx.exec(`INSERT INTO adjustments (owner_id, subtopic_id, at, day, action, saved, uid)
		VALUES (?1, (SELECT id FROM subtopics WHERE id = ?2 AND owner_id = ?1), ?3, ?4, ?5, ?6, ?7)`,
		tx.Owner.ID, a.SubtopicID, a.At, a.Day, a.Action, a.Saved, time.Now().UnixNano())
	return err
}

// Adjustments lists a subtopic's adjustments that are not void, from an instant on, oldest first.
func (tx *Tx) Adjustments(subtopicID int64, since Unix) ([]Adjustment, error) {
	return all[Adjustment](tx, `SELECT id, subtopic_id, at, day, action, saved FROM adjustments
		WHERE subtopic_id = ? AND at >= ? AND NOT void AND owner_id = ? ORDER BY at, uid`, subtopicID, since, tx.Owner.ID)
}

// VoidAdjustment makes an adjustment count nowhere.
func (tx *Tx) VoidAdjustment(id int64) error {
	return tx.update(`UPDATE adjustments SET void = 1 WHERE id = ? AND owner_id = ?`, id, tx.Owner.ID)
}
