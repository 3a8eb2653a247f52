package store

import (
	"time"

	"github.com/coach/coach/sm2"
)

// Attempt is one graded answer.
type Attempt struct {
	ID          int64
	SubtopicID  int64
	At          Unix
	Day         sm2.Day
	Score       int
	Practice    bool
	Void        bool     // undone
	Predicted   *float64 // uncalibrated recall just before; nil on a first or same-day attempt
	Notes       string
	Question    string
	Answer      string  // as the person gave it
	Minutes     float64 // 0 if it was not timed
	InterviewID *int64  // the interview that it was made in
	Saved       *string // the packed schedule before it; nil if another product logged it
}

const attemptColumns = `id, subtopic_id, at, day, score, practice, predicted, notes, question, answer, minutes, interview_id, saved, void`

func (a *Attempt) fields() []any {
	return []any{&a.ID, &a.SubtopicID, (*int64)(&a.At), &a.Day, &a.Score, &a.Practice, &a.Predicted, &a.Notes, &a.Question,
		&a.Answer, &a.Minutes, &a.InterviewID, &a.Saved, &a.Void}
}

// InsertAttempt appends an attempt to the log and returns its id.
func (tx *Tx) InsertAttempt(a Attempt) (int64, error) {
	return tx.insert(`INSERT INTO attempts (owner_id, subtopic_id, at, day, score, practice, predicted, notes, question, answer, minutes, interview_id, saved, uid)
		VALUES (?1, (SELECT id FROM subtopics WHERE id = ?2 AND owner_id = ?1), ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14)`,
		tx.Owner.ID, a.SubtopicID, a.At, a.Day, a.Score, a.Practice, a.Predicted, a.Notes, a.Question, a.Answer, a.Minutes, a.InterviewID, a.Saved, time.Now().UnixNano())
}

// Attempt returns an attempt, void or not.
func (tx *Tx) Attempt(id int64) (Attempt, error) {
	return one[Attempt](tx, `SELECT `+attemptColumns+` FROM attempts WHERE id = ? AND owner_id = ?`, id, tx.Owner.ID)
}

// Attempts lists a subtopic's attempts that are not void, newest first.
func (tx *Tx) Attempts(subtopicID int64, r Range) ([]Attempt, error) {
	return all[Attempt](tx, `SELECT `+attemptColumns+` FROM attempts WHERE subtopic_id = ? AND void = 0 AND +owner_id = ?
		ORDER BY at DESC, uid DESC, id DESC LIMIT +? OFFSET ?`, subtopicID, tx.Owner.ID, r.Limit, r.Offset)
}

// AttemptsAfter lists the attempts on a's subtopic that follow a and are not void, oldest first.
func (tx *Tx) AttemptsAfter(a Attempt) ([]Attempt, error) {
	return all[Attempt](tx, `SELECT `+attemptColumns+` FROM attempts WHERE subtopic_id = ?1 AND void = 0 AND +owner_id = ?2
		AND (at, uid, id) > (SELECT at, uid, id FROM attempts WHERE id = ?3) ORDER BY at, uid, id`, a.SubtopicID, tx.Owner.ID, a.ID)
}

// SaveOutcome replaces what an attempt records of the schedule before it and of its effect.
func (tx *Tx) SaveOutcome(a Attempt) error {
	return tx.update(`UPDATE attempts SET practice = ?, predicted = ?, saved = ? WHERE id = ? AND owner_id = ?`,
		a.Practice, a.Predicted, a.Saved, a.ID, tx.Owner.ID)
}

// LastLogged returns the id of the attempt that was logged last and is not void.
// If none was since an import, which appends old attempts, the clock decides.
func (tx *Tx) LastLogged() (id int64, err error) {
	err = tx.get([]any{&id}, `SELECT iif(id > coalesce((SELECT last_id FROM imported_attempts WHERE owner_id = ?1), 0), id,
			(SELECT id FROM attempts WHERE owner_id = ?1 AND NOT void ORDER BY at DESC, uid DESC, id DESC LIMIT 1))
		FROM attempts WHERE owner_id = ?1 AND NOT void ORDER BY id DESC LIMIT 1`, tx.Owner.ID)
	return id, err
}

// Void makes an attempt count nowhere.
func (tx *Tx) Void(id int64) error {
	return tx.update(`UPDATE attempts SET void = 1 WHERE id = ? AND owner_id = ?`, id, tx.Owner.ID)
}

// Prediction is what the recall model expected of an attempt, and its score.
type Prediction struct {
	Predicted float64
	Score     int
}

func (p *Prediction) fields() []any { return []any{&p.Predicted, &p.Score} }

// Predictions lists the attempts that have one, last logged first.
func (tx *Tx) Predictions(r Range) ([]Prediction, error) {
	return all[Prediction](tx, `SELECT predicted, score FROM attempts WHERE owner_id = ? AND NOT void AND predicted IS NOT NULL
		ORDER BY id DESC LIMIT +? OFFSET ?`, tx.Owner.ID, r.Limit, r.Offset)
}
