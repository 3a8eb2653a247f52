package plain

import (
	"slices"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/prep/transfer/origin"
)

// An edit is what an item that is here already becomes.
type edit struct {
	*entry
	content item.Content
	paused  bool
	moves   bool // into the entry's topic
	revives bool // format 1 had deleted it, for want of a pause
}

// A threeWay compares an item with the file, and both with what the file said last time.
type threeWay struct{ base, ours, theirs origin.Digests }

// takes reports whether the file's value of a field applies: it has changed there and not here.
func (t threeWay) takes(field string) bool { return t.isNews(field) && !t.isEdited(field) }

// conflicts reports whether a field has changed on both sides, so that the person's value stays.
func (t threeWay) conflicts(field string) bool { return t.isNews(field) && t.isEdited(field) }

func (t threeWay) isNews(field string) bool {
	return t.theirs.Get(field) != t.base.Get(field) && t.theirs.Get(field) != t.ours.Get(field)
}

func (t threeWay) isEdited(field string) bool { return t.ours.Get(field) != t.base.Get(field) }

// fieldsToSettle lists the fields on which the file has a say.
func (e *entry) fieldsToSettle(three threeWay) []string {
	return slices.DeleteFunc(rowFields(), func(field string) bool {
		switch field {
		case studyField, topicField:
			return !e.isOwnRow() || isMissing(e.item, field) // other files are compared by the topic's id
		case typeField, minutesField:
			if e.item.TypeGuessed && three.isEdited(typeField) {
				return true // the person has chosen the type, and the file only guesses
			}
		}
		return isMissing(e.item, field)
	})
}

// reconcile settles an entry with its counterpart. With no last import to go by,
// the file only fills in what is empty here.
func (m *importer) reconcile(e *entry) (ed edit, changed bool, err error) {
	n := e.node
	ours, err := m.tx.Store.Content(n.ID)
	if err != nil {
		return ed, false, err
	}
	e.keepStatedType()
	three := threeWay{
		base:   e.baseFor(ours),
		ours:   rowDigests(ours, n.Paused, n.parent.parent.Name, n.parent.Name),
		theirs: e.digests,
	}

	ed = edit{entry: e, content: ours, paused: n.Paused, revives: e.wasSuspended()}
	fields := e.fieldsToSettle(three)
	takes := func(field string) bool { return slices.Contains(fields, field) && three.takes(field) }
	for _, field := range item.Fields {
		if !takes(field.Name) {
			continue
		}
		if err := field.Set(&ed.content, field.Get(e.item.Content)); err != nil {
			return ed, false, err
		}
	}
	if takes(pausedField) {
		ed.paused = e.item.Paused
	}
	movedInFile := e.hasMoved() || e.base != nil && (takes(studyField) || takes(topicField))
	ed.moves = movedInFile && e.parent.node != n.parent && !e.parent.isHidden()
	if slices.ContainsFunc(fields, three.conflicts) {
		m.note(e, n.Name, "it differs in the file, and your version was kept")
	}
	return ed, ed.content != ours || ed.paused != n.Paused || ed.moves || ed.revives, nil
}

// hasMoved reports whether the file has put the item in another topic than last time, while the person has not.
func (e *entry) hasMoved() bool {
	return e.base != nil && !e.isOwnRow() && e.parent.id() != e.base.ParentID && e.node.parent.ID == e.base.ParentID
}

// baseFor returns what the file said last time, filled out where that is not known.
func (e *entry) baseFor(ours item.Content) origin.Digests {
	var base origin.Digests
	switch {
	case e.base != nil:
		base = origin.Digests(e.base.Digests)
	case text.Key(e.name) == e.node.Key:
		base = base.With(nameField, e.digests.Get(nameField)) // another spelling is no change
	}
	if base.Get(typeField) != "" {
		return base
	}
	// A type that nobody chose gives way: the default, or the one that the migration gave.
	unchosen := item.Content{Type: item.Concept}
	if e.base != nil && ours.Type != item.Concept {
		hints := item.HintsIn(string(ours.Description))
		hints.Flashcard = !isPlace(*e.base)
		ours.Type, ours.Minutes = "", 0
		unchosen = item.Classify(ours, hints)
	}
	for _, field := range item.Fields {
		if !field.IsFreeText() {
			base = base.With(field.Name, origin.Digest(field.Get(unchosen)))
		}
	}
	return base
}

// keepStatedType lets the type that an earlier import was told hold over this one's guess.
func (e *entry) keepStatedType() {
	if e.base == nil || !e.item.TypeGuessed || origin.Digests(e.base.Digests).Get(statedField) == "" {
		return
	}
	for _, stated := range item.Types {
		if origin.Digest(string(stated)) == origin.Digests(e.base.Digests).Get(typeField) {
			e.item.Type, e.item.Minutes, e.item.TypeGuessed = stated, 0, false
			e.item.Content = item.Classify(e.item.Content, e.item.Hints)
			e.digests = digestsOf(e.item)
		}
	}
}

// wasSuspended reports whether the counterpart is deleted only because Anki had it suspended.
func (e *entry) wasSuspended() bool {
	return e.node.Deleted && e.base != nil && origin.Digests(e.base.Digests).Get(origin.Suspended) != ""
}

// isHidden reports whether the entry belongs in something that the person has deleted.
func (e *entry) isHidden() bool {
	switch {
	case e == nil:
		return false
	case e.node == nil:
		return e.parent.isHidden()
	}
	return e.node.Deleted && !e.wasSuspended() || e.node.parent.hidden()
}

// isUnchanged spares the reading of an item that the file says nothing new of.
func (e *entry) isUnchanged() bool {
	return e.base != nil && e.base.Digests == string(e.digests) && (e.isOwnRow() || e.base.ParentID == e.parent.id())
}

// isRenamed reports whether the file has renamed a study or a topic, while the person has not.
func (e *entry) isRenamed() bool {
	if e.node == nil || e.base == nil || e.name == e.node.Name {
		return false
	}
	return nameDigest(*e.base) == origin.Digest(e.node.Name)
}
