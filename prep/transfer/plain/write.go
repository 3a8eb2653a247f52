package plain

import (
	"slices"
	"strconv"

	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

const numbered = "another item has its name, so it got a number"

// write decides what becomes of each entry, and stores it.
func (m *importer) write() error {
	var edits []edit
	var added []*entry
	for i, e := range m.items {
		m.Progress("Comparing", i, len(m.items))
		switch {
		case e.isHidden():
			m.leaveOut(e)
		case e.node == nil:
			e.outcome, added = Added, append(added, e)
		case e.isUnchanged():
			e.outcome = Unchanged
		default:
			ed, changed, err := m.reconcile(e)
			if err != nil {
				return err
			}
			e.outcome = Unchanged
			if changed {
				e.outcome, edits = Updated, append(edits, ed)
			}
		}
	}
	if err := m.writeGroups(added, edits); err != nil {
		return err
	}
	if err := m.writeEdits(edits); err != nil {
		return err
	}
	return m.addItems(added)
}

// writeGroups renames studies and topics, and adds those that an item is going into.
func (m *importer) writeGroups(added []*entry, edits []edit) error {
	needed := map[*entry]bool{}
	for _, e := range added {
		needed[e.parent], needed[e.study()] = true, true
	}
	for _, ed := range edits {
		if ed.moves {
			needed[ed.parent], needed[ed.study()] = true, true
		}
	}
	for _, e := range slices.Concat(m.studies, m.topics) {
		var err error
		switch {
		case e.isHidden():
			e.outcome = LeftOut
		case e.node == nil && needed[e]:
			e.outcome, err = Added, m.addGroup(e)
		case e.isRenamed():
			e.outcome, err = Updated, m.renameGroup(e)
		default:
			e.outcome = Unchanged
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *importer) addGroup(e *entry) (err error) {
	n := &node{parent: m.stored.root}
	if e.parent != nil {
		n.parent = e.parent.node
	}
	n.Name, e.node = m.takeName(e, n.parent, e.name), n
	if e.kind == store.KindStudy {
		n.ID, err = m.tx.Store.InsertStudy(n.Name, text.Key(n.Name), m.tx.Now)
	} else {
		n.ID, err = m.tx.Store.InsertTopic(n.parent.ID, n.Name, text.Key(n.Name), m.tx.Now)
	}
	return err
}

func (m *importer) renameGroup(e *entry) error {
	n := e.node
	n.parent.names().Release(n.Name)
	m.note(e, n.Name+" → "+e.name, "renamed as in the file")
	n.Name = m.takeName(e, n.parent, e.name)
	return m.tx.Store.Rename(e.kind, n.ID, n.Name, text.Key(n.Name))
}

// takeName returns the wanted name, or that with a number if a sibling has it.
func (m *importer) takeName(e *entry, parent *node, wanted string) string {
	name := parent.names().Take(wanted)
	if name != wanted {
		m.note(e, name, numbered)
	}
	return name
}

// A naming is an item that wants a name in a topic.
type naming struct {
	entry *entry
	topic *node
	name  *string
}

// takeNames gives out the free names first, so that no number takes a name that is in the file.
func (m *importer) takeNames(namings []naming) {
	var clashes []naming
	for _, n := range namings {
		if n.topic.names().Has(*n.name) {
			clashes = append(clashes, n)
		} else {
			n.topic.names().Take(*n.name)
		}
	}
	for _, n := range clashes {
		*n.name = m.takeName(n.entry, n.topic, *n.name)
	}
}

func (m *importer) writeEdits(edits []edit) error {
	// All that change place give up their names first, since two may be swapping them.
	var namings []naming
	for i, ed := range edits {
		n := ed.node
		if ed.content.Name == n.Name && !ed.moves && !ed.revives {
			continue
		}
		if !n.Deleted {
			n.parent.names().Release(n.Name)
		}
		unusedKey := " " + strconv.FormatInt(n.ID, 10) // no real key starts with a space
		if err := m.tx.Store.Rename(store.KindSubtopic, n.ID, n.Name, unusedKey); err != nil {
			return err
		}
		m.noteChangeOfPlace(ed)
		if ed.moves {
			n.parent = ed.parent.node
		}
		namings = append(namings, naming{ed.entry, n.parent, &edits[i].content.Name})
	}
	m.takeNames(namings)

	for i, ed := range edits {
		m.Progress("Updating", i, len(edits))
		if err := m.writeEdit(ed); err != nil {
			return err
		}
	}
	return nil
}

func (m *importer) noteChangeOfPlace(ed edit) {
	n := ed.node
	if ed.content.Name != n.Name {
		remark := ed.item.Remark("", "renamed, and keeps its history")
		remark.Text = text.Cut(n.Name, 60) + " → " + text.Cut(ed.content.Name, 60)
		m.result.Notes = append(m.result.Notes, remark)
	}
	if ed.moves {
		remark := ed.item.Remark("", "moved, and keeps its history")
		remark.Text = text.Cut(ed.content.Name, 60) + " → " + text.Cut(ed.parent.node.Name, 60)
		m.result.Notes = append(m.result.Notes, remark)
	}
}

func (m *importer) writeEdit(ed edit) error {
	n := ed.node
	n.Name = ed.content.Name
	if err := m.tx.Store.UpdateSubtopic(n.ID, n.parent.ID, ed.content); err != nil {
		return err
	}
	if ed.revives {
		n.Deleted = false
		if err := m.tx.Store.SetDeleted(store.KindSubtopic, n.ID, nil); err != nil {
			return err
		}
	}
	if ed.paused == n.Paused {
		return nil
	}
	return m.setPaused(ed.entry, ed.paused)
}

func (m *importer) setPaused(e *entry, paused bool) error {
	if paused && e.item.Exported == nil {
		m.note(e, e.name, "suspended or paused in the file, so it is paused until you resume it")
	}
	return m.tx.Store.SetPaused(e.node.ID, paused)
}

// addItems leaves their states to [importer.mergeHistories].
func (m *importer) addItems(added []*entry) error {
	namings := make([]naming, len(added))
	for i, e := range added {
		e.node = &node{Name: e.name, parent: e.parent.node}
		namings[i] = naming{e, e.parent.node, &e.node.Name}
	}
	m.takeNames(namings)

	for i, e := range added {
		m.Progress("Adding", i, len(added))
		content := e.item.Content
		content.Name = e.node.Name
		id, err := m.tx.Store.InsertContent(e.parent.id(), content, m.tx.Now)
		if err != nil {
			return err
		}
		e.node.ID = id
		if !e.item.Paused {
			continue
		}
		if err := m.setPaused(e, true); err != nil {
			return err
		}
	}
	return nil
}

// saveOrigins records what the file says now. What was left out keeps its old
// origin, so that the file's changes apply once it is restored.
func (m *importer) saveOrigins() error {
	for _, e := range slices.Concat(m.studies, m.topics, m.items) {
		if e.node == nil || e.outcome == LeftOut || e.isRecorded() {
			continue
		}
		o := e.origin()
		o.ImportedAt = m.tx.Now
		if err := m.tx.Store.SaveOrigin(o); err != nil {
			return err
		}
	}
	return nil
}

// isRecorded reports whether the entry's last origin still says all that there is to say.
func (e *entry) isRecorded() bool {
	if e.isOwnRow() {
		return e.isUnchanged()
	}
	// A study or topic may be in several files, and it does not matter which.
	return e.isUnchanged() && e.base.Key == e.key && (e.base.File == e.file || e.item == nil) && e.base.StudyID == e.origin().StudyID
}
