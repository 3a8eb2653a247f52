package prep

import (
	"context"
	"errors"
	"fmt"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// CreateStudyInput names a study.
type CreateStudyInput struct {
	Name string `json:"name"`
}

// CreateTopicInput names a topic in a study.
type CreateTopicInput struct {
	StudyID int64  `json:"study_id"`
	Name    string `json:"name"`
}

// CreateSubtopicInput puts a subtopic in a topic.
type CreateSubtopicInput struct {
	TopicID int64 `json:"topic_id"`
	item.Content
}

// Entry is a study, topic or subtopic that now exists. Created is false if it did before.
type Entry struct {
	ID      int64  `json:"id"`
	Name    string `json:"name"`
	Created bool   `json:"created"`
}

// phrase names an entry in a sentence: the new topic "SQL".
func (e Entry) phrase(kind Kind) string {
	if e.Created {
		return fmt.Sprintf("the new %s %s", kind, quote(e.Name))
	}
	return fmt.Sprintf("the %s %s", kind, quote(e.Name))
}

// Created is the result of creating one thing.
type Created struct {
	Summary string `json:"summary"`
	Entry
	StudyID int64 `json:"study_id,omitempty"`
	TopicID int64 `json:"topic_id,omitempty"`
}

func created(kind Kind, e Entry) Created {
	summary := fmt.Sprintf("Created %s %s (id %d).", kind, quote(e.Name), e.ID)
	if !e.Created {
		summary = fmt.Sprintf("The %s %s exists already (id %d); nothing was changed.", kind, quote(e.Name), e.ID)
	}
	return Created{Summary: summary, Entry: e}
}

// CreateStudy adds a study, or returns the one of that name.
func (s *Service) CreateStudy(ctx context.Context, in CreateStudyInput) (Created, error) {
	return Write(ctx, s, func(tx *Tx) (Created, error) {
		entry, err := tx.EnsureStudy(in.Name)
		return created(KindStudy, entry), err
	})
}

// CreateTopic adds a topic, or returns the one of that name.
func (s *Service) CreateTopic(ctx context.Context, in CreateTopicInput) (Created, error) {
	return Write(ctx, s, func(tx *Tx) (Created, error) {
		if _, err := tx.Live(KindStudy, in.StudyID); err != nil {
			return Created{}, err
		}
		entry, err := tx.EnsureTopic(in.StudyID, in.Name)
		out := created(KindTopic, entry)
		out.StudyID = in.StudyID
		return out, err
	})
}

// CreateSubtopic adds a subtopic that is due today, or returns the one of that name.
func (s *Service) CreateSubtopic(ctx context.Context, in CreateSubtopicInput) (Created, error) {
	return Write(ctx, s, func(tx *Tx) (Created, error) {
		topic, err := tx.Live(KindTopic, in.TopicID)
		if err != nil {
			return Created{}, err
		}
		entry, err := tx.EnsureSubtopic(in.TopicID, in.Content)
		out := created(KindSubtopic, entry)
		out.StudyID, out.TopicID = topic.StudyID, topic.ID
		return out, err
	})
}

// EnsureStudy returns the study of that name, adding it if there is none.
func (tx *Tx) EnsureStudy(name string) (Entry, error) {
	return tx.ensure(KindStudy, 0, name, func(name, key string) (int64, error) {
		return tx.Store.InsertStudy(name, key, tx.Now)
	})
}

// EnsureTopic returns a live study's topic of that name, adding it if there is none.
func (tx *Tx) EnsureTopic(studyID int64, name string) (Entry, error) {
	return tx.ensure(KindTopic, studyID, name, func(name, key string) (int64, error) {
		return tx.Store.InsertTopic(studyID, name, key, tx.Now)
	})
}

// EnsureSubtopic returns a live topic's subtopic of that name, adding it if there is none.
func (tx *Tx) EnsureSubtopic(topicID int64, in item.Content) (Entry, error) {
	content, err := in.Check()
	if err != nil {
		return Entry{}, err
	}
	return tx.ensure(KindSubtopic, topicID, in.Name, func(string, string) (int64, error) {
		return tx.Store.InsertSubtopic(topicID, content, tx.Now, store.State{Schedule: store.NewSchedule(tx.Today)})
	})
}

func (tx *Tx) ensure(kind Kind, parentID int64, name string, insert func(name, key string) (int64, error)) (Entry, error) {
	name, err := item.CheckName(string(kind), name)
	if err != nil {
		return Entry{}, err
	}
	key := text.Key(name)
	node, err := tx.Store.Child(kind, parentID, key)
	if !errors.Is(err, store.ErrNotFound) {
		return Entry{ID: node.ID, Name: node.Name}, err
	}
	id, err := insert(name, key)
	return Entry{ID: id, Name: name, Created: true}, err
}
