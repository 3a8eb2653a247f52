package plain

import (
	"cmp"
	"slices"

	"github.com/coach/coach/prep/transfer/origin"
	"github.com/coach/coach/store"
)

// A study or topic that has no counterpart by its own name may have one by its items.

// followDecks finds a deck's study by its notes, whatever either is called now.
func (m *importer) followDecks() {
	if !slices.ContainsFunc(m.items, func(e *entry) bool { return e.hasGUID() && e.study().node == nil }) {
		return
	}
	byKey := map[string]*node{}
	for _, n := range m.stored.nodes[store.KindSubtopic] {
		for _, o := range n.origins {
			if !n.hidden() || byKey[o.Key] == nil {
				byKey[o.Key] = n
			}
		}
	}
	for _, e := range m.items {
		n := cmp.Or(m.byGUID(e.item.GUID), byKey[e.key])
		if e.hasGUID() && n != nil && !n.parent.parent.Deleted {
			e.study().claim(n.parent.parent)
		}
	}
}

// followFiles finds the study that most of a file's items went into last time,
// when the file had another title or the person named the study.
func (m *importer) followFiles() {
	type nameInFile struct {
		file int64
		name string
	}
	if !slices.ContainsFunc(m.studies, func(e *entry) bool { return e.node == nil }) {
		return
	}
	wentInto := map[nameInFile]*node{}
	for _, n := range m.stored.nodes[store.KindSubtopic] {
		for _, o := range n.origins {
			study := m.stored.byID[nodeID{store.KindStudy, o.StudyID}]
			if o.File != 0 && study != nil && !study.Deleted {
				wentInto[nameInFile{o.File, nameDigest(o)}] = study
			}
		}
	}
	for _, study := range m.studies {
		n, _ := majority(study.items(), func(e *entry) *node { return wentInto[nameInFile{e.file, e.digests.Get(nameField)}] })
		study.claim(n)
	}
}

// followItems finds a renamed study or topic: the one whose items are now mostly under this name.
func (m *importer) followItems(groups []*entry) {
	for _, group := range groups {
		if group.node != nil {
			continue
		}
		items := group.items()
		n, votes := majority(items, func(e *entry) *node { return e.node.above(group.kind) })
		if n == nil || n.claimed || votes*2 <= n.liveItems(group.kind) || group.parent != nil && n.parent != group.parent.node {
			continue
		}
		group.claim(n)
		if len(n.origins) > 0 {
			group.base = &n.origins[len(n.origins)-1]
		}
		// A row of our own table knows what its study and topic were called.
		for _, e := range items {
			if e.item.Exported != nil && e.base != nil && e.node.above(group.kind) == n {
				before := origin.Digests(e.base.Digests).Get(string(group.kind))
				group.base = &store.Origin{Digests: string(origin.Digests("").With(nameField, before))}
				if isMissing(e.item, string(group.kind)) {
					group.base = nil
				}
				break
			}
		}
	}
}

// items lists the items below a study or a topic.
func (e *entry) items() (items []*entry) {
	if e.kind == store.KindTopic {
		return e.children
	}
	for _, topic := range e.children {
		items = append(items, topic.children...)
	}
	return items
}

// above returns the topic or the study of an item, which may be nil.
func (n *node) above(kind store.Kind) *node {
	switch {
	case n == nil:
		return nil
	case kind == store.KindTopic:
		return n.parent
	}
	return n.parent.parent
}

// majority returns the node for which more than half of the items vote, if there is one.
func majority(items []*entry, vote func(*entry) *node) (*node, int) {
	votes := map[*node]int{}
	for _, e := range items {
		votes[vote(e)]++
	}
	for n, count := range votes {
		if count*2 > len(items) {
			return n, count
		}
	}
	return nil, 0
}
