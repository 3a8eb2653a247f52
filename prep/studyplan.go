package prep

import (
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
	Name   string     `json:"name"`
	Topics []NewTopic `json:"topics"`
}

// NewTopic is a topic with its subtopics.
type NewTopic struct {
	Name      string         `json:"name"`
	Subtopics []item.Content `json:"subtopics,omitempty"`
}

// StudyPlan is a study after a plan was added to it.
type StudyPlan struct {
	Summary string `json:"summary"`
	Entry
	TopicsCreated     int          `json:"topics_created"`
	SubtopicsCreated  int          `json:"subtopics_created"`
	SubtopicsExisting int          `json:"subtopics_existing"`
	Topics            []TopicEntry `json:"topics"`
}

// TopicEntry is a topic of a plan, with the plan's subtopics in it.
type TopicEntry struct {
	Entry
	Subtopics []Entry `json:"subtopics"`
}

// AddStudyPlan adds whatever of a plan is not there yet.
func (s *Service) AddStudyPlan(ctx context.Context, in StudyPlanInput) (StudyPlan, error) {
	return Write(ctx, s, func(tx *Tx) (StudyPlan, error) { return tx.addStudyPlan(in) })
}

// AddPath is [Service.AddStudyPlan] for at most one topic, as a person types
// it: what stands above the things being added may be a reference.
func (s *Service) AddPath(ctx context.Context, in StudyPlanInput) (StudyPlan, error) {
	return Write(ctx, s, func(tx *Tx) (_ StudyPlan, err error) {
		if len(in.Topics) > 0 {
			in.Name, err = tx.nameOf(Reference{Kind: KindStudy, Text: in.Name})
		}
		if err == nil && len(in.Topics) > 0 && len(in.Topics[0].Subtopics) > 0 {
			in.Topics = slices.Clone(in.Topics)
			in.Topics[0].Name, err = tx.nameOf(Reference{Kind: KindTopic, Text: in.Topics[0].Name, Study: in.Name})
		}
		if err != nil {
			return StudyPlan{}, err
		}
		return tx.addStudyPlan(in)
	})
}

// nameOf returns the name behind a reference that is an id, and any other as it is.
func (tx *Tx) nameOf(ref Reference) (string, error) {
	node, err := tx.Resolve(ref)
	_, bare := number(ref.Text)
	_, numbered := number(node.Name)
	explicit := strings.HasPrefix(ref.Text, "id:")
	switch {
	case explicit && err == nil && !node.Live():
		return "", errDeleted(fault.NotFound, node)
	case explicit:
		return node.Name, err
	case err == nil && bare && node.Live() && !numbered: // among weeks "1" and "2", a "3" is a name
		return node.Name, nil
	case err == nil, fault.Is(err, fault.NotFound), fault.Is(err, fault.Conflict):
		return ref.Text, nil
	}
	return "", err
}

func (tx *Tx) addStudyPlan(in StudyPlanInput) (out StudyPlan, err error) {
	size := 0
	for _, topic := range in.Topics {
		size += len(topic.Subtopics)
	}
	if size > MaxPlan || len(in.Topics) > MaxPlan {
		return out, fault.New(fault.Invalid, "The plan has %s in %s; the limit is %s of each.",
			text.Count(size, "subtopic"), text.Count(len(in.Topics), "topic"), text.Number(MaxPlan)).
			Then("Add it in parts under the same name.")
	}

	if out.Entry, err = tx.EnsureStudy(in.Name); err != nil {
		return out, err
	}
	out.Topics = make([]TopicEntry, len(in.Topics))
	for i, topic := range in.Topics {
		entry := &out.Topics[i]
		if entry.Entry, err = tx.EnsureTopic(out.ID, topic.Name); err != nil {
			return out, at(err, "Topic %d", i+1)
		}
		if entry.Created {
			out.TopicsCreated++
		}
		entry.Subtopics = make([]Entry, len(topic.Subtopics))
		for j, sub := range topic.Subtopics {
			if entry.Subtopics[j], err = tx.EnsureSubtopic(entry.ID, sub); err != nil {
				return out, at(err, "Topic %d, subtopic %d", i+1, j+1)
			}
			if entry.Subtopics[j].Created {
				out.SubtopicsCreated++
			}
		}
	}
	out.SubtopicsExisting = size - out.SubtopicsCreated

	out.Summary = fmt.Sprintf("Added %s and %s to %s (id %d)",
		text.Count(out.TopicsCreated, "topic"), text.Count(out.SubtopicsCreated, "subtopic"), out.phrase(KindStudy), out.ID)
	if out.SubtopicsExisting > 0 {
		out.Summary += fmt.Sprintf("; left %s unchanged", text.Count(out.SubtopicsExisting, "existing subtopic"))
	}
	out.Summary += "."
	return out, nil
}

// at says where in a plan an input is invalid.
func at(err error, format string, args ...any) error {
	if f := fault.From(err); f.Code == fault.Invalid {
		f.Message = fmt.Sprintf(format, args...) + ": " + f.Message
	}
	return err
}

// Single returns the deepest thing of a plan that is one path down the tree.
func (p StudyPlan) Single() (out Created, ok bool) {
	switch {
	case len(p.Topics) == 0:
		return created(KindStudy, p.Entry), true
	case len(p.Topics) > 1 || len(p.Topics[0].Subtopics) > 1:
		return out, false
	case len(p.Topics[0].Subtopics) == 0:
		out = created(KindTopic, p.Topics[0].Entry)
	default:
		out = created(KindSubtopic, p.Topics[0].Subtopics[0])
		out.TopicID = p.Topics[0].ID
	}
	if out.Created { // a mistyped study or topic is made too, which must show
		place := p.phrase(KindStudy)
		if out.TopicID != 0 {
			place = p.Topics[0].phrase(KindTopic) + " of " + place
		}
		out.Summary = strings.TrimSuffix(out.Summary, ".") + " in " + place + "."
	}
	out.StudyID = p.ID
	return out, true
}
