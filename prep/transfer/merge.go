package transfer

import (
	"cmp"
	"reflect"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/store"
)

// A merge puts a bundle into the store, inside one transaction.
type merge struct {
	*bundle
	tx      *prep.Tx
	named   bool // --study was given
	starter bool

	held    map[store.Kind]*holdings
	history history
}

// A placement is what a merge makes of an item.
type placement struct {
	id      int64 // here; 0 if it is not here and will not be
	outcome Outcome
	held    *held         // its counterpart, if it had one
	base    *store.Source // what the file last said of that counterpart, if anything
}

func (m *merge) run() error {
	m.held = map[store.Kind]*holdings{}
	var above *holdings
	for _, kind := range store.Kinds {
		h, err := loadHoldings(m.tx.Store, kind, above)
		if err != nil {
			return err
		}
		m.held[kind], above = h, h
	}
	if err := m.mergeSettings(); err != nil {
		return err
	}
	for _, kind := range store.Kinds {
		if err := m.mergeLevel(kind); err != nil {
			return err
		}
	}
	m.held = nil
	if err := m.mergeHistory(); err != nil {
		return err
	}
	return m.mergeRest()
}

// mergeSettings adopts a file's settings only in an account that is not in use,
// since they move every due date.
func (m *merge) mergeSettings() error {
	ours := settingsOf(m.tx.Store.Owner)
	theirs := prep.SettingsInput{Timezone: cmp.Or(m.settings.Timezone, ours.Timezone), DayStart: cmp.Or(m.settings.DayStart, ours.DayStart)}
	switch {
	case reflect.DeepEqual(ours, theirs):
	case len(m.held[store.KindStudy].byID) == 0 && m.tx.Store.Owner.HasDefaultSettings():
		return m.tx.ApplySettings(theirs)
	default:
		m.report.note(0, "", "the file has another time zone or day start; yours were kept")
	}
	return nil
}

func (m *merge) mergeLevel(kind store.Kind) error {
	items, h := m.levels[kind].items, m.held[kind]
	if err := m.match(kind); err != nil {
		return err
	}

	var edits []edit
	var fresh []*fileNode
	for i, it := range items {
		m.progress(Progress{"Comparing", i, len(items)})
		if it.DeletedAt != nil && *it.DeletedAt == 0 {
			*it.DeletedAt = store.Instant(m.tx.Now)
		}
		switch {
		case it.held != nil:
			e, err := m.reconcile(it)
			if err != nil {
				return err
			}
			if it.outcome == Updated {
				edits = append(edits, e)
			}
		case it.parent != nil && it.parent.outcome == LeftOut:
			m.leaveOut(it)
		default:
			it.outcome, fresh = Added, append(fresh, it)
		}
	}
	if err := m.applyEdits(h, edits); err != nil {
		return err
	}
	if err := m.insert(kind, fresh); err != nil {
		return err
	}
	for _, it := range items {
		if it.outcome == LeftOut {
			continue // its base stays, so that the file's changes apply once it is restored
		}
		if it.guid != "" && it.held.Deleted && it.outcome != Unchanged {
			m.report.note(it.line, it.Name, "suspended in Anki, so it is among the deleted until you restore it")
		}
		if s := it.source(); it.base == nil || s != *it.base {
			if err := m.tx.Store.SaveSource(s, true); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *merge) leaveOut(it *fileNode) {
	if it.outcome = LeftOut; it.kind != store.KindSubtopic {
		return
	}
	reason := "you deleted it or its topic; restoring brings that back"
	if it.study().outcome == LeftOut {
		reason = "you deleted its study; restoring brings that back, and a new name starts afresh"
	}
	m.report.Omissions = append(m.report.Omissions, remark(it.line, it.Name, reason))
}

// insert adds the items that have no counterpart.
func (m *merge) insert(kind store.Kind, items []*fileNode) error {
	last, err := m.tx.Store.LastNodeID(kind)
	if err != nil {
		return err
	}
	ids, h := m.numbering(last), m.held[kind]
	var clashes []*fileNode
	for _, it := range items {
		it.id = ids.next(it.ID)
		it.held = &held{Held: store.Held{ID: it.id, ParentID: it.parentHere(), UID: it.UID, Deleted: it.DeletedAt != nil}}
		if !h.take(it.held, it.Name) {
			clashes = append(clashes, it)
		}
	}
	for _, it := range clashes { // last, so that no suffix takes a name that is in the file
		m.report.note(it.line, h.takeWithSuffix(it.held, it.Name), suffixed)
	}

	for i, it := range items {
		m.progress(Progress{"Adding", i, len(items)})
		row := it.Identity
		row.ID, row.Name, row.CreatedAt = it.id, it.held.Name, cmp.Or(it.CreatedAt, store.Instant(m.tx.Now))
		switch kind {
		case store.KindStudy:
			err = m.tx.Store.ImportStudy(row, it.held.Key, *cmp.Or(it.target, &store.Target{}))
		case store.KindTopic:
			if study := it.parent; study.outcome != Added {
				it.order = study.held.nextOrder
				study.held.nextOrder++
			}
			err = m.tx.Store.ImportTopic(row, it.held.Key, it.parent.id, it.order)
		default:
			var description string
			if description, err = m.description(it); err == nil {
				err = m.tx.Store.ImportSubtopic(row, it.held.Key, it.parent.id, description, it.url)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (it *fileNode) parentHere() int64 {
	if it.parent == nil {
		return 0
	}
	return it.parent.id
}

// A numbering gives ids to a file's rows, taken in the order of their own. A row
// keeps its id unless that clashes, and the rows stay in order either way.
type numbering struct {
	last int64
	keep bool
}

func (m *merge) numbering(last store.LastID) numbering {
	if m.ours {
		return numbering{last.InUse, true} // a restore after a wipe gives each row its id back
	}
	return numbering{last.Given, !m.serial}
}

func (n *numbering) next(own int64) int64 {
	const largest = 1 << 40 // one id near the top would use up all the rest
	if n.last++; n.keep && own > n.last && own < largest {
		n.last = own
	}
	return n.last
}

// here returns a function that turns the file's ids into ours, or into 0.
func (m *merge) here(kind store.Kind) func(int64) int64 {
	return func(id int64) int64 {
		if it := m.levels[kind].byID[id]; it != nil {
			return it.id
		}
		return 0
	}
}

// mergeRest brings over what only refers to the tree.
func (m *merge) mergeRest() error {
	study, subtopic := m.here(store.KindStudy), m.here(store.KindSubtopic)
	for _, iv := range m.interviews {
		added, err := m.tx.Store.MergeInterview(iv, study, subtopic)
		if err != nil {
			return err
		}
		if added {
			m.report.InterviewsAdded++
		}
	}
	for _, gap := range m.gaps {
		if gap.SubtopicID = subtopic(gap.SubtopicID); gap.SubtopicID != 0 {
			if err := m.tx.Store.SaveGap(gap); err != nil {
				return err
			}
		}
	}
	parents := map[store.Kind]func(int64) int64{store.KindTopic: study, store.KindSubtopic: m.here(store.KindTopic)}
	for _, s := range m.sources {
		if s.ItemID = m.here(s.Kind)(s.ItemID); s.ItemID == 0 {
			continue
		}
		if s.StudyID = study(s.StudyID); s.Kind != store.KindStudy {
			s.ParentID = parents[s.Kind](s.ParentID)
		}
		if err := m.tx.Store.SaveSource(s, false); err != nil {
			return err
		}
	}
	return nil
}
