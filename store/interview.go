package store

import (
	"errors"
	"time"

	"github.com/coach/coach/prep/item"
)

// InterviewSource says where an interview took place.
type InterviewSource string

// The sources.
const (
	SourceCadence InterviewSource = "cadence"
	SourceMock    InterviewSource = "mock" // with an assistant, or alone in the terminal
	SourceReal    InterviewSource = "real" // with an employer, and written down afterwards
)

// The usual statuses of an interview. cadence may give others.
const (
	Active    = "active"
	Completed = "completed"
)

// Who can speak in an interview.
const (
	SpeakerInterviewer = "interviewer"
	SpeakerCandidate   = "candidate"
)

// ErrErased means that an interview was erased, and cannot be saved again.
var ErrErased = errors.New("the interview was erased")

// Account is one account on one cadence server.
type Account struct {
	Server string `json:"server"`
	Email  string `json:"email"`
}

// Interview is the record of an interview. For one of cadence's it is the local
// copy, with what only coach knows of it.
type Interview struct {
	SessionID   string          `json:"session_id"` // its uid: a UUID, the same on every machine
	Source      InterviewSource `json:"source"`
	RoleTitle   string          `json:"role_title"`
	Status      string          `json:"status"`
	Outcome     string          `json:"outcome,omitempty"` // how a real one ended
	CreatedAt   time.Time       `json:"created_at"`
	CompletedAt *time.Time      `json:"completed_at"`
	Turns       []Turn          `json:"turns"` // nil if it was read from a list
	Scorecard   *Scorecard      `json:"scorecard"`

	StudyID *int64     `json:"study_id,omitempty"` // the study that its gaps go in
	GoalID  *int64     `json:"goal_id,omitempty"`
	Filed   []FiledGap `json:"filed_gaps,omitempty"`

	Revisions []Revision `json:"revisions,omitempty"` // of a mock or real one; nil if it was read from a list

	// The rest is for cadence's interviews alone.
	Account
	Seniority  string   `json:"seniority"`
	FocusAreas []string `json:"focus_areas"`
	Chosen     []int64  `json:"chosen_subtopic_ids,omitempty"` // the items that became focus areas
	CostUSD    float64  `json:"cost_usd"`
	Scripted   bool     `json:"scripted,omitzero"` // cadence had no model, so its scorecard judges nothing
	Unsent     []Unsent `json:"unsent_answers,omitempty"`
	InDoubt    bool     `json:"in_doubt,omitempty"` // a request that got no reply may yet add a turn or the scorecard
}

// Turn is one question or answer.
type Turn struct {
	Index     int       `json:"index"`
	Speaker   string    `json:"speaker"`
	Content   string    `json:"content"`
	CreatedAt time.Time `json:"created_at"`

	// A question of a mock or real interview also has its item, and the verdict on its answer.
	SubtopicID int64  `json:"subtopic_id,omitzero"`
	Score      int    `json:"score,omitzero"`
	Notes      string `json:"notes,omitempty"`
	// These are what it gives its item.
	KeyPoints string    `json:"key_points,omitempty"`
	Type      item.Type `json:"type,omitempty"`
}

// Scorecard is the verdict on a whole interview.
type Scorecard struct {
	Overall    *int        `json:"overall,omitempty"` // out of 100; nil if nothing was scored
	Summary    string      `json:"summary"`
	Dimensions []Dimension `json:"dimensions"`
	Strengths  []string    `json:"strengths"`
	Gaps       []string    `json:"gaps"`
	Habits     []string    `json:"habits,omitempty"`
	CreatedAt  time.Time   `json:"created_at"`
}

// Dimension is one row of a scorecard.
type Dimension struct {
	Name  string `json:"name"`
	Score int    `json:"score" min:"1" max:"5"`
	Note  string `json:"note,omitempty"`
}

// Unsent is an answer that cadence does not have.
type Unsent struct {
	Content   string    `json:"content"`
	Question  int       `json:"question_index"` // the turn that it answers
	After     int       `json:"after_index"`    // the turn that it must directly follow
	Stranded  bool      `json:"stranded"`       // the interview moved on, so it will never be sent
	WrittenAt time.Time `json:"written_at"`
}

// FiledGap is a gap that an interview has put in a study.
type FiledGap struct {
	Gap        string `json:"gap"`
	SubtopicID int64  `json:"subtopic_id"`
}

const (
	headingColumns = `uid, source, study_id, goal_id, created_at, completed_at, status, outcome,
		server, email, cost_usd, in_doubt, scripted, role_title, seniority, focus_areas, chosen, filed, scorecard, unsent`
	interviewColumns = headingColumns + `, turns, revisions`
)

