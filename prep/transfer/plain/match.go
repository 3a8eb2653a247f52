package plain

import (
	"slices"
	"strings"

	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/prep/transfer/origin"
	"github.com/coach/coach/store"
)

// match finds the counterpart of each entry that has one. The surest evidence
// is used first, over all entries, so that a guess never takes what is certain.
func (m *importer) match() error {
	if err := m.matchExportedRows(); err != nil {
		return err
	}
	m.matchStudies()

	// Whoever deleted a topic and made another of that name means the new one.
	m.matchOrigins(m.topics, isLive)
	m.matchNames(m.topics)
	m.matchOrigins(m.topics, isAny)

	m.matchOwnGUIDs()
	m.matchOrigins(m.items, isAny)
	if err := m.matchItemNames(false); err != nil {
		return err
	}
	if err := m.matchRenamed(); err != nil {
		return err
	}
	// An item with its old name but another link waits until now, since a link says more than a name.
	m.matchBy(sameName, m.items, isAny)
	m.followItems(m.topics)
	if err := m.matchItemNames(true); err != nil {
		return err
	}
	m.listGone()
	return nil
}

func isLive(n *node) bool { return !n.Deleted }
func isAny(*node) bool    { return true }

func (m *importer) matchStudies() {
	if m.Named {
		m.matchNames(m.studies)
	}
	m.matchOrigins(m.studies, isLive)
	if !m.Named {
		m.followDecks()
	}
	m.matchNames(m.studies)
	if !m.Named {
		m.followItems(m.studies)
		m.followFiles()
	}
	if !m.Starter {
		m.matchOrigins(m.studies, isAny)
	}
}

// claim makes n the entry's counterpart, unless either has one.
func (e *entry) claim(n *node) {
	if e.node == nil && n != nil && !n.claimed {
		e.node, e.base, n.claimed = n, n.origin(e.key), true
	}
}

// A clue is the part of an origin that must be equal for a match. The zero clue matches nothing.
type clue struct {
	key        string
	studyID    int64
	name, text string // digests
}

// clues run from strict to loose. Twins share a key, and each must find its own history again.
func (m *importer) clues() []func(store.Origin) clue {
	return []func(store.Origin) clue{
		func(o store.Origin) clue {
			return clue{key: o.Key, studyID: o.StudyID, name: nameDigest(o), text: textDigests(o)}
		},
		func(o store.Origin) clue { // a twin with another number
			if textDigests(o) == "" {
				return clue{}
			}
			return clue{key: o.Key, studyID: o.StudyID, text: textDigests(o)}
		},
		func(o store.Origin) clue { // its text has changed, but not its link
			return clue{key: o.Key, studyID: o.StudyID, name: nameDigest(o), text: origin.Digests(o.Digests).Get(urlField)}
		},
		func(o store.Origin) clue { // its name too, where that cannot be "Part (1)" for "Part (2)"
			if o.Kind == store.KindSubtopic && isPlace(o) {
				return clue{}
			}
			return clue{key: o.Key, studyID: o.StudyID}
		},
		func(o store.Origin) clue { // a note that has moved to another deck
			if m.Named || !strings.HasPrefix(o.Key, origin.Anki) {
				return clue{}
			}
			return clue{key: o.Key}
		},
	}
}

func sameName(o store.Origin) clue { return clue{key: o.Key, studyID: o.StudyID, name: nameDigest(o)} }

// matchOrigins finds the entries of one level that were imported before, among the nodes that pass a test.
func (m *importer) matchOrigins(entries []*entry, eligible func(*node) bool) {
	for _, clueOf := range m.clues() {
		m.matchBy(clueOf, entries, eligible)
	}
}

func (m *importer) matchBy(clueOf func(store.Origin) clue, entries []*entry, eligible func(*node) bool) {
	nodes := m.stored.nodes[entries[0].kind]
	if len(nodes) == 0 {
		return
	}
	waiting := map[clue][]*entry{}
	for _, e := range entries {
		if e.node == nil {
			c := clueOf(e.origin())
			waiting[c] = append(waiting[c], e)
		}
	}
	delete(waiting, clue{})
	for _, n := range nodes {
		for _, o := range n.origins {
			if len(waiting) == 0 || n.claimed || !eligible(n) {
				break
			}
			c := clueOf(o)
			if queue := waiting[c]; len(queue) > 0 {
				queue[0].claim(n)
				waiting[c] = queue[1:]
			}
		}
	}
}

// origin returns what the file says of the entry, with the ids that are known so far.
func (e *entry) origin() store.Origin {
	o := store.Origin{
		Kind:     e.kind,
		ItemID:   e.id(),
		Key:      e.key,
		File:     e.file,
		ParentID: e.parent.id(),
		Digests:  string(e.digests),
	}
	if e.parent != nil {
		o.StudyID = e.study().id()
	}
	return o
}

// namesake returns the live node that has the entry's name in the entry's place, or nil.
func (m *importer) namesake(e *entry) *node {
	parent := m.stored.root
	if e.parent != nil {
		parent = e.parent.node
	}
	return m.stored.byName[slot{parent, text.Key(e.name)}]
}

// matchNames adopts what is here under the same name, made by hand or from another file.
func (m *importer) matchNames(entries []*entry) {
	for _, e := range entries {
		e.claim(m.namesake(e))
	}
}

// matchItemNames is matchNames, but an Anki note with another answer is another card.
// What came from this same file is left for [importer.matchRenamed], unless this is the last pass.
func (m *importer) matchItemNames(last bool) error {
	for _, e := range m.items {
		if e.node != nil {
			continue
		}
		n := m.namesake(e)
		if n == nil || !last && slices.ContainsFunc(n.origins, func(o store.Origin) bool { return o.File == e.file }) {
			continue
		}
		if e.item.GUID != "" && e.item.Description != "" {
			ours, err := m.tx.Store.Content(n.ID)
			if err != nil {
				return err
			}
			if ours.Description != "" && ours.Description != e.item.Description {
				continue
			}
		}
		e.claim(n)
	}
	return nil
}

// matchOwnGUIDs finds the items that went to Anki from here.
func (m *importer) matchOwnGUIDs() {
	for _, e := range m.items {
		n := m.byGUID(e.item.GUID)
		if n != nil && (!m.Named || n.parent.parent == e.study().node) {
			e.claim(n)
		}
	}
}
