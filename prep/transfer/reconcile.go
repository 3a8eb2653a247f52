package transfer

import (
	"cmp"
	"strconv"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

const suffixed = "another item has its name, so it got a number"

// An edit says which of the file's changes to an item apply.
type edit struct {
	*fileNode
	name, body, url, move, toggle bool
}

// reconcile merges three ways: a field that changed in the file since the last
// import is taken, unless the user changed it too. With no last import to go by,
// the file only fills in what is empty here.
func (m *merge) reconcile(it *fileNode) (edit, error) {
	e, n := edit{fileNode: it}, it.held
	theirs, base := it.source(), cmp.Or(it.base, &store.Source{})
	e.toggle = it.base != nil && theirs.Deleted != base.Deleted && n.Deleted == base.Deleted
	if deleted := n.Deleted != e.toggle; (deleted || n.parent.hidden()) && !it.hiddenInFile() {
		m.leaveOut(it)
		return e, nil
	}

	ours, err := m.digests(it, theirs, *base)
	if err != nil {
		return e, err
	}
	if it.base == nil && text.Key(it.Name) == n.Key {
		ours.Name = theirs.Name
	}
	conflict := it.base == nil && theirs.Deleted && !n.Deleted
	take := func(ours, base, theirs store.Hex) bool {
		if theirs == base || theirs == ours {
			return false
		}
		conflict = conflict || ours != base
		return ours == base
	}
	e.name, e.body, e.url = take(ours.Name, base.Name, theirs.Name), take(ours.Body, base.Body, theirs.Body), take(ours.URL, base.URL, theirs.URL)
	e.move = it.kind == store.KindSubtopic && it.base != nil && theirs.ParentID != base.ParentID && n.ParentID == base.ParentID &&
		it.parent.outcome != LeftOut
	if conflict {
		m.report.note(it.line, n.Name, "it differs in the file, and your version was kept")
	}

	if it.outcome = Unchanged; e != (edit{fileNode: it}) {
		it.outcome = Updated
	}
	return e, nil
}

// digests returns those of an item's counterpart. Its body is read only if the file's has changed.
func (m *merge) digests(it *fileNode, theirs, base store.Source) (ours store.Source, err error) {
	ours.Name = digest(it.held.Name)
	switch {
	case theirs.Body == base.Body && theirs.URL == base.URL:
	case it.kind == store.KindStudy:
		var target store.Target
		target, err = m.tx.Store.Target(it.id)
		ours.Body = digestTarget(target)
	default:
		var content item.Content
		content, err = m.tx.Store.Content(it.id)
		ours.Body, ours.URL = digest(string(content.Description)), digest(string(content.URL))
	}
	return ours, err
}

func (m *merge) applyEdits(h *holdings, edits []edit) error {
	// All give up their names first, since two may be swapping them. No key starts with a space.
	for _, e := range edits {
		if h.live[e.held.slot()] == e.held {
			delete(h.live, e.held.slot())
		}
		if err := m.tx.Store.Rename(e.kind, e.id, e.held.Name, " "+strconv.FormatInt(e.id, 10)); err != nil {
			return err
		}
	}
	var clashes []edit
	for _, keepsPlace := range []bool{true, false} {
		for _, e := range edits {
			if keepsPlace == (e.name || e.move || e.toggle) {
				continue
			}
			if !h.take(e.held, e.settle()) {
				clashes = append(clashes, e)
			}
		}
	}
	for _, e := range clashes {
		m.report.note(e.line, h.takeWithSuffix(e.held, e.held.Name), suffixed)
	}
	for _, e := range edits {
		if err := m.write(e); err != nil {
			return err
		}
	}
	return nil
}

// settle moves the counterpart to where the edit puts it, and returns the name that it should have.
func (e edit) settle() (name string) {
	if e.move {
		e.held.ParentID = e.parent.id
	}
	if e.toggle {
		e.held.Deleted = e.DeletedAt != nil
	}
	if e.name {
		return e.Name
	}
	return e.held.Name
}

func (m *merge) write(e edit) error {
	n := e.held
	if e.toggle {
		if err := m.tx.Store.SetDeleted(e.kind, e.id, (*store.Unix)(e.DeletedAt)); err != nil {
			return err
		}
	}
	if e.kind != store.KindSubtopic {
		if e.body {
			if err := m.tx.Store.SaveTarget(e.id, *cmp.Or(e.target, &store.Target{})); err != nil {
				return err
			}
		}
		return m.tx.Store.Rename(e.kind, e.id, n.Name, n.Key)
	}

	content, err := m.tx.Store.Content(e.id)
	if err == nil && e.body {
		*(*string)(&content.Description), err = m.description(e.fileNode)
	}
	if err != nil {
		return err
	}
	content.Name = n.Name
	if e.url {
		content.URL = text.Optional(e.fileNode.url)
	}
	return m.tx.Store.UpdateSubtopic(e.id, n.ParentID, content)
}
