package prep

import (
	"context"
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
)

// AddedPath is what a person added by typing a path down the tree.
type AddedPath struct {
	Plan StudyPlan
	One  *Addition // set if the path ends in one thing
}

// Addition is the one study, topic or subtopic at the end of a path.
type Addition struct {
	Summary string `json:"summary"`
	Entry
	StudyID int64 `json:"study_id,omitempty"`
	TopicID int64 `json:"topic_id,omitempty"`
}

// AddPath is [Service.AddStudyPlan] for at most one topic, as a person types
// it: what stands above the things being added may be a reference.
func (s *Service) AddPath(ctx context.Context, in StudyPlanInput) (AddedPath, error) {
	return Write(ctx, s, func(tx *Tx) (out AddedPath, err error) {
		if len(in.Topics) > 0 {
			in.Name, err = tx.nameOf(Reference{Kind: KindStudy, Text: in.Name})
		}
		if err == nil && len(in.Topics) > 0 && len(in.Topics[0].Subtopics) > 0 {
			in.Topics = slices.Clone(in.Topics)
			in.Topics[0].Name, err = tx.nameOf(Reference{Kind: KindTopic, Text: in.Topics[0].Name, Study: in.Name})
		}
		if err != nil {
			return out, err
		}
		out.Plan, err = tx.AddStudyPlan(in)
		if err != nil {
			return out, err
		}
		out.One, err = tx.addition(out.Plan)
		return out, err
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

// addition returns the deepest thing of a plan, or nil if the plan branches.
// Its summary names the place, since a mistyped study or topic is made too.
func (tx *Tx) addition(p StudyPlan) (*Addition, error) {
	if len(p.Topics) == 0 {
		return &Addition{Summary: p.summary(KindStudy), Entry: p.Entry}, nil
	}
	topic := p.Topics[0]
	if len(p.Topics) > 1 || len(topic.Subtopics) > 1 {
		return nil, nil
	}

	one := Addition{Summary: topic.summary(KindTopic), Entry: topic.Entry, StudyID: p.ID}
	place := p.phrase(KindStudy)
	if len(topic.Subtopics) == 1 {
		node, err := tx.Live(KindSubtopic, topic.Subtopics[0].ID)
		if err != nil {
			return nil, err
		}
		one.Entry = Entry{ID: node.ID, Name: node.Name, Created: topic.Subtopics[0].Created}
		one.Summary, one.TopicID = one.summary(KindSubtopic), topic.ID
		place = topic.phrase(KindTopic) + " of " + place
	}
	if one.Created {
		one.Summary = strings.TrimSuffix(one.Summary, ".") + " in " + place + "."
	}
	return &one, nil
}
