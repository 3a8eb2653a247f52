package prep

import (
	"context"
	"fmt"

	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// Topic is a topic, with the number of its subtopics.
type Topic struct {
	ID         int64  `json:"id"`
	StudyID    int64  `json:"study_id"`
	Name       string `json:"name"`
	OrderIndex int    `json:"order_index"`
	Subtopics  int    `json:"subtopic_count"`
}

// ListTopicsInput asks for a study's topics.
type ListTopicsInput struct {
	StudyID int64 `json:"study_id"`
	Page
}

// ListTopics lists a study's topics in order.
func (s *Service) ListTopics(ctx context.Context, in ListTopicsInput) (List[Topic], error) {
	return Read(ctx, s, func(tx *Tx) (none List[Topic], err error) {
		study, err := tx.Live(KindStudy, in.StudyID)
		if err != nil {
			return none, err
		}
		total, err := tx.Store.CountTopics(study.ID)
		if err != nil {
			return none, err
		}
		r, err := in.Range(total)
		if err != nil {
			return none, err
		}
		rows, err := tx.Store.Topics(study.ID, r)
		topics := convert(rows, func(row store.Topic) Topic { return Topic(row) })
		return NewList(fmt.Sprintf("%s in %s.", text.Count(total, "topic"), quote(study.Name)), topics, r, total), err
	})
}

// UpdateTopicInput renames a topic.
type UpdateTopicInput struct {
	TopicID int64  `json:"topic_id"`
	Name    string `json:"name"`
}

// UpdatedTopic is a topic after a change.
type UpdatedTopic struct {
	Summary string `json:"summary"`
	Topic
}

// UpdateTopic renames a topic.
func (s *Service) UpdateTopic(ctx context.Context, in UpdateTopicInput) (UpdatedTopic, error) {
	return Write(ctx, s, func(tx *Tx) (out UpdatedTopic, err error) {
		node, err := tx.Live(KindTopic, in.TopicID)
		if err != nil {
			return out, err
		}
		if err := tx.rename(node, in.Name); err != nil {
			return out, err
		}
		topic, err := tx.Store.Topic(in.TopicID)
		return UpdatedTopic{fmt.Sprintf("Renamed the topic %s to %s.", quote(node.Name), quote(topic.Name)), Topic(topic)}, err
	})
}
