package prep

import (
	"errors"
	"fmt"
	"slices"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// Kind is a level of the tree.
type Kind = store.Kind

// The levels of the tree.
const (
	KindStudy    = store.KindStudy
	KindTopic    = store.KindTopic
	KindSubtopic = store.KindSubtopic
)

// Live returns a node that is the owner's and is not deleted, or says why there is none.
func (tx *Tx) Live(kind Kind, id int64) (store.Node, error) {
	node, err := tx.anyNode(kind, id)
	if err != nil || node.Live() {
		return node, err
	}
	return node, errDeleted(fault.NotFound, node)
}

// anyNode is [Tx.Live] for nodes that may be deleted.
func (tx *Tx) anyNode(kind Kind, id int64) (store.Node, error) {
	if err := checkKind(kind); err != nil {
		return store.Node{}, err
	}
	node, err := tx.Store.Node(kind, id)
	if errors.Is(err, store.ErrNotFound) {
		err = fault.New(fault.NotFound, "There is no %s with id %d.", kind, id).Then("List or search to find the right id.")
	}
	return node, err
}

// LiveSubtopic is [Tx.Live] for the whole of a subtopic.
func (tx *Tx) LiveSubtopic(id int64) (store.Subtopic, error) {
	sub, err := tx.Store.Subtopic(id)
	if errors.Is(err, store.ErrNotFound) {
		if _, why := tx.Live(KindSubtopic, id); why != nil {
			err = why
		}
	}
	return sub, err
}

func checkKind(kind Kind) error {
	if slices.Contains(store.Kinds, kind) {
		return nil
	}
	return fault.New(fault.Invalid, "There is no kind %q.", text.Cut(string(kind), 40)).Then("Use study, topic or subtopic.")
}

func errDeleted(code fault.Code, n store.Node) error {
	if n.HiddenBy == "" {
		return fault.New(code, "The %s %s is deleted.", n.Kind, quote(n.Name)).Then("Restore %s %d to use it again.", n.Kind, n.ID)
	}
	id, name := n.StudyID, n.StudyName
	if n.HiddenBy == KindTopic {
		id, name = n.TopicID, n.TopicName
	}
	return fault.New(code, "The %s %s is in the deleted %s %s.", n.Kind, quote(n.Name), n.HiddenBy, quote(name)).
		Then("Restore %s %d to use it again.", n.HiddenBy, id)
}

func parentOf(n store.Node) int64 {
	switch n.Kind {
	case KindTopic:
		return n.StudyID
	case KindSubtopic:
		return n.TopicID
	}
	return 0
}

// claim fails if a live child of the parent, other than id, has the name.
func (tx *Tx) claim(kind Kind, parentID, id int64, name string) error {
	other, err := tx.Store.Child(kind, parentID, text.Key(name))
	if errors.Is(err, store.ErrNotFound) || err == nil && other.ID == id {
		return nil
	}
	if err != nil {
		return err
	}
	return fault.New(fault.Conflict, "The name %s is taken by %s %d.", quote(other.Name), kind, other.ID).
		Then("Rename or delete that one first.")
}

// rename gives a study or topic a name that none of its siblings has.
func (tx *Tx) rename(node store.Node, name string) error {
	name, err := item.CheckName(string(node.Kind), name)
	if err != nil {
		return err
	}
	if err := tx.claim(node.Kind, parentOf(node), node.ID, name); err != nil {
		return err
	}
	return tx.Store.Rename(node.Kind, node.ID, name, text.Key(name))
}

// quote sets a name in a sentence.
func quote(name string) string { return fmt.Sprintf("%q", text.Cut(name, 80)) }
