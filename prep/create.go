package prep

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// Entry is a study, topic or subtopic that now exists. Created is false if it did before.
type Entry struct {
	ID      int64  `json:"id"`
	Name    string `json:"name,omitempty"`
	Created bool   `json:"created"`
}

// phrase names an entry in a sentence: the new topic "SQL".
func (e Entry) phrase(kind Kind) string {
	if e.Created {
		return fmt.Sprintf("the new %s %s", kind, quote(e.Name))
	}
	return fmt.Sprintf("the %s %s", kind, quote(e.Name))
}

// summary says whether an entry was created.
func (e Entry) summary(kind Kind) string {
	if e.Created {
		return fmt.Sprintf("Created %s %s (id %d).", kind, quote(e.Name), e.ID)
	}
	return fmt.Sprintf("The %s %s exists already (id %d); nothing was changed.", kind, quote(e.Name), e.ID)
}

// CreateStudyInput names a study.
type CreateStudyInput struct {
	Name string `json:"name"`
}

// CreatedStudy is a study that now exists.
type CreatedStudy struct {
	Summary string `json:"summary"`
	Entry
	CreatedAt time.Time `json:"created_at"`
}

// CreateStudy adds a study, or returns the one of that name.
func (s *Service) CreateStudy(ctx context.Context, in CreateStudyInput) (CreatedStudy, error) {
	return Write(ctx, s, func(tx *Tx) (CreatedStudy, error) {
		entry, err := tx.EnsureStudy(in.Name)
		if err != nil {
			return CreatedStudy{}, err
		}
		study, err := tx.Store.Study(entry.ID)
		return CreatedStudy{entry.summary(KindStudy), entry, study.CreatedAt.Time()}, err
	})
}

// CreateTopicInput names a topic in a study.
type CreateTopicInput struct {
	StudyID int64  `json:"study_id"`
	Name    string `json:"name"`
}

// CreatedTopic is a topic that now exists.
type CreatedTopic struct {
	Summary string `json:"summary"`
	Topic
	Created bool `json:"created"`
}

// CreateTopic adds a topic, or returns the one of that name.
func (s *Service) CreateTopic(ctx context.Context, in CreateTopicInput) (CreatedTopic, error) {
	return Write(ctx, s, func(tx *Tx) (CreatedTopic, error) {
		if _, err := tx.Live(KindStudy, in.StudyID); err != nil {
			return CreatedTopic{}, err
		}
		entry, err := tx.EnsureTopic(in.StudyID, in.Name)
		if err != nil {
			return CreatedTopic{}, err
		}
		topic, err := tx.Store.Topic(entry.ID)
		return CreatedTopic{entry.summary(KindTopic), Topic(topic), entry.Created}, err
	})
}

// NewSubtopic is a subtopic to add.
type NewSubtopic struct {
	item.Content
	StoryIDs []int64 `json:"story_ids,omitempty"`
	Paused   bool    `json:"paused,omitempty"`
}

// CreateSubtopicInput puts a subtopic in a topic.
type CreateSubtopicInput struct {
	TopicID int64 `json:"topic_id"`
	NewSubtopic
}

// CreatedSubtopic is a subtopic that now exists.
type CreatedSubtopic struct {
	Summary string `json:"summary"`
	PlacedSubtopic
	Created bool `json:"created"`
}

// CreateSubtopic adds a subtopic that is due today, or returns the one of that name.
func (s *Service) CreateSubtopic(ctx context.Context, in CreateSubtopicInput) (CreatedSubtopic, error) {
	return Write(ctx, s, func(tx *Tx) (CreatedSubtopic, error) {
		if _, err := tx.Live(KindTopic, in.TopicID); err != nil {
			return CreatedSubtopic{}, err
		}
		entry, err := tx.addSubtopic(in.TopicID, in.NewSubtopic)
		if err != nil {
			return CreatedSubtopic{}, err
		}
		sub, err := tx.loadPlacedSubtopic(entry.ID)
		return CreatedSubtopic{entry.summary(KindSubtopic), sub, entry.Created}, err
	})
}

// addSubtopic is [Tx.EnsureSubtopic] that also links and pauses a subtopic that it creates.
func (tx *Tx) addSubtopic(topicID int64, in NewSubtopic) (Entry, error) {
	entry, err := tx.EnsureSubtopic(topicID, in.Content)
	if err != nil || !entry.Created {
		return entry, err
	}
	if len(in.StoryIDs) > 0 {
		err = tx.linkStories(entry.ID, in.StoryIDs)
	}
	if err == nil && in.Paused {
		err = tx.Store.SetPaused(entry.ID, true)
	}
	return entry, err
}

// EnsureStudy returns the study of that name, adding it if there is none.
func (tx *Tx) EnsureStudy(name string) (Entry, error) {
	return tx.ensure(KindStudy, 0, name, func(name string) (int64, error) {
		return tx.Store.InsertStudy(name, text.Key(name), tx.Now)
	})
}

// EnsureTopic returns a live study's topic of that name, adding it if there is none.
func (tx *Tx) EnsureTopic(studyID int64, name string) (Entry, error) {
	return tx.ensure(KindTopic, studyID, name, func(name string) (int64, error) {
		return tx.Store.InsertTopic(studyID, name, text.Key(name), tx.Now)
	})
}

// EnsureSubtopic returns a live topic's subtopic of that name, adding it if there is none.
func (tx *Tx) EnsureSubtopic(topicID int64, content item.Content) (Entry, error) {
	content, err := item.Classify(content, item.Hints{}).Check()
	if err != nil {
		return Entry{}, err
	}
	return tx.ensure(KindSubtopic, topicID, content.Name, func(string) (int64, error) {
		return tx.Store.InsertSubtopic(topicID, content, tx.Now, store.State{Schedule: store.NewSchedule(tx.Today)})
	})
}

func (tx *Tx) ensure(kind Kind, parentID int64, name string, insert func(name string) (int64, error)) (Entry, error) {
	name, err := item.CheckName(string(kind), name)
	if err != nil {
		return Entry{}, err
	}
	node, err := tx.Store.Child(kind, parentID, text.Key(name))
	if !errors.Is(err, store.ErrNotFound) {
		return Entry{ID: node.ID, Name: node.Name}, err
	}
	id, err := insert(name)
	return Entry{ID: id, Name: name, Created: true}, err
}
