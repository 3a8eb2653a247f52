package plain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/store"
)

// A vacancy is an imported item that the file no longer has in the same place under the same name.
type vacancy struct {
	node    *node
	origin  *store.Origin
	content item.Content // with the name that the file gave it, in the form of a key
	takenBy *entry
}

// matchRenamed finds the items that left a file while a near-identical one came.
// A study may be filled from several files, and "Two Sum" in one has not become
// "Two Sums" in another: so such a pair counts only within versions of one file.
func (m *importer) matchRenamed() error {
	for _, study := range m.studies {
		items := study.items()
		arrivals := slices.DeleteFunc(slices.Clone(items), func(e *entry) bool { return e.node != nil || e.item.GUID != "" })
		if study.node == nil || len(arrivals) == 0 {
			continue
		}
		vacancies, err := m.vacancies(study.node)
		if err != nil {
			return err
		}
		pair(arrivals, vacancies, items)

		shared := sharedItems(items)
		for _, v := range vacancies {
			if v.takenBy != nil {
				shared[v.origin.File]++
			}
		}
		versions := m.earlierVersions(study, shared)
		for _, v := range vacancies {
			if v.takenBy != nil && versions[v.origin.File] {
				v.takenBy.claim(v.node)
				v.takenBy.base = v.origin
			}
		}
	}
	return nil
}

func (m *importer) vacancies(study *node) (list []*vacancy, err error) {
	for _, o := range m.stored.imported[study.ID] {
		n := m.stored.item(o.ItemID)
		if n.claimed || !isPlace(*o) {
			continue
		}
		content, err := m.tx.Store.Content(n.ID)
		if err != nil {
			return nil, err
		}
		// The key has the file's own name for it, even if the person has renamed it; but without a twin's number.
		_, name, _ := strings.Cut(o.Key, placeSeparator)
		if withoutNumber(n.Key) == name {
			name = n.Key
		}
		content.Name = name
		list = append(list, &vacancy{node: n, origin: o, content: content})
	}
	return list, nil
}

// sharedItems counts the matched items by the file that they came from last time.
func sharedItems(items []*entry) map[int64]int {
	shared := map[int64]int{}
	for _, e := range items {
		if e.base != nil {
			shared[e.base.File]++
		}
	}
	return shared
}

// earlierVersions returns the files that a study was filled from and that this
// import is a later version of: by their path, or because it has most of their items.
func (m *importer) earlierVersions(study *entry, shared map[int64]int) map[int64]bool {
	sizes := map[int64]int{}
	for _, o := range m.stored.imported[study.id()] {
		sizes[o.File]++
	}
	versions := map[int64]bool{}
	for file, size := range sizes {
		versions[file] = shared[file]*2 > size
	}
	items := study.items()
	// Format 1 kept no paths, so all that it imported counts as one file, perhaps a far
	// larger one. It is this one if it gave the study its name, or had most of these items.
	namedStudy := !m.Named && study.base != nil && study.base.ImportedAt == 0
	versions[0] = versions[0] || namedStudy || shared[0]*2 > len(items) && len(items) > 2
	for _, e := range items {
		versions[e.file] = versions[e.file] || e.file != 0
	}
	return versions
}

// listGone reports the items that an earlier version of the file had, and this one has not.
func (m *importer) listGone() {
	for _, study := range m.studies {
		if study.node == nil {
			continue
		}
		for _, n := range m.formerItems(study) {
			if !n.claimed && !n.hidden() {
				m.result.Gone = append(m.result.Gone, Gone{ID: n.ID, Name: n.Name, Topic: n.parent.Name})
			}
		}
	}
}

// formerItems lists what earlier versions of the file had in a study, oldest first.
func (m *importer) formerItems(study *entry) (former []*node) {
	items := study.items()
	versions := m.earlierVersions(study, sharedItems(items))
	for _, o := range m.stored.imported[study.id()] {
		if versions[o.File] {
			former = append(former, m.stored.item(o.ItemID))
		}
	}

	// Our own table had every item that is older than its newest.
	var newestRow int64
	for _, e := range items {
		if e.isOwnRow() {
			newestRow = max(newestRow, e.node.ID)
		}
	}
	for _, topic := range study.node.children {
		for _, n := range topic.children {
			if n.ID < newestRow {
				former = append(former, n)
			}
		}
	}
	slices.SortFunc(former, func(a, b *node) int { return cmp.Compare(a.ID, b.ID) })
	return slices.Compact(former)
}
