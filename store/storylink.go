package store

import "encoding/json"

// storyIDsOf is a column for the live stories of the subtopic s, to scan into an [idList].
const storyIDsOf = `(SELECT '[' || group_concat(story_id) || ']' FROM story_links l
	CROSS JOIN subtopic_state story ON story.subtopic_id = l.story_id WHERE l.subtopic_id = s.id AND story.live)`

// An idList is scanned from a JSON list, or from NULL for none.
type idList []int64

// Scan implements sql.Scanner.
func (l *idList) Scan(value any) error {
	*l = nil
	list, ok := value.(string)
	if !ok {
		return nil
	}
	return json.Unmarshal([]byte(list), (*[]int64)(l))
}

// StoryIDs lists the live stories that answer a subtopic, in the order of their ids.
func (tx *Tx) StoryIDs(subtopicID int64) ([]int64, error) {
	var ids idList
	err := tx.get([]any{&ids}, `SELECT `+storyIDsOf+` FROM subtopics s WHERE id = ? AND owner_id = ?`, subtopicID, tx.Owner.ID)
	return ids, err
}

// StoryPairs returns, by id, the stories that answer each question and the questions that each story answers.
func (tx *Tx) StoryPairs() (map[int64][]int64, error) {
	pairs := map[int64][]int64{}
	var question, story int64
	return pairs, tx.each([]any{&question, &story}, func() error {
		pairs[question] = append(pairs[question], story)
		pairs[story] = append(pairs[story], question)
		return nil
	}, `SELECT subtopic_id, story_id FROM story_links WHERE owner_id = ?`, tx.Owner.ID)
}

// SetStoryIDs replaces the stories that answer a subtopic.
func (tx *Tx) SetStoryIDs(subtopicID int64, storyIDs []int64) error {
	var before idList
	err := tx.get([]any{&before}, `SELECT json_group_array(story_id) FROM story_links WHERE subtopic_id = ? AND owner_id = ?`, subtopicID, tx.Owner.ID)
	if err != nil {
		return err
	}
	if err := tx.stampMembers(Subtopics, subtopicID, members(StoriesField, before), members(StoriesField, storyIDs)); err != nil {
		return err
	}
	if _, err := tx.exec(`DELETE FROM story_links WHERE subtopic_id = ? AND owner_id = ?`, subtopicID, tx.Owner.ID); err != nil {
		return err
	}
	for _, storyID := range storyIDs {
		_, err := tx.exec(`INSERT INTO story_links (owner_id, subtopic_id, story_id)
			VALUES (?1, (SELECT id FROM subtopics WHERE id = ?2 AND owner_id = ?1), (SELECT id FROM subtopics WHERE id = ?3 AND owner_id = ?1))`,
			tx.Owner.ID, subtopicID, storyID)
		if err != nil {
			return err
		}
	}
	return nil
}
