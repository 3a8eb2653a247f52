package snapshot

import (
	"cmp"
	"slices"

	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// A namedRow is a study, a topic, a subtopic or a goal.
type namedRow[R any] interface {
	*R
	named() *Named
	parent() (store.Table, int64) // among whose children its name must be unique; 0 for none
	remap(mapping)                // turns each id that it refers to into another, and changes nothing that a copy shares
	save(*store.Tx) error
}

// A linkedRow also has links to other rows, which can be saved only once those are.
type linkedRow interface {
	saveLinks(tx *store.Tx, added bool) error
}

// An entry is a row as the merge leaves it here.
type entry[R any] struct {
	version[R]
	incoming []version[R] // the copies that are to be joined into it
	replacer *entry[R]    // if it has turned out to be a duplicate of that one

	added, edited, changed bool
}

// A namedMerge merges one list of named rows.
type namedMerge[R any, P namedRow[R]] struct {
	*merge
	joiner[R]
	table   store.Table
	entries []*entry[R]
	byUID   map[UID]*entry[R]
}

// A slot is a name among siblings, which one live row may have.
type slot struct {
	parentID int64
	key      string
}

// mergeNamed merges their rows into ours. The lists that they refer to must have been merged.
func mergeNamed[R any, P namedRow[R]](m *merge, table store.Table, fields []field[R], ours, theirs []*R) error {
	n := namedMerge[R, P]{merge: m, table: table, byUID: make(map[UID]*entry[R], len(ours)),
		joiner: joiner[R]{fields: fields, portable: func(row *R) *R {
			portable := *row
			P(&portable).remap(m.uidOf)
			return &portable
		}}}
	for _, row := range ours {
		n.enter(&entry[R]{version: version[R]{row, m.ourPasts[refTo(table, P(row).named().ID)]}})
	}
	counterparts, err := n.match(theirs)
	if err != nil {
		return err
	}
	n.translate(theirs, counterparts)
	n.joinAll()
	n.settleNames()
	for i, row := range theirs {
		n.report(P(row).named(), counterparts[i].final())
	}
	return n.saveAll()
}

func (e *entry[R]) final() *entry[R] {
	for e.replacer != nil {
		e = e.replacer
	}
	return e
}

func (n *namedMerge[R, P]) enter(e *entry[R]) {
	n.entries = append(n.entries, e)
	for _, uid := range n.uids(e.version) {
		n.byUID[uid] = e
	}
}

func (n *namedMerge[R, P]) uids(v version[R]) []UID {
	return append([]UID{P(v.row).named().UID}, v.aliases...)
}

func (n *namedMerge[R, P]) slotOf(row *R, ids mapping) slot {
	return slot{parentID: ids(P(row).parent()), key: text.Key(P(row).named().Name)}
}

// match returns the entry that each of their rows belongs to, and adds entries for those that are new.
func (n *namedMerge[R, P]) match(theirs []*R) ([]*entry[R], error) {
	counterparts := make([]*entry[R], len(theirs))
	versions := make([]version[R], len(theirs))
	for i, row := range theirs {
		versions[i] = version[R]{row, n.theirPasts[refTo(n.table, P(row).named().ID)]}
		counterparts[i] = n.matchUIDs(versions[i])
	}

	// Two rows of one name in one place, each unknown to the other side, are the same thing made twice.
	unknownToThem := map[slot]*entry[R]{}
	for _, e := range n.entries {
		if e.replacer == nil && len(e.incoming) == 0 && P(e.row).named().DeletedAt == nil {
			unknownToThem[n.slotOf(e.row, n.surviving)] = e
		}
	}
	for i, v := range versions {
		if counterparts[i] != nil || len(unknownToThem) == 0 || P(v.row).named().DeletedAt != nil {
			continue
		}
		if twin := unknownToThem[n.slotOf(v.row, n.here)]; twin != nil {
			counterparts[i], twin.incoming = twin, append(twin.incoming, v)
		}
	}
	if err := n.matchOrigins(versions, counterparts); err != nil {
		return nil, err
	}

	ids, err := n.ids.For(n.tx.Store, n.table)
	if err != nil {
		return nil, err
	}
	for i, v := range versions {
		if counterparts[i] == nil {
			counterparts[i] = n.add(v, ids.Next(P(v.row).named().ID))
			counterparts[i].incoming = []version[R]{v}
		}
	}
	return counterparts, nil
}

// matchUIDs finds the entry that shares a uid with their row. If several do,
// another machine has found them to be one, and the first replaces the others.
func (n *namedMerge[R, P]) matchUIDs(theirs version[R]) (found *entry[R]) {
	for _, uid := range n.uids(theirs) {
		e := n.byUID[uid]
		switch {
		case e == nil:
		case found == nil:
			found = e.final()
		case e.final() != found:
			duplicate := e.final()
			duplicate.replacer = found
			found.incoming = append(append(found.incoming, duplicate.version), duplicate.incoming...)
		}
	}
	if found != nil {
		found.incoming = append(found.incoming, theirs)
	}
	return found
}

// add makes an entry for a row that is new here. Its values come when their row is joined into it.
func (n *namedMerge[R, P]) add(theirs version[R], id int64) *entry[R] {
	e := &entry[R]{row: new(R), added: true, changed: true}
	*P(e.row).named() = *P(theirs.row).named()
	P(e.row).named().ID = id
	n.entries = append(n.entries, e)
	return e
}

// translate records where each row has gone, and makes all of them refer to others by the ids that will be here.
func (n *namedMerge[R, P]) translate(theirs []*R, counterparts []*entry[R]) {
	for i, row := range theirs {
		n.theirIDs[refTo(n.table, P(row).named().ID)] = P(counterparts[i].final().row).named().ID
	}
	for _, e := range n.entries {
		named := P(e.row).named()
		if e.replacer != nil {
			n.replace(n.table, named.ID, P(e.final().row).named().ID)
			continue
		}
		n.joinIdentity(e)
		n.uidsHere[refTo(n.table, named.ID)] = named.UID
	}
	for _, row := range theirs {
		P(row).remap(n.here)
		n.theirPasts[refTo(n.table, P(row).named().ID)].remapMembers(n.here)
	}
	if len(n.duplicates) == 0 {
		return
	}
	for _, e := range n.entries {
		before := *e.row
		P(e.row).remap(n.surviving)
		if e.remapMembers(n.surviving) || slices.ContainsFunc(n.fields, func(f field[R]) bool { return f.text(&before) != f.text(e.row) }) {
			e.changed = true
		}
	}
}

// joinIdentity gives an entry the lowest uid and the earliest time of making among its copies.
func (n *namedMerge[R, P]) joinIdentity(e *entry[R]) {
	named := P(e.row).named()
	uids := n.uids(e.version)
	known := len(uids)
	for _, v := range e.incoming {
		uids = append(uids, n.uids(v)...)
		if made := P(v.row).named().CreatedAt; made != nil && (named.CreatedAt == nil || *made < *named.CreatedAt) {
			named.CreatedAt, e.changed = made, true
		}
	}
	named.CreatedAt = cmp.Or(named.CreatedAt, new(Instant(n.tx.Now)))
	slices.Sort(uids)
	uids = slices.Compact(uids)
	e.changed = e.changed || len(uids) > known || named.UID != uids[0]
	named.UID, e.aliases = uids[0], uids[1:]
}

func (n *namedMerge[R, P]) joinAll() {
	for _, e := range n.entries {
		if e.replacer != nil {
			continue
		}
		if e.added {
			for _, f := range n.fields {
				f.copy(e.row, e.incoming[0].row)
				if stamp := e.incoming[0].stamps[f.name]; stamp == Stamp(store.AsImported) && n.theirs.isDated() {
					e.set(f.name, stamp) // the join only raises stamps
				}
			}
		}
		named := P(e.row).named()
		for _, v := range e.incoming {
			result := n.join(&e.version, v, n.theirs.isDated(), *named.CreatedAt)
			e.edited, e.changed = e.edited || result.edited, e.changed || result.changed
			for _, c := range result.conflicts {
				n.note(P(v.row).named().line, named.Name, n.explain(c))
			}
		}
	}
}

// report records what became of one of their rows.
func (n *namedMerge[R, P]) report(theirs *Named, e *entry[R]) {
	named := P(e.row).named()
	_, parentID := P(e.row).parent()
	n.result.Rows[n.table] = append(n.result.Rows[n.table], Merged{
		ID:       named.ID,
		ParentID: parentID,
		Name:     named.Name,
		Line:     theirs.line,
		Added:    e.added,
		Updated:  e.edited && !e.added,
		Deleted:  named.DeletedAt != nil,
	})
}

func (n *namedMerge[R, P]) saveAll() error {
	tx := n.tx.Store
	var changed []*entry[R]
	for _, e := range n.entries {
		if e.changed && e.replacer == nil {
			changed = append(changed, e)
		}
		if e.changed && !e.added || e.replacer != nil {
			if err := tx.ReleaseName(n.table, P(e.row).named().ID); err != nil {
				return err
			}
		}
	}
	for i, e := range changed {
		n.progress("Adding", i, len(changed))
		if err := P(e.row).save(tx); err != nil {
			return err
		}
	}
	for _, e := range changed {
		linked, hasLinks := any(e.row).(linkedRow)
		if hasLinks {
			if err := linked.saveLinks(tx, e.added); err != nil {
				return err
			}
		}
		if err := e.save(tx, n.table, P(e.row).named().ID); err != nil {
			return err
		}
	}
	return nil
}
