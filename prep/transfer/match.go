package transfer

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// The kinds of source key, and the guid under which our own items go to Anki.
const (
	coachKey = "coach:"
	ankiKey  = "anki:"
	placeKey = "place:"
	ownGUID  = "coach-"
)

// source returns what the file says of an item, once its parent has an id here.
func (it *fileNode) source() store.Source {
	s := store.Source{Kind: it.kind, ItemID: it.id, ParentID: it.parentHere(),
		Name: digest(it.Name), Body: it.body, URL: digest(it.url), Deleted: it.DeletedAt != nil}
	if it.UID != 0 {
		if it.held == nil || it.held.UID != it.UID {
			s.Key = coachKey + it.UID.String()
		}
		return s
	}
	switch {
	case it.guid != "":
		s.Key = it.guid
	case it.kind == store.KindSubtopic:
		s.Key = placeKey + text.Key(it.parent.Name) + "\x1f" + withoutSuffix(text.Key(it.Name))
	default:
		s.Key = placeKey + text.Key(it.Name)
	}
	if it.parent != nil {
		s.StudyID = it.study().id
	}
	return s
}

// withoutSuffix gives cards of one name one key, since which of them is "(2)"
// changes when the file is reordered.
func withoutSuffix(key string) string {
	if rest, ok := strings.CutSuffix(key, ")"); ok {
		digitless := strings.TrimRight(rest, "0123456789")
		if stem, ok := strings.CutSuffix(digitless, " ("); ok && digitless != rest {
			return stem
		}
	}
	return key
}

// match finds the counterpart of each item that has one. The surest evidence
// is used first, over all items, so that a guess never takes what is certain.
func (m *merge) match(kind store.Kind) error {
	items, h := m.levels[kind].items, m.held[kind]
	if len(h.byID) == 0 {
		return nil
	}
	m.matchUIDs(items, h)
	if kind == store.KindSubtopic {
		m.matchSources(items, h, true)
		return m.matchNames(items, h)
	}

	study := kind == store.KindStudy
	if study && m.named {
		if err := m.matchNames(items, h); err != nil {
			return err
		}
	}
	// Whoever deleted a study or topic and made another of that name means the new one.
	m.matchSources(items, h, false)
	if study && !m.named {
		m.matchDecks()
	}
	err := m.matchNames(items, h)
	if !study || !m.starter { // to ask for a deleted starter plan is to start it afresh
		m.matchSources(items, h, true)
	}
	return err
}

func (it *fileNode) claim(n *held) {
	if it.held == nil && n != nil && !n.claimed {
		it.held, it.id, n.claimed = n, n.ID, true
		it.base = n.source(it.source().Key)
	}
}

func (m *merge) matchUIDs(items []*fileNode, h *holdings) {
	for _, it := range items {
		if it.UID != 0 {
			it.claim(h.byUID[it.UID])
		} else if n := h.byOwnGUID(it.guid); n != nil && (!m.named || n.parent.ParentID == it.study().id) {
			it.claim(n)
		}
	}
}

// byOwnGUID returns the subtopic that went to Anki under a guid of ours.
func (h *holdings) byOwnGUID(key string) *held {
	var uid store.Hex
	if digits, ok := strings.CutPrefix(key, ankiKey+ownGUID); !ok || uid.UnmarshalText([]byte(digits)) != nil {
		return nil
	}
	return h.byUID[uid]
}

// A likeness is the part of a source that must be equal, or false if it says nothing of that source.
type likeness func(store.Source) (store.Source, bool)

// likenesses run from strict to loose. Several cards may share a place and name,
// and each must find its own history again.
func (m *merge) likenesses() []likeness {
	return []likeness{
		func(s store.Source) (store.Source, bool) { s.ItemID = 0; return s, true },
		func(s store.Source) (store.Source, bool) {
			return store.Source{Key: s.Key, StudyID: s.StudyID, Body: s.Body, URL: s.URL}, s.Body != 0 || s.URL != 0
		},
		func(s store.Source) (store.Source, bool) {
			return store.Source{Key: s.Key, StudyID: s.StudyID, Name: s.Name}, true
		},
		func(s store.Source) (store.Source, bool) { // respelt, where that cannot be "Part (1)" for "Part (2)"
			return store.Source{Key: s.Key, StudyID: s.StudyID}, !strings.HasPrefix(s.Key, placeKey) || s.Kind != store.KindSubtopic
		},
		func(s store.Source) (store.Source, bool) { // moved to another deck
			return store.Source{Key: s.Key}, !m.named && strings.HasPrefix(s.Key, ankiKey)
		},
	}
}

func (m *merge) matchSources(items []*fileNode, h *holdings, deletedToo bool) {
	for _, like := range m.likenesses() {
		waiting := map[store.Source][]*fileNode{}
		for _, it := range items {
			if it.held == nil {
				if s, ok := like(it.source()); ok {
					waiting[s] = append(waiting[s], it)
				}
			}
		}
		if len(waiting) == 0 {
			continue
		}
		for _, n := range h.inOrder() {
			for _, source := range n.sources {
				s, ok := like(source)
				if queue := waiting[s]; ok && len(queue) > 0 && !n.claimed && (deletedToo || n.Deleted == (queue[0].DeletedAt != nil)) {
					queue[0].claim(n)
					waiting[s] = queue[1:]
				}
			}
		}
	}
}

// inOrder lists the nodes oldest first.
func (h *holdings) inOrder() []*held {
	return slices.SortedFunc(maps.Values(h.byID), func(a, b *held) int { return cmp.Compare(a.ID, b.ID) })
}

// matchDecks follows a deck's cards to their study, whatever either is called now.
func (m *merge) matchDecks() {
	h := m.held[store.KindSubtopic]
	var byGUID map[string]*held
	for _, it := range m.levels[store.KindSubtopic].items {
		if it.guid == "" || it.study().held != nil {
			continue
		}
		if byGUID == nil {
			byGUID = map[string]*held{}
			for _, n := range h.inOrder() {
				for _, s := range n.sources {
					if !n.hidden() || byGUID[s.Key] == nil {
						byGUID[s.Key] = n
					}
				}
			}
		}
		if n := cmp.Or(h.byOwnGUID(it.guid), byGUID[it.guid]); n != nil && !n.parent.parent.Deleted {
			it.study().claim(n.parent.parent)
		}
	}
}

// matchNames adopts what is here under the same name, made by hand or from another file.
func (m *merge) matchNames(items []*fileNode, h *holdings) error {
	for _, it := range items {
		n := h.live[slot{it.parentHere(), text.Key(it.Name)}]
		if n == nil || it.held != nil || it.DeletedAt != nil {
			continue
		}
		if it.guid != "" && it.body != 0 { // an Anki note with another answer is another card
			content, err := m.tx.Store.Content(n.ID)
			if err != nil {
				return err
			}
			if content.Description != "" && digest(string(content.Description)) != it.body {
				continue
			}
		}
		it.claim(n)
	}
	return nil
}
