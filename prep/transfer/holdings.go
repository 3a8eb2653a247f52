package transfer

import (
	"fmt"

	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// holdings are the studies, the topics or the subtopics that the owner has.
type holdings struct {
	byID     map[int64]*held
	byUID    map[store.Hex]*held
	live     map[slot]*held
	suffixes map[slot]int // the last one tried, so that many twins cost no more each
}

// A slot is a name among siblings, which one live node may have.
type slot struct {
	parentID int64
	key      string
}

// held is one node in the store.
type held struct {
	store.Held
	parent    *held
	sources   []store.Source
	nextOrder int  // for a study's next topic
	claimed   bool // it is the counterpart of an item in the file
}

func loadHoldings(tx *store.Tx, kind store.Kind, above *holdings) (*holdings, error) {
	h := &holdings{byID: map[int64]*held{}, byUID: map[store.Hex]*held{}, live: map[slot]*held{}, suffixes: map[slot]int{}}
	err := tx.EachHeld(kind, func(row store.Held) {
		n := &held{Held: row}
		if above != nil {
			n.parent = above.byID[n.ParentID]
			n.parent.nextOrder = max(n.parent.nextOrder, n.Order+1)
		}
		if h.byID[n.ID], h.byUID[n.UID] = n, n; !n.Deleted {
			h.live[n.slot()] = n
		}
	})
	if err != nil {
		return nil, err
	}
	return h, tx.EachSource(kind, func(s store.Source) {
		if n := h.byID[s.ItemID]; n != nil {
			n.sources = append(n.sources, s)
		}
	})
}

func (n *held) slot() slot { return slot{n.ParentID, n.Key} }

func (n *held) hidden() bool { return n != nil && (n.Deleted || n.parent.hidden()) }

func (n *held) source(key string) *store.Source {
	for i := range n.sources {
		if n.sources[i].Key == key {
			return &n.sources[i]
		}
	}
	return nil
}

// take gives a node a name, and reports whether it may have it.
func (h *holdings) take(n *held, name string) bool {
	if n.Name, n.Key = name, text.Key(name); n.Deleted {
		return true
	}
	if h.live[n.slot()] != nil {
		return false
	}
	h.live[n.slot()] = n
	return true
}

// takeWithSuffix names a node that [holdings.take] refused, and returns the name.
func (h *holdings) takeWithSuffix(n *held, name string) string {
	for wanted := n.slot(); ; {
		h.suffixes[wanted]++
		suffix := fmt.Sprintf(" (%d)", h.suffixes[wanted]+1)
		if h.take(n, text.Cut(name, item.MaxName-len(suffix))+suffix) {
			return n.Name
		}
	}
}
