package prep

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// NodeID identifies a study, topic or subtopic.
type NodeID struct {
	Kind Kind  `json:"kind" enum:"study,topic,subtopic"`
	ID   int64 `json:"id"`
}

// Visibility is a node after it was deleted or restored.
type Visibility struct {
	Summary string `json:"summary"`
	NodeID
	Name    string `json:"name"`
	Deleted bool   `json:"deleted"`
}

// Delete hides a node and all below it. History is kept.
func (s *Service) Delete(ctx context.Context, in NodeID) (Visibility, error) {
	return Write(ctx, s, func(tx *Tx) (Visibility, error) {
		node, err := tx.anyNode(in.Kind, in.ID)
		switch {
		case err != nil:
			return Visibility{}, err
		case node.DeletedAt != nil:
			return Visibility{fmt.Sprintf("The %s %s is deleted already; nothing was changed.", in.Kind, quote(node.Name)), in, node.Name, true}, nil
		case node.HiddenBy != "":
			return Visibility{}, errDeleted(fault.NotFound, node)
		}
		summary := fmt.Sprintf("Deleted %s %s (id %d); it can be restored with its history.", in.Kind, quote(node.Name), in.ID)
		return Visibility{summary, in, node.Name, true}, tx.Store.SetDeleted(in.Kind, in.ID, &tx.Now)
	})
}

// Restore brings back a deleted node, and all that was hidden with it.
func (s *Service) Restore(ctx context.Context, in NodeID) (Visibility, error) {
	return Write(ctx, s, func(tx *Tx) (out Visibility, err error) {
		node, err := tx.anyNode(in.Kind, in.ID)
		switch {
		case err != nil:
			return out, err
		case node.HiddenBy != "":
			return out, errDeleted(fault.Conflict, node)
		case node.DeletedAt == nil:
			return Visibility{fmt.Sprintf("The %s %s is not deleted; nothing was changed.", in.Kind, quote(node.Name)), in, node.Name, false}, nil
		}
		if err := tx.claim(in.Kind, parentOf(node), in.ID, node.Name); err != nil {
			return out, err
		}
		summary := fmt.Sprintf("Restored %s %s (id %d).", in.Kind, quote(node.Name), in.ID)
		return Visibility{summary, in, node.Name, false}, tx.Store.SetDeleted(in.Kind, in.ID, nil)
	})
}

// DeletedItem is something that can be restored.
type DeletedItem struct {
	NodeID
	Name      string    `json:"name"`
	StudyName string    `json:"study_name,omitempty"` // of the study and topic that it was in
	TopicName string    `json:"topic_name,omitempty"`
	DeletedAt time.Time `json:"deleted_at"`
}

func newDeletedItem(n store.Node) DeletedItem {
	item := DeletedItem{NodeID: NodeID{n.Kind, n.ID}, Name: n.Name, DeletedAt: n.DeletedAt.Time()}
	if n.Kind != KindStudy {
		item.StudyName = n.StudyName
	}
	if n.Kind == KindSubtopic {
		item.TopicName = n.TopicName
	}
	return item
}

// ListDeletedInput narrows the deleted items to a study or a topic, if any.
type ListDeletedInput struct {
	StudyID, TopicID int64
	Page
}

// ListDeleted lists what was deleted, latest first, without what was only hidden with it.
func (s *Service) ListDeleted(ctx context.Context, in ListDeletedInput) (List[DeletedItem], error) {
	return Read(ctx, s, func(tx *Tx) (out List[DeletedItem], err error) {
		var items []DeletedItem
		for _, kind := range store.Kinds {
			err := tx.Store.EachNode(kind, true, func(n store.Node) {
				if (scope{in.StudyID, in.TopicID}).holds(n) {
					items = append(items, newDeletedItem(n))
				}
			})
			if err != nil {
				return out, err
			}
		}
		slices.SortStableFunc(items, func(a, b DeletedItem) int { return cmp.Or(b.DeletedAt.Compare(a.DeletedAt), cmp.Compare(b.ID, a.ID)) })
		r, err := in.Range(len(items))
		return NewList(text.Count(len(items), "deleted item")+".", Slice(items, r), r, len(items)), err
	})
}
