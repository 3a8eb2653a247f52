package plain

import (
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
type threeWay struct {
	base, ours, theirs origin.Digests
	conflict           bool
}

// takes reports whether the file's value of a field applies: it has changed
// there and not here. If it has changed on both sides, the person's stays.
func (t *threeWay) takes(field string) bool {
	base, ours, theirs := t.base.Get(field), t.ours.Get(field), t.theirs.Get(field)
	if theirs == base || theirs == ours {
		return false
	}
	t.conflict = t.conflict || ours != base
	return ours == base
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
	for _, field := range item.Fields {
		guess := e.item.TypeGuessed && (field.Name == typeField || field.Name == minutesField)
		if isMissing(e.item, field.Name) || guess && three.ours.Get(typeField) != three.base.Get(typeField) {
			continue // and a guess is no rival to the type that the person chose
		}
		if three.takes(field.Name) {
			if err := field.Set(&ed.content, field.Get(e.item.Content)); err != nil {
				return ed, false, err
			}
		}
	}
	if !isMissing(e.item, pausedField) && three.takes(pausedField) {
		ed.paused = e.item.Paused
	}
	ed.moves = e.hasMoved(&three) && e.parent.node != n.parent && !e.parent.isHidden()
	if three.conflict {
		m.note(e, n.Name, "it differs in the file, and your version was kept")
	}
	return ed, ed.content != ours || ed.paused != n.Paused || ed.moves || ed.revives, nil
}

// hasMoved reports whether the file has put the item elsewhere, while the person has not.
func (e *entry) hasMoved(three *threeWay) bool {
	switch {
	case e.base == nil:
		return false
	case e.isOwnRow():
		toStudy, toTopic := three.takes(studyField), three.takes(topicField)
		return toStudy || toTopic
	}
	return e.parent.id() != e.base.ParentID && e.node.parent.ID == e.base.ParentID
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
	unchosen := item.Content{Details: item.Details{Type: item.Concept}}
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
