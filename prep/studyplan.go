package prep

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
)

// StudyPlanInput is a study with its topics and subtopics.
type StudyPlanInput struct {
	Name   string     `json:"name,omitempty" doc:"The study"`
	Topics []NewTopic `json:"topics,omitempty"`
	Update bool       `json:"update,omitempty" doc:"Replace the given fields of subtopics that exist"`
}

// NewTopic is a topic with its subtopics. Its type and minutes hold for those that give none.
type NewTopic struct {
	Name      string        `json:"name"`
	Type      item.Type     `json:"type,omitempty" doc:"For its subtopics"`
	Minutes   float64       `json:"minutes,omitempty"`
	Subtopics []NewSubtopic `json:"subtopics,omitempty"`
}

// StudyPlan is a study after a plan was added to it.
type StudyPlan struct {
	Summary string `json:"summary"`
	Entry
	TopicsCreated     int          `json:"topics_created"`
	SubtopicsCreated  int          `json:"subtopics_created"`
	SubtopicsExisting int          `json:"subtopics_existing"`
	SubtopicsUpdated  int          `json:"subtopics_updated,omitempty"` // of those that existed
	Topics            []TopicEntry `json:"topics"`
}

// TopicEntry is a topic of a plan. Its subtopics are in the order given, and so need no names.
type TopicEntry struct {
	Entry
	Subtopics []Entry `json:"subtopics,omitzero"`
}

// AddStudyPlan adds whatever of a plan is not there yet.
func (s *Service) AddStudyPlan(ctx context.Context, in StudyPlanInput) (StudyPlan, error) {
	return Write(ctx, s, func(tx *Tx) (StudyPlan, error) { return tx.AddStudyPlan(in) })
}

// AddStudyPlan is [Service.AddStudyPlan] as part of a larger transaction.
func (tx *Tx) AddStudyPlan(in StudyPlanInput) (out StudyPlan, err error) {
	size := 0
	for _, topic := range in.Topics {
		size += len(topic.Subtopics)
	}
	if size > MaxPlan || len(in.Topics) > MaxPlan {
		return out, fault.New(fault.Invalid, "The plan has %s in %s; the limit is %s of each.",
			text.Count(size, "subtopic"), text.Count(len(in.Topics), "topic"), text.Number(MaxPlan)).
			Then("Add it in parts under the same name.")
	}

	out.Entry, err = tx.EnsureStudy(in.Name)
	if err != nil {
		return out, err
	}
	out.Topics = []TopicEntry{}
	for i, topic := range in.Topics {
		entry, err := tx.EnsureTopic(out.ID, topic.Name)
		if err != nil {
			return out, at(err, "Topic %d", i+1)
		}
		if entry.Created {
			out.TopicsCreated++
		}
		out.Topics = append(out.Topics, TopicEntry{entry, []Entry{}})
		for j, sub := range topic.Subtopics {
			sub.Type = cmp.Or(sub.Type, topic.Type)
			sub.Minutes = cmp.Or(sub.Minutes, topic.Minutes)
			if err := tx.addToLastTopic(&out, sub, in.Update); err != nil {
				return out, at(err, "Topic %d, subtopic %d", i+1, j+1)
			}
		}
	}
	out.Summary = out.Describe()
	return out, nil
}

// addToLastTopic adds a subtopic to the topic that the plan has reached, and counts it.
func (tx *Tx) addToLastTopic(plan *StudyPlan, sub NewSubtopic, update bool) error {
	topic := &plan.Topics[len(plan.Topics)-1]
	entry, err := tx.addSubtopic(topic.ID, sub)
	if err != nil {
		return err
	}
	topic.Subtopics = append(topic.Subtopics, Entry{ID: entry.ID, Created: entry.Created})
	if entry.Created {
		plan.SubtopicsCreated++
		return nil
	}
	plan.SubtopicsExisting++
	if !update {
		return nil
	}
	changed, err := tx.replaceGiven(entry.ID, sub)
	if changed {
		plan.SubtopicsUpdated++
	}
	return err
}

// replaceGiven gives a subtopic that exists those fields of a plan's that are not blank.
func (tx *Tx) replaceGiven(id int64, sub NewSubtopic) (changed bool, err error) {
	before, err := tx.loadPlacedSubtopic(id)
	if err != nil {
		return false, err
	}
	in := UpdateSubtopicInput{SubtopicID: id}
	for _, field := range item.Fields {
		value := strings.TrimSpace(field.Get(sub.Content))
		if value == "" {
			continue
		}
		if err := field.SetInEdit(&in.Edit, value); err != nil {
			return false, err
		}
	}
	if len(sub.StoryIDs) > 0 {
		in.StoryIDs = &sub.StoryIDs
	}
	if sub.Paused {
		in.Paused = &sub.Paused
	}
	if err := tx.updateSubtopic(before.Subtopic, in); err != nil {
		return false, err
	}
	after, err := tx.loadPlacedSubtopic(id)
	same := after.Content == before.Content && after.Paused == before.Paused && slices.Equal(after.StoryIDs, before.StoryIDs)
	return !same, err
}

// Describe words the plan's counts.
func (p StudyPlan) Describe() string {
	summary := fmt.Sprintf("Added %s and %s to %s (id %d)",
		text.Count(p.TopicsCreated, "topic"), text.Count(p.SubtopicsCreated, "subtopic"), p.phrase(KindStudy), p.ID)
	if p.SubtopicsUpdated > 0 {
		summary += "; updated " + text.Count(p.SubtopicsUpdated, "subtopic")
	}
	if unchanged := p.SubtopicsExisting - p.SubtopicsUpdated; unchanged > 0 {
		summary += fmt.Sprintf("; left %s unchanged", text.Count(unchanged, "existing subtopic"))
	}
	return summary + "."
}

// at says where in a plan an input is invalid.
func at(err error, format string, args ...any) error {
	if f := fault.From(err); f.Code == fault.Invalid {
		f.Message = fmt.Sprintf(format, args...) + ": " + f.Message
	}
	return err
}
