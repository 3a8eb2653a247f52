package snapshot

import (
	"cmp"
	"slices"

	"github.com/coach/coach/prep/item"
)

// settleNames numbers the rows that have come to share a name with a sibling. The one that had it first keeps it.
func (n *namedMerge[R, P]) settleNames() {
	if !slices.ContainsFunc(n.entries, func(e *entry[R]) bool { return e.changed }) {
		return
	}
	live := slices.DeleteFunc(slices.Clone(n.entries), func(e *entry[R]) bool {
		return e.replacer != nil || P(e.row).named().DeletedAt != nil
	})
	claimed := func(e *entry[R]) Stamp { return max(e.stamps["name"], e.stamps["deleted_at"], e.stamps["topic_id"]) }
	slices.SortFunc(live, func(a, b *entry[R]) int {
		return cmp.Or(cmp.Compare(claimed(a), claimed(b)), cmp.Compare(P(a.row).named().UID, P(b.row).named().UID))
	})
	rows := make([]*R, len(live))
	for i, e := range live {
		rows[i] = e.row
	}
	numberTwins[R, P](rows, func(i int, name string) {
		// This is an edit like any other, but every machine that meets the clash makes the same one.
		e, named := live[i], P(rows[i]).named()
		stamp := max(e.stamps["name"], 0)
		e.remember(EarlierText{Field: "name", Stamp: stamp, ReplacedAt: Instant(n.tx.Now), Text: named.Name})
		e.raise("name", stamp+1)
		named.Name, e.edited, e.changed = name, true, true
		n.note(0, name, numbered)
	})
}

const numbered = "another item has its name, so it got a number"

// numberTwins calls rename with a free name for each row that is live and has the name of an earlier sibling.
func numberTwins[R any, P namedRow[R]](rows []*R, rename func(i int, name string)) {
	names := map[int64]*item.Names{}
	siblings := func(row *R) *item.Names {
		_, parentID := P(row).parent()
		if names[parentID] == nil {
			names[parentID] = &item.Names{}
		}
		return names[parentID]
	}
	var twins []int
	for i, row := range rows {
		switch named := P(row).named(); {
		case named.DeletedAt != nil:
		case siblings(row).Has(named.Name):
			twins = append(twins, i)
		default:
			siblings(row).Take(named.Name)
		}
	}
	for _, i := range twins { // last, so that no number takes a name that another row has
		rename(i, siblings(rows[i]).Take(P(rows[i]).named().Name))
	}
}
