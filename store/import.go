package store

import (
	"errors"

	"github.com/coach/coach/prep/planner"
)

// Held is a study, topic or subtopic as an import compares it with a file's.
type Held struct {
	ID, ParentID int64
	UID          Hex
	Name, Key    string
	Order        int // a topic's
	Deleted      bool
}

func (h *Held) fields() []any {
	return []any{(*integer)(&h.ID), (*integer)(&h.UID), &h.Name, &h.Key, (*flag)(&h.Deleted), (*integer)(&h.ParentID), (*small)(&h.Order)}
}

// EachHeld calls f with each of the owner's nodes of a kind, deleted ones included.
func (tx *Tx) EachHeld(kind Kind, f func(Held)) error {
	place := map[Kind]string{KindStudy: "0, 0", KindTopic: "study_id, order_index", KindSubtopic: "topic_id, 0"}[kind]
	var h Held
	return tx.each(h.fields(), func() error { f(h); return nil },
		`SELECT id, uid, name, name_key, deleted_at IS NOT NULL, `+place+` FROM `+tables[kind]+` WHERE +owner_id = ?`, tx.Owner.ID)
}

// Target returns the goal of a study, deleted or not.
func (tx *Tx) Target(studyID int64) (t Target, err error) {
	err = tx.get([]any{&t.InterviewDay, &t.DailyReviews},
		`SELECT `+studyDay+`, daily_reviews FROM studies y WHERE id = ? AND owner_id = ?`, studyID, tx.Owner.ID)
	return t, err
}

// SaveTarget sets the goal of a study, deleted or not. 0 reviews a day leaves that as it is.
func (tx *Tx) SaveTarget(studyID int64, t Target) error {
	const unsetInFormat1 = 20
	if t.DailyReviews != 0 && t.DailyReviews != unsetInFormat1 {
		if err := tx.SetDailyReviews(studyID, t.DailyReviews); err != nil {
			return err
		}
	}
	study, err := tx.Node(KindStudy, studyID)
	if err != nil || !study.Live() {
		return err
	}
	goal, err := tx.GoalNamed(study.Name)
	if errors.Is(err, ErrNotFound) && t.InterviewDay == nil {
		return nil
	} else if errors.Is(err, ErrNotFound) {
		goal = Goal{Name: study.Name, Rounds: []Round{{Round: planner.Round{StudyID: studyID}}}}
	}
	goal.Day = t.InterviewDay
	_, err = tx.SaveGoal(goal, 0)
	return err
}

// EachSource calls f with the sources of the owner's nodes of a kind.
func (tx *Tx) EachSource(kind Kind, f func(Source)) error {
	var s Source
	return tx.each(s.fields(), func() error { f(s); return nil },
		`SELECT `+sourceColumns+` FROM sources WHERE owner_id = ? AND kind = ?`, tx.Owner.ID, kind)
}

// SaveSource records a source. One that the item has under that key is replaced only if asked.
func (tx *Tx) SaveSource(s Source, replace bool) error {
	_, err := tx.exec(`INSERT INTO sources (`+sourceColumns+`, owner_id) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
		ON CONFLICT DO UPDATE SET (study_id, parent_id, name, body, url, deleted) = (?4, ?5, ?6, ?7, ?8, ?9) WHERE ?11`,
		string(s.Kind), s.ItemID, s.Key, s.StudyID, s.ParentID, int64(s.Name), int64(s.Body), int64(s.URL), s.Deleted, tx.Owner.ID, replace)
	return err
}

// LastID is the highest id of a table, whoever owns the row.
type LastID struct {
	InUse int64
	Given int64 // counting rows since wiped
}

// LastNodeID returns the highest id of a kind of node.
func (tx *Tx) LastNodeID(kind Kind) (LastID, error) { return tx.lastID(tables[kind]) }

// LastAttemptID returns the highest id of an attempt.
func (tx *Tx) LastAttemptID() (LastID, error) { return tx.lastID("attempts") }