func (iv *Interview) fields() []any {
	return []any{
		&iv.SessionID, &iv.Source, &iv.StudyID, &iv.GoalID, (*micros)(&iv.CreatedAt), optionalMicros{&iv.CompletedAt}, &iv.Status, &iv.Outcome,
		&iv.Server, &iv.Email, &iv.CostUSD, &iv.InDoubt, &iv.Scripted, &iv.RoleTitle, &iv.Seniority,
		asJSON(&iv.FocusAreas), asJSON(&iv.Chosen), asJSON(&iv.Filed), asJSON(&iv.Scorecard), asJSON(&iv.Unsent), asJSON(&iv.Turns),
		asJSON(&iv.Revisions),
	}
}

// Interview returns an interview that is not erased, whichever account it is of.
func (tx *Tx) Interview(sessionID string) (Interview, error) {
	return one[Interview](tx, `SELECT `+interviewColumns+` FROM interviews WHERE owner_id = ? AND uid = ? AND NOT erased`, tx.Owner.ID, sessionID)
}

// InterviewID returns the number by which attempts point to an interview, erased or not.
func (tx *Tx) InterviewID(sessionID string) (id int64, err error) {
	err = tx.get([]any{&id}, `SELECT id FROM interviews WHERE owner_id = ? AND uid = ?`, tx.Owner.ID, sessionID)
	return id, err
}

// LastStoredInterview returns the session id of the interview that was added last and is not erased.
func (tx *Tx) LastStoredInterview() (sessionID string, err error) {
	err = tx.get([]any{&sessionID}, `SELECT uid FROM interviews WHERE owner_id = ? AND NOT erased ORDER BY id DESC LIMIT 1`, tx.Owner.ID)
	return sessionID, err
}

// InterviewSource returns where the interview of such a number took place.
func (tx *Tx) InterviewSource(id int64) (source InterviewSource, err error) {
	err = tx.get([]any{&source}, `SELECT source FROM interviews WHERE owner_id = ? AND id = ?`, tx.Owner.ID, id)
	return source, err
}

// InterviewFilter narrows the archive. A zero field leaves nothing out.
type InterviewFilter struct {
	Account  Account // of cadence's interviews, only this account's
	Source   InterviewSource
	Status   string
	StudyID  int64
	IDPrefix string
}

const filteredInterviews = ` FROM interviews WHERE owner_id = ?1 AND NOT erased
	AND (?2 = '' OR source <> 'cadence' OR server = ?2 AND email = ?3)
	AND ?4 IN ('', source) AND ?5 IN ('', status) AND ?6 IN (0, study_id) AND instr(uid, ?7) = 1 `

func (tx *Tx) filterArgs(f InterviewFilter, more ...any) []any {
	return append([]any{tx.Owner.ID, f.Account.Server, f.Account.Email, f.Source, f.Status, f.StudyID, f.IDPrefix}, more...)
}

// Interviews lists interviews without their turns, newest first.
func (tx *Tx) Interviews(f InterviewFilter, r Range) ([]Interview, error) {
	return all[Interview](tx, `SELECT `+headingColumns+`, 'null', 'null'`+filteredInterviews+`ORDER BY created_at DESC, id DESC LIMIT +?8 OFFSET ?9`,
		tx.filterArgs(f, r.Limit, r.Offset)...)
}

// CountInterviews returns how many [Tx.Interviews] can list.
func (tx *Tx) CountInterviews(f InterviewFilter) (int, error) {
	return tx.count(`SELECT count(*)`+filteredInterviews, tx.filterArgs(f)...)
}

// SaveInterview adds an interview to the archive or replaces it, unless it was erased.
func (tx *Tx) SaveInterview(iv Interview) error {
	const rest = `?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17, ?18, ?19, ?20, ?21, ?22`
	err := tx.update(`INSERT INTO interviews (`+interviewColumns+`, owner_id)
		VALUES (?1, ?2, (SELECT id FROM studies WHERE id = ?3 AND owner_id = ?23),
			(SELECT id FROM goals WHERE id = ?4 AND owner_id = ?23), `+rest+`, ?23)
		ON CONFLICT DO UPDATE SET (`+interviewColumns+`) = (?1, ?2, excluded.study_id, excluded.goal_id, `+rest+`)
		WHERE NOT erased`, append(iv.fields(), tx.Owner.ID)...)
	if errors.Is(err, ErrNotFound) {
		return ErrErased
	}
	return err
}

// EraseInterview leaves only a marker of an interview, which need not be here.
// Its text is gone from the bytes of the database too once [DB.EmptyWAL] has followed.
func (tx *Tx) EraseInterview(sessionID string, source InterviewSource) error {
	marker := Interview{SessionID: sessionID, Source: source, CreatedAt: time.Unix(0, 0)}
	if err := tx.SaveInterview(marker); err != nil && !errors.Is(err, ErrErased) {
		return err
	}
	return tx.update(`UPDATE interviews SET erased = 1, padding = x'' WHERE owner_id = ? AND uid = ?`, tx.Owner.ID, sessionID)
}
