package store

import (
	"slices"
	"strconv"
	"strings"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
)

// Whole rows are for exports and merges. Unlike those that use cases read, they
// have a uid, which is a row's identity on every machine, and may be deleted.

// WholeName is what whole studies, topics, subtopics and goals have in common.
type WholeName struct {
	ID, UID   int64
	Name      string
	CreatedAt Unix
	DeletedAt *Unix
}

const wholeNameColumns = `id, uid, name, created_at, deleted_at`

func (n *WholeName) fields() []any {
	return []any{&n.ID, &n.UID, &n.Name, (*int64)(&n.CreatedAt), &n.DeletedAt}
}

// WholeStudy is a study.
type WholeStudy struct {
	WholeName
	DailyReviews int
	InterviewDay *sm2.Day // of the goal that has its name; it is only read
}

func (s *WholeStudy) fields() []any {
	return append(s.WholeName.fields(), &s.DailyReviews, &s.InterviewDay)
}

// WholeTopic is a topic.
type WholeTopic struct {
	WholeName
	StudyID    int64
	OrderIndex int
}

func (t *WholeTopic) fields() []any { return append(t.WholeName.fields(), &t.StudyID, &t.OrderIndex) }

// WholeSubtopic is a subtopic without its state.
type WholeSubtopic struct {
	WholeName
	TopicID  int64
	Paused   bool
	StoryIDs []int64      // it is only read: see [Tx.SaveStoryLinks]
	Content  item.Content // with the same name
}

func (s *WholeSubtopic) fields() []any {
	return slices.Concat(s.WholeName.fields(), []any{&s.TopicID, &s.Paused, asJSON(&s.StoryIDs)}, contentFields(&s.Content))
}

// saveWhole adds a row under its id, or replaces the owner's row that has it. more gives the values of moreColumns.
func (tx *Tx) saveWhole(table Table, n WholeName, moreColumns string, more ...any) error {
	columns := `uid, name, name_key, created_at, deleted_at, ` + moreColumns
	values := append([]any{n.ID, tx.Owner.ID, n.UID, n.Name, text.Key(n.Name), n.CreatedAt, n.DeletedAt}, more...)
	return tx.update(`INSERT INTO `+string(table)+` (id, owner_id, `+columns+`) VALUES (`+numberedSlots(1, len(values))+`)
		ON CONFLICT (id) DO UPDATE SET (`+columns+`) = (`+numberedSlots(3, len(values))+`) WHERE owner_id = ?2`, values...)
}

// SaveWholeStudy adds or replaces a study.
func (tx *Tx) SaveWholeStudy(s WholeStudy) error {
	return tx.saveWhole(Studies, s.WholeName, `daily_reviews`, s.DailyReviews)
}

// SaveWholeTopic adds or replaces a topic, whose study must be the owner's.
func (tx *Tx) SaveWholeTopic(t WholeTopic) error {
	if err := tx.saveWhole(Topics, t.WholeName, `study_id, order_index`, t.StudyID, t.OrderIndex); err != nil {
		return err
	}
	// Only a merge ever moves a topic to another study, so no trigger follows it.
	_, err := tx.exec(`UPDATE subtopic_state SET study_id = ?2
		WHERE subtopic_id IN (SELECT id FROM subtopics WHERE topic_id = ?1) AND study_id <> ?2`, t.ID, t.StudyID)
	return err
}

// SaveWholeSubtopic adds or replaces a subtopic, whose topic must be the owner's. A new one needs [Tx.AddState].
func (tx *Tx) SaveWholeSubtopic(s WholeSubtopic) error {
	columns, values := `topic_id, paused`, []any{s.TopicID, s.Paused}
	for _, field := range item.Fields[1:] { // the first is the name
		columns, values = columns+`, `+field.Name, append(values, field.Pointer(&s.Content))
	}
	return tx.saveWhole(Subtopics, s.WholeName, columns, values...)
}

// SaveStoryLinks replaces the stories of one of the owner's subtopics.
func (tx *Tx) SaveStoryLinks(subtopicID int64, storyIDs []int64) error {
	if _, err := tx.exec(`DELETE FROM story_links WHERE subtopic_id = ? AND owner_id = ?`, subtopicID, tx.Owner.ID); err != nil {
		return err
	}
	for _, story := range storyIDs {
		if _, err := tx.exec(`INSERT INTO story_links (subtopic_id, story_id, owner_id) VALUES (?, ?, ?)`, subtopicID, story, tx.Owner.ID); err != nil {
			return err
		}
	}
	return nil
}

// ReleaseName lets another row take a row's name until it is saved again, since two may be swapping names.
func (tx *Tx) ReleaseName(table Table, id int64) error {
	const unused = `' ' || id` // no key starts with a space
	return tx.update(`UPDATE `+string(table)+` SET name_key = `+unused+` WHERE id = ? AND owner_id = ?`, id, tx.Owner.ID)
}

// DeleteDuplicate removes one of the owner's rows for good, once a merge has given
// another row all that it had, and has taken every other row's references off it.
func (tx *Tx) DeleteDuplicate(table Table, id int64) error {
	// Deleting softly and undoing come first, so that the triggers take the row out of their counts.
	statements := []string{`UPDATE ` + string(table) + ` SET deleted_at = 0 WHERE id = ?1 AND owner_id = ?2`}
	switch table {
	case Subtopics:
		statements = append(statements, `UPDATE attempts SET void = 1 WHERE subtopic_id = ?1 AND owner_id = ?2`)
		statements = append(statements, `DELETE FROM story_links WHERE story_id = ?1 AND owner_id = ?2`)
		for _, below := range []string{"attempts", "adjustments", "story_links", "gaps", "subtopic_state"} {
			statements = append(statements, `DELETE FROM `+below+` WHERE subtopic_id = ?1 AND +owner_id = ?2`)
		}
	case Studies:
		statements = append(statements, `DELETE FROM activity WHERE study_id = ?1 AND owner_id = ?2`)
	case Goals:
		statements = append(statements, `DELETE FROM goal_rounds WHERE goal_id = ?1 AND owner_id = ?2`)
	}
	statements = append(statements, `DELETE FROM `+string(table)+` WHERE id = ?1 AND owner_id = ?2`)
	for _, statement := range statements {
		if _, err := tx.exec(statement, id, tx.Owner.ID); err != nil {
			return err
		}
	}
	return tx.ReplaceEdits(table, id, nil, nil, nil)
}

// DeleteOrigins deletes all of the owner's origins, so that they can be added again under other ids.
func (tx *Tx) DeleteOrigins() error {
	_, err := tx.exec(`DELETE FROM origins WHERE owner_id = ?`, tx.Owner.ID)
	return err
}

// SubtopicsByUID returns the id of each of the owner's subtopics, by its uid.
func (tx *Tx) SubtopicsByUID() (map[int64]int64, error) {
	ids := map[int64]int64{}
	var id, uid int64
	err := tx.each([]any{&id, &uid}, func() error {
		ids[uid] = id
		return nil
	}, `SELECT id, uid FROM subtopics WHERE +owner_id = ?`, tx.Owner.ID)
	return ids, err
}

// RowsWritten counts the rows that the transaction's connection has written so far.
func (tx *Tx) RowsWritten() (int, error) { return tx.count(`SELECT total_changes()`) }

// numberedSlots returns the parameters from ?first to ?last.
func numberedSlots(first, last int) string {
	var slots []string
	for n := first; n <= last; n++ {
		slots = append(slots, "?"+strconv.Itoa(n))
	}
	return strings.Join(slots, ", ")
}