func (tx *Tx) lastID(table string) (last LastID, err error) {
	err = tx.get([]any{&last.InUse, &last.Given},
		`SELECT coalesce(max(id), 0), coalesce((SELECT seq FROM sqlite_sequence WHERE name = ?), 0) FROM `+table, table)
	return last, err
}

const (
	importColumns = `owner_id, id, uid, name, name_key, created_at, deleted_at`
	importValues  = `?1, ?2, coalesce(nullif(?3, 0), random()), ?4, ?5, ?6, ?7`
)

func (tx *Tx) importNode(query string, n Identity, key string, more ...any) error {
	_, err := tx.exec(query, append([]any{tx.Owner.ID, n.ID, int64(n.UID), n.Name, key, int64(n.CreatedAt), n.DeletedAt}, more...)...)
	return err
}

// ImportStudy adds a study under a given id. Without a uid it gets one.
func (tx *Tx) ImportStudy(n Identity, key string, t Target) error {
	if err := tx.importNode(`INSERT INTO studies (`+importColumns+`) VALUES (`+importValues+`)`, n, key); err != nil {
		return err
	}
	return tx.SaveTarget(n.ID, t)
}

// ImportTopic adds a topic under a given id.
func (tx *Tx) ImportTopic(n Identity, key string, studyID int64, order int) error {
	return tx.importNode(`INSERT INTO topics (`+importColumns+`, study_id, order_index)
		VALUES (`+importValues+`, (SELECT id FROM studies WHERE id = ?8 AND owner_id = ?1), ?9)`, n, key, studyID, order)
}

// ImportSubtopic adds a subtopic under a given id. [Tx.ImportState] must follow.
func (tx *Tx) ImportSubtopic(n Identity, key string, topicID int64, description, url string) error {
	return tx.importNode(`INSERT INTO subtopics (`+importColumns+`, topic_id, description, url)
		VALUES (`+importValues+`, (SELECT id FROM topics WHERE id = ?8 AND owner_id = ?1), ?9, ?10)`, n, key, topicID, description, url)
}

// ImportState gives an imported subtopic its first state.
func (tx *Tx) ImportState(subtopicID int64, s State) error { return tx.insertState(subtopicID, s) }

// HeldState returns the state of a subtopic, deleted or not.
func (tx *Tx) HeldState(subtopicID int64) (State, error) {
	return one[State](tx, `SELECT `+stateColumns+` FROM subtopic_state WHERE subtopic_id = ? AND owner_id = ?`, subtopicID, tx.Owner.ID)
}

// HeldAttempts lists a subtopic's attempts, void ones included, in no order.
func (tx *Tx) HeldAttempts(subtopicID int64) ([]AttemptRow, error) {
	return all[AttemptRow](tx, `SELECT `+attemptRowColumns+` FROM attempts WHERE subtopic_id = ? AND +owner_id = ?`, subtopicID, tx.Owner.ID)
}

// ReviseAttempt replaces what an attempt recorded of the state before it. One
// that has no saved state gets none.
func (tx *Tx) ReviseAttempt(id int64, predicted *float64, saved string) error {
	return tx.update(`UPDATE attempts SET predicted = ?, saved = iif(saved IS NULL, NULL, ?) WHERE id = ? AND owner_id = ?`,
		predicted, saved, id, tx.Owner.ID)
}

// CountPredictions returns the number of the owner's attempts that have a prediction.
func (tx *Tx) CountPredictions() (int, error) {
	return tx.count(`SELECT count(*) FROM attempts WHERE owner_id = ? AND NOT void AND predicted IS NOT NULL`, tx.Owner.ID)
}

// HasDefaultSettings reports whether the owner has chosen no zone and no day start.
func (o Owner) HasDefaultSettings() bool { return o.Timezone == "" && o.DayStart == defaultDayStart }
