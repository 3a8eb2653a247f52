package snapshot

import "github.com/coach/coach/store"

// matchOrigins pairs the topics or subtopics that each side imported from the same place in a
// file, and that names no longer pair, since one side has renamed, moved or deleted its own.
// A deleted topic is left alone: it would take all of the other side's work in it along.
func (n *namedMerge[R, P]) matchOrigins(theirs []version[R], counterparts []*entry[R]) error {
	parents, hasOrigins := map[store.Table]store.Table{store.Topics: store.Studies, store.Subtopics: store.Topics}[n.table]
	if !hasOrigins || len(n.theirs.origins) == 0 {
		return nil
	}
	mayPair := func(row *R) bool { return n.table == store.Subtopics || P(row).named().DeletedAt == nil }
	ourRows, theirRows := map[int64]int{}, map[int64]int{} // the places in their lists of those that are unpaired, by id
	for i, e := range n.entries {
		if e.replacer == nil && len(e.incoming) == 0 && mayPair(e.row) {
			ourRows[P(e.row).named().ID] = i
		}
	}
	for i, v := range theirs {
		if counterparts[i] == nil && mayPair(v.row) {
			theirRows[P(v.row).named().ID] = i
		}
	}
	if len(ourRows) == 0 || len(theirRows) == 0 {
		return nil
	}

	here := &Snapshot{}
	if err := here.load(n.tx.Store, originList); err != nil {
		return err
	}
	bySlot := func(s *Snapshot, rows map[int64]int, ids mapping) map[slot][]int {
		found := map[slot][]int{}
		for _, o := range s.origins {
			if i, unpaired := rows[o.ID]; unpaired && tableOf[o.Kind] == n.table {
				at := slot{parentID: ids(parents, o.ParentID), key: o.Key}
				found[at] = append(found[at], i)
			}
		}
		return found
	}
	ourSlots, theirSlots := bySlot(here, ourRows, n.surviving), bySlot(n.theirs, theirRows, n.here)
	for _, o := range n.theirs.origins { // in the file's order, so that the outcome is always the same
		at := slot{parentID: n.here(parents, o.ParentID), key: o.Key}
		if len(ourSlots[at]) != 1 || len(theirSlots[at]) != 1 { // cards of one name share a key
			continue
		}
		e, i := n.entries[ourSlots[at][0]], theirSlots[at][0]
		if len(e.incoming) == 0 && counterparts[i] == nil {
			counterparts[i], e.incoming = e, []version[R]{theirs[i]}
		}
	}
	return nil
}
