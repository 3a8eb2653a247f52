package prep

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// Verb is something that a person does to many items at once.
type Verb string

// The verbs.
const (
	VerbPause  Verb = "pause"
	VerbResume Verb = "resume"
	VerbKnown  Verb = "known"
	VerbReset  Verb = "reset"
)

// BulkInput picks items by their ids, their topic or their study, and says what to do with them.
type BulkInput struct {
	SubtopicIDs []int64 `json:"subtopic_ids,omitempty"`
	TopicID     int64   `json:"topic_id,omitempty"`
	StudyID     int64   `json:"study_id,omitempty"`
	BulkChange
}

// BulkChange is what to do with each of many items.
type BulkChange struct {
	Verb    Verb       `json:"action,omitempty" enum:"pause,resume,known,reset"`
	MoveTo  int64      `json:"move_to_topic_id,omitempty"`
	Type    *item.Type `json:"type,omitempty" enum:"fact,concept,story,problem,design"`
	Minutes *float64   `json:"minutes,omitempty"`
}

// BulkUpdated says how many items a change was applied to.
type BulkUpdated struct {
	Summary string `json:"summary"`
	Count   int    `json:"subtopic_count"`
}

// UpdateSubtopics applies a change to some items, or to all of a topic's or a study's.
func (s *Service) UpdateSubtopics(ctx context.Context, in BulkInput) (BulkUpdated, error) {
	var nodes []NodeID
	kindsGiven := 0
	for _, id := range in.SubtopicIDs {
		nodes, kindsGiven = append(nodes, NodeID{KindSubtopic, id}), 1
	}
	for _, node := range []NodeID{{KindTopic, in.TopicID}, {KindStudy, in.StudyID}} {
		if node.ID != 0 {
			nodes, kindsGiven = append(nodes, node), kindsGiven+1
		}
	}
	if kindsGiven != 1 {
		return BulkUpdated{}, fault.New(fault.Invalid, "The subtopics must be picked in exactly one way.").
			Then("Give their ids, or one topic, or one study.")
	}
	return s.UpdateAllIn(ctx, nodes, in.BulkChange)
}

// UpdateAllIn applies a change to every item that is one of the nodes or is in one.
func (s *Service) UpdateAllIn(ctx context.Context, nodes []NodeID, change BulkChange) (BulkUpdated, error) {
	return Write(ctx, s, func(tx *Tx) (none BulkUpdated, err error) {
		done, err := tx.describeChange(change)
		if err != nil {
			return none, err
		}
		ids, err := tx.subtopicsIn(nodes)
		if err != nil {
			return none, err
		}
		for _, id := range ids {
			if err := tx.change(id, change); err != nil {
				return none, err
			}
		}
		warning := ""
		if change.Verb == VerbKnown {
			warning, err = tx.describeMissedGoal(ids)
			if err != nil {
				return none, err
			}
		}
		what, err := tx.describeNodes(nodes, len(ids))
		return BulkUpdated{sentences(fmt.Sprintf("%s: %s.", what, done), warning), len(ids)}, err
	})
}

// describeMissedGoal names the first goal that covers one of the items and comes before its next review.
func (tx *Tx) describeMissedGoal(ids []int64) (string, error) {
	goals, err := tx.Store.Goals()
	goals = slices.DeleteFunc(goals, func(g store.Goal) bool { return !tx.IsComing(g) })
	if err != nil || len(goals) == 0 {
		return "", err
	}
	rows, err := tx.subtopicRows(ids)
	for _, goal := range goals {
		if slices.ContainsFunc(rows, func(s store.Subtopic) bool { return goal.Covers(s.StudyID, s.TopicID) && s.Due > *goal.Day }) {
			return fmt.Sprintf("That is after the interview for %s, which is %s.", quote(goal.Name), text.InDays(int(*goal.Day-tx.Today))), nil
		}
	}
	return "", err
}

func (tx *Tx) subtopicsIn(nodes []NodeID) ([]int64, error) {
	if len(nodes) > MaxPlan {
		return nil, fault.New(fault.Invalid, "%s ids were given; the limit is %s.", text.Number(len(nodes)), text.Number(MaxPlan)).
			Then("Give their topic or their study instead.")
	}
	var ids []int64
	for _, node := range nodes {
		if _, err := tx.Live(node.Kind, node.ID); err != nil {
			return nil, err
		}
		inside, err := tx.Store.SubtopicIDs(node.Kind, node.ID)
		if err != nil {
			return nil, err
		}
		ids = append(ids, inside...)
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

func (tx *Tx) change(id int64, change BulkChange) error {
	if change.MoveTo != 0 || change.Type != nil || change.Minutes != nil {
		sub, err := tx.LiveSubtopic(id)
		if err != nil {
			return err
		}
		old := Subtopic{ID: id, TopicID: sub.TopicID, Content: sub.Content}
		edit := item.Edit{Type: change.Type, Minutes: change.Minutes}
		if err := tx.updateSubtopic(old, UpdateSubtopicInput{Edit: edit, TopicID: change.MoveTo}); err != nil {
			return err
		}
	}
	switch change.Verb {
	case VerbPause, VerbResume:
		return tx.Store.SetPaused(id, change.Verb == VerbPause)
	case VerbKnown:
		return tx.Adjust(id, store.Known)
	case VerbReset:
		return tx.Adjust(id, store.Reset)
	}
	return nil
}

var verbsDone = map[Verb]string{
	VerbPause:  "paused, and out of every queue until resumed",
	VerbResume: "resumed",
	VerbKnown:  fmt.Sprintf("marked as known, and not due for at least %d days", knownInterval),
	VerbReset:  "new again, with the history kept",
}

// describeChange words what a change does, or says why it cannot be made.
func (tx *Tx) describeChange(change BulkChange) (string, error) {
	var done []string
	if change.MoveTo != 0 {
		topic, err := tx.Live(KindTopic, change.MoveTo)
		if err != nil {
			return "", err
		}
		done = append(done, fmt.Sprintf("moved to %s of %s", quote(topic.Name), quote(topic.StudyName)))
	}
	if change.Type != nil {
		itemType, err := item.ParseType(string(*change.Type))
		if err != nil {
			return "", err
		}
		done = append(done, "type set to "+string(itemType))
	}
	switch {
	case change.Minutes == nil:
	case *change.Minutes == 0:
		done = append(done, "minutes cleared")
	default:
		done = append(done, fmt.Sprintf("minutes set to %g", *change.Minutes))
	}
	if change.Verb != "" {
		words, known := verbsDone[change.Verb]
		if !known {
			return "", fault.New(fault.Invalid, "There is no action %q.", text.Cut(string(change.Verb), 40)).Then("Use pause, resume, known or reset.")
		}
		done = append(done, words)
	}
	if len(done) == 0 {
		return "", fault.New(fault.Invalid, "Nothing to change was given.").Then("Give an action, a topic to move to, a type or minutes.")
	}
	return strings.Join(done, "; "), nil
}

// describeNodes words what was picked: "Two Sum", or 12 subtopics in "Graphs".
func (tx *Tx) describeNodes(nodes []NodeID, subtopics int) (string, error) {
	count := text.Count(subtopics, "subtopic")
	if len(nodes) != 1 {
		return count, nil
	}
	node, err := tx.Live(nodes[0].Kind, nodes[0].ID)
	if node.Kind == KindSubtopic {
		return quote(node.Name), err
	}
	return count + " in " + quote(node.Name), err
}
