package prep

import (
	"cmp"
	"context"
	"fmt"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/store"
)

// Subtopic is a subtopic's content. An absent text is null.
type Subtopic struct {
	ID      int64 `json:"id"`
	TopicID int64 `json:"topic_id"`
	item.Content
	Paused bool `json:"paused,omitempty"`
}

func newSubtopic(s store.Subtopic) Subtopic {
	return Subtopic{ID: s.ID, TopicID: s.TopicID, Content: s.Content, Paused: s.Paused}
}

// ListedSubtopic is a subtopic with its schedule.
type ListedSubtopic struct {
	Subtopic
	Schedule
}

// ListSubtopicsInput asks for a topic's subtopics.
type ListSubtopicsInput struct {
	TopicID int64 `json:"topic_id"`
	Page
}

// ListSubtopics lists a topic's subtopics, oldest first.
func (s *Service) ListSubtopics(ctx context.Context, in ListSubtopicsInput) (List[ListedSubtopic], error) {
	return Read(ctx, s, func(tx *Tx) (List[ListedSubtopic], error) {
		return children(tx, KindTopic, in.TopicID, in.Page, "subtopic", tx.Store.CountSubtopics, tx.Store.Subtopics, func(s store.ListedSubtopic) ListedSubtopic {
			return ListedSubtopic{Subtopic{ID: s.ID, TopicID: in.TopicID, Content: s.Content, Paused: s.Paused}, tx.schedule(s.Schedule)}
		})
	})
}

// UpdateSubtopicInput changes the fields that it names.
type UpdateSubtopicInput struct {
	SubtopicID int64 `json:"subtopic_id"`
	item.Edit
	TopicID int64 `json:"topic_id,omitempty" doc:"Moves it to this topic"`
}

// UpdatedSubtopic is a subtopic after a change.
type UpdatedSubtopic struct {
	Summary string `json:"summary"`
	Subtopic
}

// UpdateSubtopic edits or moves a subtopic. Its history and schedule stay.
func (s *Service) UpdateSubtopic(ctx context.Context, in UpdateSubtopicInput) (UpdatedSubtopic, error) {
	return Write(ctx, s, func(tx *Tx) (out UpdatedSubtopic, err error) {
		old, err := tx.LiveSubtopic(in.SubtopicID)
		if err != nil {
			return out, err
		}
		if in == (UpdateSubtopicInput{SubtopicID: in.SubtopicID}) {
			return out, fault.New(fault.Invalid, "Nothing to change was given.").Then("Give a name, a description, a url or a topic to move it to.")
		}
		content, err := in.Apply(old.Content).Check()
		if err != nil {
			return out, err
		}
		topic, err := tx.Live(KindTopic, cmp.Or(in.TopicID, old.TopicID))
		if err != nil {
			return out, err
		}
		if err := tx.claim(KindSubtopic, topic.ID, old.ID, content.Name); err != nil {
			return out, err
		}

		out.Summary = fmt.Sprintf("Updated the subtopic %s in %s.", quote(content.Name), quote(topic.Name))
		out.Subtopic = Subtopic{ID: old.ID, TopicID: topic.ID, Content: content, Paused: old.Paused}
		return out, tx.Store.UpdateSubtopic(old.ID, topic.ID, content)
	})
}
