package store

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"time"
)

// Account is one account on one cadence server. Each has its own archive.
// Where a query says so, the zero Account stands for all of them.
type Account struct {
	Server string `json:"server"`
	Email  string `json:"email"`
}

// Interview is the local copy of a cadence interview, with what only coach
// knows of it. Its JSON form is the one in exports.
type Interview struct {
	Account
	SessionID   string     `json:"session_id"`
	RoleTitle   string     `json:"role_title"`
	Seniority   string     `json:"seniority"`
	FocusAreas  []string   `json:"focus_areas"`
	Status      string     `json:"status"`
	CostUSD     float64    `json:"cost_usd"`
	CreatedAt   time.Time  `json:"created_at"`
	CompletedAt *time.Time `json:"completed_at"`
	Turns       []Turn     `json:"turns"` // nil if the interview was only ever seen in a list
	Scorecard   *Scorecard `json:"scorecard"`

	Unsent  []Unsent `json:"unsent_answers,omitempty"`
	InDoubt bool     `json:"in_doubt,omitempty"` // a request that got no reply may yet add a turn or the scorecard

	StudyID *int64     `json:"study_id,omitempty"`            // the study it was started from, or debriefed into
	Chosen  []int64    `json:"chosen_subtopic_ids,omitempty"` // the subtopics that became focus areas
	Filed   []FiledGap `json:"filed_gaps,omitempty"`
	Graded  []int64    `json:"graded_subtopic_ids,omitempty"`
}

// Turn is one question or answer.
type Turn struct {
	Index     int       `json:"index"`
	Speaker   string    `json:"speaker"`
	Content   string    `json:"content"`
	CreatedAt time.Time `json:"created_at"`
}

// Scorecard is cadence's verdict on an interview.
type Scorecard struct {
	Overall    int         `json:"overall"`
	Summary    string      `json:"summary"`
	Dimensions []Dimension `json:"dimensions"`
	Strengths  []string    `json:"strengths"`
	Gaps       []string    `json:"gaps"`
	CreatedAt  time.Time   `json:"created_at"`
}

// Dimension is one row of a scorecard.
type Dimension struct {
	Name  string `json:"name"`
	Score int    `json:"score"`
	Note  string `json:"note"`
}

// Unsent is an answer that cadence does not have.
type Unsent struct {
	Content   string    `json:"content"`
	Question  int       `json:"question_index"` // the turn that it answers
	After     int       `json:"after_index"`    // the turn that it must directly follow
	Stranded  bool      `json:"stranded"`       // the interview moved on, so it will never be sent
	WrittenAt time.Time `json:"written_at"`
}

// FiledGap is a scorecard's gap that has been put in a study.
type FiledGap struct {
	Gap        string `json:"gap"`
	SubtopicID int64  `json:"subtopic_id"`
}

const interviewColumns = `server, email, session_id, study_id, created_at, completed_at, status, cost_usd, in_doubt,
	role_title, seniority, focus_areas, chosen, filed, graded, scorecard, unsent, turns`

func (iv *Interview) fields() []any {
	return []any{&iv.Server, &iv.Email, &iv.SessionID, &iv.StudyID, (*micros)(&iv.CreatedAt), optionalMicros{&iv.CompletedAt},
		&iv.Status, &iv.CostUSD, &iv.InDoubt, &iv.RoleTitle, &iv.Seniority, asJSON(&iv.FocusAreas), asJSON(&iv.Chosen),
		asJSON(&iv.Filed), asJSON(&iv.Graded), asJSON(&iv.Scorecard), asJSON(&iv.Unsent), asJSON(&iv.Turns)}
}

// inArchive narrows a query to the owner ?1 and the account ?2, ?3, or to all accounts if that is empty.
const inArchive = ` FROM interviews WHERE owner_id = ?1 AND (?2 = '' OR server = ?2 AND email = ?3) `

// Interview returns an archived interview.
func (tx *Tx) Interview(a Account, sessionID string) (Interview, error) {
	return one[Interview](tx, `SELECT `+interviewColumns+` FROM interviews
		WHERE owner_id = ? AND server = ? AND email = ? AND session_id = ?`, tx.Owner.ID, a.Server, a.Email, sessionID)
}

// Interviews lists an account's archive, newest first.
func (tx *Tx) Interviews(a Account, r Range) ([]Interview, error) {
	return all[Interview](tx, `SELECT `+interviewColumns+inArchive+`ORDER BY created_at DESC, id DESC LIMIT +?4 OFFSET ?5`,
		tx.Owner.ID, a.Server, a.Email, r.Limit, r.Offset)
}

