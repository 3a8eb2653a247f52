// Package plain merges the outline of a plain file (Markdown, a sheet, a deck)
// into the store, so that importing a file again adds nothing twice.
//
// Start at [Import]. It finds the counterpart of each thing in the file, first by
// what is certain (match.go, exported.go) and then by what is nearly so
// (rename.go). It settles their fields three ways (reconcile.go), and stores
// the result (write.go).
package plain

import (
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/format"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/prep/transfer/origin"
	"github.com/coach/coach/store"
)

// Options say what the person meant by an import.
type Options struct {
	Named   bool // they named the study, so nothing is looked for outside it
	Starter bool // they asked for a built-in plan; if they had deleted it, it starts afresh

	Progress func(step string, done, total int) // called often; may be nil
}

// An entry is a study, topic or item in the file.
type entry struct {
	kind     store.Kind
	name     string
	parent   *entry
	children []*entry
	item     *format.Item // nil above the items
	key      string       // of its origin
	file     int64        // the digest of the path that it came from
	digests  origin.Digests

	node    *node         // its counterpart in the store, once it has one
	base    *store.Origin // what the file said of that counterpart last time, if anything
	outcome Outcome
}

func (e *entry) study() *entry {
	for e.parent != nil {
		e = e.parent
	}
	return e
}

func (e *entry) hasGUID() bool { return strings.HasPrefix(e.key, origin.Anki) }

// id returns the id of the entry's counterpart. That of no entry, or of one without, is 0.
func (e *entry) id() int64 {
	if e == nil || e.node == nil {
		return 0
	}
	return e.node.ID
}

// An importer holds one import's work.
type importer struct {
	Options
	tx     *prep.Tx
	stored *catalog
	result Result

	studies, topics, items []*entry
}

// Import merges an outline into the owner's data.
func Import(tx *prep.Tx, outline *format.Outline, opt Options) (Result, error) {
	if opt.Progress == nil {
		opt.Progress = func(string, int, int) {}
	}
	stored, err := loadCatalog(tx.Store)
	if err != nil {
		return Result{}, err
	}
	m := &importer{Options: opt, tx: tx, stored: stored}
	m.list(outline)
	err = tx.Store.InBulk(func() error {
		for _, step := range []func() error{m.match, m.write, m.saveOrigins, m.mergeHistories} {
			if err := step(); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return Result{}, err
	}
	return m.finish(), nil
}

// list makes an entry of everything in the outline.
func (m *importer) list(outline *format.Outline) {
	for _, s := range outline.Studies {
		study := newGroup(store.KindStudy, s.Name, nil, &s.Topics[0].Items[0])
		m.studies = append(m.studies, study)
		for _, t := range s.Topics {
			topic := newGroup(store.KindTopic, t.Name, study, &t.Items[0])
			study.children = append(study.children, topic)
			for i := range t.Items {
				topic.children = append(topic.children, newItem(&t.Items[i], topic))
			}
			m.items = append(m.items, topic.children...)
		}
		m.topics = append(m.topics, study.children...)
	}
}

// newGroup makes the entry of a study or a topic, which comes from the file of its first item.
func newGroup(kind store.Kind, name string, parent *entry, first *format.Item) *entry {
	return &entry{
		kind:    kind,
		name:    name,
		parent:  parent,
		key:     origin.Place + text.Key(name),
		file:    origin.Sum(first.Path),
		digests: origin.Digests("").With(nameField, origin.Digest(name)),
	}
}

func newItem(it *format.Item, topic *entry) *entry {
	key := origin.Place + text.Key(topic.name) + placeSeparator + withoutNumber(text.Key(it.Name))
	guid := it.GUID
	if it.Exported != nil { // should it be from another database, its row is followed as a note is
		if uid, _, ok := cutOriginCell(it.Exported.Origin); ok {
			guid = guidOf(uid)
		}
	}
	if guid != "" {
		key = origin.Anki + guid
	}
	return &entry{
		kind:    store.KindSubtopic,
		name:    it.Name,
		parent:  topic,
		item:    it,
		key:     key,
		file:    origin.Sum(it.Path),
		digests: digestsOf(it),
	}
}

// placeSeparator stands between the topic and the name in an item's key.
const placeSeparator = "\x1f"

// withoutNumber gives twins one key, since which of them is "(2)" changes when the file is reordered.
func withoutNumber(key string) string {
	rest, closed := strings.CutSuffix(key, ")")
	digitless := strings.TrimRight(rest, "0123456789")
	stem, opened := strings.CutSuffix(digitless, " (")
	if closed && opened && digitless != rest {
		return stem
	}
	return key
}
