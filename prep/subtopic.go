package prep

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// Subtopic is an item with its content.
type Subtopic struct {
	ID      int64 `json:"id"`
	TopicID int64 `json:"topic_id"`
	item.Content
	StoryIDs []int64 `json:"story_ids,omitempty"`
	Paused   bool    `json:"paused,omitempty"`
}

// ListedSubtopic is a subtopic with its schedule.
type ListedSubtopic struct {
	Subtopic
	Schedule
}

// PlacedSubtopic is a subtopic with its schedule, its topic and its study.
type PlacedSubtopic struct {
	ListedSubtopic
	LastReviewedAt *time.Time `json:"last_reviewed_at"`
	TopicName      string     `json:"topic_name"`
	StudyID        int64      `json:"study_id"`
	StudyName      string     `json:"study_name"`
}

func (tx *Tx) placedSubtopic(sub store.Subtopic) (PlacedSubtopic, error) {
	stories, err := tx.Store.StoryIDs(sub.ID)
	placed := PlacedSubtopic{TopicName: sub.TopicName, StudyID: sub.StudyID, StudyName: sub.StudyName,
		Subtopic: Subtopic{ID: sub.ID, TopicID: sub.TopicID, Content: sub.Content, StoryIDs: stories, Paused: sub.Paused},
		Schedule: tx.schedule(sub.Schedule)}
	if sub.Attempted() {
		placed.LastReviewedAt = new(sub.LastAt.Time())
	}
	return placed, err
}

func (tx *Tx) loadPlacedSubtopic(id int64) (PlacedSubtopic, error) {
	sub, err := tx.LiveSubtopic(id)
	if err != nil {
		return PlacedSubtopic{}, err
	}
	return tx.placedSubtopic(sub)
}

// ListSubtopicsInput asks for a topic's subtopics.
type ListSubtopicsInput struct {
	TopicID int64 `json:"topic_id"`
	Page
}

// ListSubtopics lists a topic's subtopics, oldest first.
func (s *Service) ListSubtopics(ctx context.Context, in ListSubtopicsInput) (List[ListedSubtopic], error) {
	return Read(ctx, s, func(tx *Tx) (none List[ListedSubtopic], err error) {
		node, err := tx.Live(KindTopic, in.TopicID)
		if err != nil {
			return none, err
		}
		topic, err := tx.Store.Topic(node.ID)
		if err != nil {
			return none, err
		}
		r, err := in.Range(topic.Subtopics)
		if err != nil {
			return none, err
		}
		rows, err := tx.Store.Subtopics(topic.ID, r)
		items := convert(rows, func(row store.ListedSubtopic) ListedSubtopic {
			sub := Subtopic{ID: row.ID, TopicID: topic.ID, Content: row.Content, StoryIDs: row.StoryIDs, Paused: row.Paused}
			return ListedSubtopic{sub, tx.schedule(row.Schedule)}
		})
		return NewList(fmt.Sprintf("%s in %s.", text.Count(topic.Subtopics, "subtopic"), quote(topic.Name)), items, r, topic.Subtopics), err
	})
}

// UpdateSubtopicInput changes the fields that it names.
type UpdateSubtopicInput struct {
	SubtopicID int64 `json:"subtopic_id"`
	item.Edit
	StoryIDs *[]int64 `json:"story_ids,omitempty" doc:"Story items that answer it"`
	Paused   *bool    `json:"paused,omitempty"`
	TopicID  int64    `json:"topic_id,omitempty" doc:"Moves it"`
}

// UpdatedSubtopic is a subtopic after a change.
type UpdatedSubtopic struct {
	Summary string `json:"summary"`
	PlacedSubtopic
}

// UpdateSubtopic edits or moves a subtopic. Its history and schedule stay.
func (s *Service) UpdateSubtopic(ctx context.Context, in UpdateSubtopicInput) (UpdatedSubtopic, error) {
	return Write(ctx, s, func(tx *Tx) (none UpdatedSubtopic, err error) {
		before, err := tx.loadPlacedSubtopic(in.SubtopicID)
		if err != nil {
			return none, err
		}
		if in == (UpdateSubtopicInput{SubtopicID: in.SubtopicID}) {
			return none, fault.New(fault.Invalid, "Nothing to change was given.").Then("Give a field of the subtopic, or a topic to move it to.")
		}
		if err := tx.updateSubtopic(before.Subtopic, in); err != nil {
			return none, err
		}
		after, err := tx.loadPlacedSubtopic(in.SubtopicID)
		return UpdatedSubtopic{describeUpdate(before, after), after}, err
	})
}

func (tx *Tx) updateSubtopic(old Subtopic, in UpdateSubtopicInput) error {
	content, err := in.Apply(old.Content).Check()
	if err != nil {
		return err
	}
	topicID := cmp.Or(in.TopicID, old.TopicID)
	if content != old.Content || topicID != old.TopicID {
		if err := tx.saveSubtopic(old.ID, topicID, content); err != nil {
			return err
		}
	}
	if in.Paused != nil && *in.Paused != old.Paused {
		if err := tx.Store.SetPaused(old.ID, *in.Paused); err != nil {
			return err
		}
	}
	if in.StoryIDs != nil {
		return tx.linkStories(old.ID, *in.StoryIDs)
	}
	return nil
}

// saveSubtopic stores checked content, unless the topic is gone or another item in it has the name.
func (tx *Tx) saveSubtopic(id, topicID int64, content item.Content) error {
	if _, err := tx.Live(KindTopic, topicID); err != nil {
		return err
	}
	if err := tx.claim(KindSubtopic, topicID, id, content.Name); err != nil {
		return err
	}
	return tx.Store.UpdateSubtopic(id, topicID, content)
}

// describeUpdate names the place and whatever was cleared, so that a slip shows at once.
func describeUpdate(before, after PlacedSubtopic) string {
	summary := fmt.Sprintf("Updated the subtopic %s in %s of %s.", quote(after.Name), quote(after.TopicName), quote(after.StudyName))
	var cleared []string
	for _, field := range item.Fields {
		if field.Get(before.Content) != "" && field.Get(after.Content) == "" {
			cleared = append(cleared, field.Name)
		}
	}
	if len(before.StoryIDs) > 0 && len(after.StoryIDs) == 0 {
		cleared = append(cleared, "story_ids")
	}
	if len(cleared) > 0 {
		summary += " Cleared: " + strings.Join(cleared, ", ") + "."
	}
	return summary
}