// InterviewsWithStatus lists the newest interviews that are "active" or
// "completed": an account's or all accounts', and a study's or with 0 any.
func (tx *Tx) InterviewsWithStatus(a Account, studyID int64, status string, limit int) ([]Interview, error) {
	return all[Interview](tx, `SELECT `+interviewColumns+inArchive+`AND (?4 = 0 OR study_id = ?4) AND status = ?5
		ORDER BY created_at DESC, id DESC LIMIT +?6`, tx.Owner.ID, a.Server, a.Email, studyID, status, limit)
}

// InterviewIDs lists the ids in an account's archive that start with prefix, newest first.
func (tx *Tx) InterviewIDs(a Account, prefix string) (ids []string, err error) {
	var id string
	err = tx.each([]any{&id}, func() error { ids = append(ids, id); return nil },
		`SELECT session_id`+inArchive+`AND instr(session_id, ?4) = 1 ORDER BY created_at DESC, id DESC`, tx.Owner.ID, a.Server, a.Email, prefix)
	return ids, err
}

// CountInterviews returns the size of an account's archive, or of all accounts'.
func (tx *Tx) CountInterviews(a Account) (int, error) {
	return tx.count(`SELECT count(*)`+inArchive, tx.Owner.ID, a.Server, a.Email)
}

// SaveInterview adds an interview to the archive, or replaces it.
func (tx *Tx) SaveInterview(iv Interview) error {
	const values = `?1, ?2, ?3, (SELECT id FROM studies WHERE id = ?4 AND owner_id = ?19),
		?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18`
	_, err := tx.exec(`INSERT INTO interviews (`+interviewColumns+`, owner_id) VALUES (`+values+`, ?19)
		ON CONFLICT DO UPDATE SET (study_id, completed_at, status, cost_usd, in_doubt, role_title, seniority,
			focus_areas, chosen, filed, graded, scorecard, unsent, turns)
		= (excluded.study_id, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18)`, append(iv.fields(), tx.Owner.ID)...)
	return err
}

// DeleteInterview erases a local copy, if there is one, from the bytes of the
// database too once [DB.EmptyWAL] has followed.
func (tx *Tx) DeleteInterview(a Account, sessionID string) error {
	_, err := tx.exec(`DELETE FROM interviews WHERE owner_id = ? AND server = ? AND email = ? AND session_id = ?`,
		tx.Owner.ID, a.Server, a.Email, sessionID)
	if err != nil {
		return err
	}
	return tx.rewrite("interviews")
}

// GradeStands reports whether a subtopic has an attempt whose question names the interview, and that was not undone.
func (tx *Tx) GradeStands(sessionID string, subtopicID int64) (bool, error) {
	n, err := tx.count(`SELECT count(*) FROM attempts WHERE subtopic_id = ? AND void = 0 AND +owner_id = ? AND instr(question, ?)`,
		subtopicID, tx.Owner.ID, sessionID)
	return n > 0, err
}

// jsonColumn reads and writes a value as JSON text.
type jsonColumn[T any] struct{ v *T }

func asJSON[T any](v *T) jsonColumn[T] { return jsonColumn[T]{v} }

func (c jsonColumn[T]) Value() (driver.Value, error) {
	encoded, err := json.Marshal(c.v)
	return string(encoded), err
}

func (c jsonColumn[T]) Scan(src any) error {
	var fresh T // decoding into the last row's value would overwrite what the caller kept of it
	encoded, _ := src.(string)
	if err := json.Unmarshal([]byte(encoded), &fresh); err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	*c.v = fresh
	return nil
}

// micros reads and writes an instant as Unix microseconds.
type micros time.Time

func (m *micros) Value() (driver.Value, error) { return time.Time(*m).UnixMicro(), nil }

func (m *micros) Scan(src any) error {
	n, _ := src.(int64)
	*m = micros(time.UnixMicro(n).UTC())
	return nil
}

// optionalMicros is micros, with nil as NULL.
type optionalMicros struct{ t **time.Time }

func (o optionalMicros) Value() (driver.Value, error) {
	if *o.t == nil {
		return nil, nil
	}
	return (*micros)(*o.t).Value()
}

func (o optionalMicros) Scan(src any) error {
	if *o.t = nil; src == nil {
		return nil
	}
	*o.t = new(time.Time)
	return (*micros)(*o.t).Scan(src)
}
